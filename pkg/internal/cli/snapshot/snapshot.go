// Package snapshot fills a plan.World by reading, once, as much as a command needs.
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
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Snapshot is a world, and what else was seen while it was read.
type Snapshot struct {
	World *world.World
	// Clusters are the hub and then, by name, the members that could be read.
	Clusters []*ClusterView
	// UnobservedDeliveries are the Deliveries whose reason is Unobserved. ReadDeliveries fills it.
	UnobservedDeliveries []*v1alpha1.Delivery
	// HeldDeliveries are those whose source is invalid or paused.
	HeldDeliveries []*v1alpha1.Delivery
	// Subtenants is filled by ReadSubtenants.
	Subtenants []*v1alpha1.Subtenant
	// MissingRights names each right that the user lacks, and what is unknown without it.
	MissingRights []string
	// CopiesUnread says that the user may not read the copies and sources.
	CopiesUnread bool

	hub *connection.Hub
	// lock guards the world while several lists fill it.
	lock   sync.Mutex
	staged map[object.Key]kinds.Object
}

// ClusterView is one cluster that could be read.
type ClusterView struct {
	*world.Contents
	Client *kube.Client
	// Others are the objects that are not copies. The controller does not cache them, and learns of one only when it
	// is in the way of a write.
	Others map[object.Key]*world.Object
	// Quotas is nil until ReadQuotas has read them.
	Quotas *budget.Ledger
}

// New returns a snapshot in which nothing has been read yet.
func New(hub *connection.Hub) *Snapshot {
	w := world.New(hub.Rules)
	w.Kinds, w.Remembered = hub.Kinds, map[types.NamespacedName][]string{}
	return &Snapshot{World: w, Clusters: []*ClusterView{newClusterView(w.Hub, hub.Client)}, hub: hub, staged: map[object.Key]kinds.Object{}}
}

func newClusterView(contents *world.Contents, client *kube.Client) *ClusterView {
	return &ClusterView{Contents: contents, Client: client, Others: map[object.Key]*world.Object{}}
}

// Read takes a snapshot of the hub and of every member that answers. Copies
// are read before their sources, so that a new one never looks like an orphan.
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

// Place names a namespace, and its member if it is in one.
func Place(id cluster.ID, namespace string) string {
	if id.IsHub() {
		return namespace
	}
	return id.MemberName() + ":" + namespace
}

// Label names an object as in "Secret garden/registry".
func Label(kind kinds.Kind, key object.Key) string { return kind.GVK.Kind + " " + key.Path() }

// Label names an object of a kind that the snapshot knows.
func (s *Snapshot) Label(key object.Key) string { return Label(s.World.Kinds[key.Kind], key) }
