package state

import (
	"context"
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// ChangeType says which kind of thing a Change is about.
type ChangeType int

const (
	// TenantChanged means that the Tenant Key.Name, or something that its status depends on, has changed.
	TenantChanged ChangeType = iota
	// TargetChanged means that the namespace Key.Namespace, its owner or its entitlements may have changed. If Cluster
	// is a member, the change concerns only that member. If it is the hub, the change concerns every cluster.
	TargetChanged
	// SourceChanged means that the source Key has come, gone, or got a new version.
	SourceChanged
	// SourceReread means that the source Key has the same version, but must be planned again.
	SourceReread
	// ObjectChanged means that the copy Key in Cluster has come, changed or gone.
	ObjectChanged
	// HolderChanged comes before an ObjectChanged, if the namespace has gained or lost its copy of a source.
	HolderChanged
	// CopiesListed means that the copies of Key.Kind in Cluster have been read for the first time. No HolderChanged is
	// reported for the copies in that first list.
	CopiesListed
	// AccountChanged is ObjectChanged for the imagePullSecrets of a ServiceAccount.
	AccountChanged
	// QuotaChanged means that the ResourceQuota of the namespace Key.Namespace in Cluster has come, changed or
	// gone. It is reported for each tenant, as Key.Name, that the quota is or was charged to.
	QuotaChanged
	// UsageChanged is QuotaChanged where only the usage has changed.
	UsageChanged
	// MemberChanged means that the MemberCluster Key.Name has come, changed or gone.
	MemberChanged
	// DeliveryChanged means that the Delivery Key has come, changed or gone.
	DeliveryChanged
	// WatchHealthChanged means that a resource of Cluster has become unobserved, or observed.
	WatchHealthChanged
	// EverythingChanged is for the few changes that concern every namespace, such as pausing the garden.
	EverythingChanged
)

// Change tells listeners where to look. By the time they hear of it, the state may have changed again.
type Change struct {
	Type    ChangeType
	Cluster cluster.ID
	Key     object.Key
	// holder carries the details of a HolderChanged to the recorder; see RecordHolders. Listeners never get it.
	holder *HolderChange
}

func tenantChange(name string) Change {
	return Change{Type: TenantChanged, Key: object.Key{Name: name}}
}

func targetChange(id cluster.ID, namespace string) Change {
	return Change{Type: TargetChanged, Cluster: id, Key: object.Key{Namespace: namespace}}
}

// Subscribe adds every change to a queue, until ctx ends.
func (s *State) Subscribe(ctx context.Context, queue schedule.Queue[Change]) {
	s.changes.Subscribe(ctx, queue)
}

// Follow calls handle for the changes of some types, until ctx ends. It holds up no watch. A handler may ask the state
// what to enqueue, but must not wait for anything, since all handlers take turns on one goroutine.
func (s *State) Follow(ctx context.Context, handle func(Change), types ...ChangeType) {
	s.changes.Follow(ctx, func(c Change) bool { return slices.Contains(types, c.Type) }, handle)
}
