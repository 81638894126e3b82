// Package snapshot reads as much of the hub and its members as a command needs, once, into a world.World. The planner
// then decides on it as it does in the controller.
package snapshot

import (
	"context"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Snapshot is what a command has read of the hub and its members. It starts empty, and each Read method adds to it.
type Snapshot struct {
	// World has the facts that the planner decides on.
	World *world.World
	// Clusters are the hub and then, by name, the members that could be read.
	Clusters []*ClusterView
	// Deliveries has all Deliveries, if DeliveriesRead is set.
	Deliveries     []*v1alpha1.Delivery
	DeliveriesRead bool
	// UnobservedDeliveries are the Deliveries whose reason is Unobserved. ReadDeliveries fills it.
	UnobservedDeliveries []*v1alpha1.Delivery
	// HeldDeliveries are the Deliveries whose source is invalid or paused.
	HeldDeliveries []*v1alpha1.Delivery
	// Subtenants is filled by ReadSubtenants.
	Subtenants []*v1alpha1.Subtenant
	// MissingRights names each right that the user lacks, and what is unknown without it.
	MissingRights []string
	// CopiesUnread says that the user may not read the copies and sources.
	CopiesUnread bool

	hub *connection.Hub
	// lock guards the world while several lists fill it.
	lock sync.Mutex
	// staged has the objects that may be sources. Admit decides which of them are.
	staged map[object.Key]kinds.Object
}

// ClusterView is what has been read of the hub or of one member, and the client that has read it.
type ClusterView struct {
	*world.ClusterContents
	Client *kube.Client
	// Others are the objects that are not copies. The controller does not cache these, and learns of such an object
	// only when it is in the way of a write.
	Others map[object.Key]*world.Object
	// Quotas is nil until ReadQuotas has read them.
	Quotas *budget.Ledger
}

// New returns a snapshot in which nothing has been read yet.
func New(hub *connection.Hub) *Snapshot {
	w := world.New(hub.Rules)
	w.Kinds = hub.Kinds
	w.Remembered = map[types.NamespacedName][]string{}
	return &Snapshot{World: w, Clusters: []*ClusterView{newClusterView(w.Hub, hub.Client)}, hub: hub, staged: map[object.Key]kinds.Object{}}
}

func newClusterView(contents *world.ClusterContents, client *kube.Client) *ClusterView {
	return &ClusterView{ClusterContents: contents, Client: client, Others: map[object.Key]*world.Object{}}
}

// Read takes a snapshot of the hub and of every member that answers. It reads the copies before their sources, so that
// the copy of a new source never looks like an orphan.
func Read(ctx context.Context, hub *connection.Hub, q ObjectQuery) (*Snapshot, error) {
	s := New(hub)
	if err := s.ReadMembers(ctx); err != nil {
		return nil, err
	}
	s.Connect(ctx, s.World.MemberIDs())
	if err := s.ReadObjects(ctx, q); err != nil {
		return nil, err
	}
	if err := s.ReadTree(ctx); err != nil {
		return nil, err
	}
	return s, s.ReadSources(ctx, q.Kinds, metav1.NamespaceAll)
}

// ReadVisible is like Read, but needs only the rights to list Tenants and namespaces. Any other right that the user
// lacks is noted in MissingRights.
func ReadVisible(ctx context.Context, hub *connection.Hub, q ObjectQuery) (*Snapshot, error) {
	s := New(hub)
	if err := s.DoWithout(s.ReadMembers(ctx), "Members are left out"); err != nil {
		return nil, err
	}
	s.Connect(ctx, s.World.MemberIDs())
	err := s.ReadObjects(ctx, q)
	if err := s.ReadTree(ctx); err != nil {
		return nil, err
	}
	if err == nil {
		err = s.ReadSources(ctx, q.Kinds, metav1.NamespaceAll)
	}
	s.CopiesUnread = err != nil
	return s, s.DoWithout(err, "Copies were not read, so counts go by the controller's last report")
}
