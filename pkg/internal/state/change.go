package state

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// ChangeType says which kind of thing a Change is about.
type ChangeType int

const (
	// TenantChanged means that the Tenant Key.Name, or something that its status depends on, has changed.
	TenantChanged ChangeType = iota
	// TargetChanged means that what Key.Namespace is, or is entitled to, may have changed. It
	// concerns only Cluster if that is a member, and otherwise every cluster.
	TargetChanged
	// SourceChanged means that the source Key has come, gone, or got a new version.
	SourceChanged
	// SourceReread means that the source Key has the same version, but must be planned again.
	SourceReread
	// ObjectChanged means that the copy Key in Cluster has come, changed or gone.
	ObjectChanged
	// HolderChanged comes before an ObjectChanged, if the namespace has gained or lost its copy of a source.
	HolderChanged
	// CopiesListed means that the copies of Key.Kind in Cluster have been read for the first time.
	// No HolderChanged is reported for those.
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
	// VisibilityChanged means that a resource of Cluster has become unobserved, or observed.
	VisibilityChanged
	// EverythingChanged is for the few changes that concern every namespace, such as pausing the garden.
	EverythingChanged
)

// Change tells listeners where to look. By the time they hear of it, the state may have changed again.
type Change struct {
	Type    ChangeType
	Cluster cluster.ID
	Key     object.Key
	// Before and After are set for HolderChanged. Each is nil if the object was, or is, no copy of a source.
	Before, After *plan.Object
	// Step is set for a HolderChanged that came while the object was being written.
	Step *plan.Step
}

func tenantChange(name string) Change {
	return Change{Type: TenantChanged, Key: object.Key{Name: name}}
}

func targetChange(id cluster.ID, namespace string) Change {
	return Change{Type: TargetChanged, Cluster: id, Key: object.Key{Namespace: namespace}}
}

// Subscribe reports changes until ctx ends. The listener runs on the goroutine that made the change,
// with no lock held. It may read the state, but it holds up a watch until it returns.
func (s *State) Subscribe(ctx context.Context, listener func(Change)) {
	s.listeners.edit(func(all []*func(Change)) []*func(Change) { return append(all, &listener) })
	context.AfterFunc(ctx, func() {
		s.listeners.edit(func(all []*func(Change)) []*func(Change) {
			return slices.DeleteFunc(all, func(other *func(Change)) bool { return other == &listener })
		})
	})
}

// listeners is replaced as a whole at each edit, so that telling them takes no lock.
type listeners struct {
	editing sync.Mutex
	all     atomic.Pointer[[]*func(Change)]
}

func (l *listeners) edit(change func([]*func(Change)) []*func(Change)) {
	l.editing.Lock()
	defer l.editing.Unlock()
	l.all.Store(new(change(slices.Clone(ptr.Deref(l.all.Load(), nil)))))
}

func (l *listeners) tell(c Change) {
	for _, listener := range ptr.Deref(l.all.Load(), nil) {
		(*listener)(c)
	}
}
