// Package snapshot fills a plan.World by reading, once, as much as a command needs.
package snapshot

import (
	"context"
	"maps"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Hub is a connection to the hub, and the rules that its controller goes by.
type Hub struct {
	*kube.Client
	Catalog kube.Catalog
	Rules   *settings.Rules
	// Kinds are those that are copied, and RoleBindings.
	Kinds map[kinds.ID]kinds.Kind
	// Published says that the rules are the controller's own, not a guess.
	Published bool
	// AllowUnsafe lets a member's kubeconfig run programs and read files.
	AllowUnsafe bool
}

// AllKinds returns Kinds, sorted.
func (h *Hub) AllKinds() (all []kinds.Kind) {
	for _, id := range slices.Sorted(maps.Keys(h.Kinds)) {
		all = append(all, h.Kinds[id])
	}
	return all
}

// SharedKinds is AllKinds without those that are watched only for spec.access.
func (h *Hub) SharedKinds() []kinds.Kind {
	return slices.DeleteFunc(h.AllKinds(), func(k kinds.Kind) bool { return !k.Shared })
}

// Snapshot is a world, and what else was seen while it was read.
type Snapshot struct {
	*world.World
	// Clusters are the hub and then, by name, the members that could be read.
	Clusters []*Cluster
	// UnobservedDeliveries are the Deliveries whose reason is Unobserved. ReadDeliveries fills it.
	UnobservedDeliveries []*v1alpha1.Delivery
	// HeldDeliveries are those whose source is invalid or paused.
	HeldDeliveries []*v1alpha1.Delivery
	// Subtenants is filled by ReadSubtenants.
	Subtenants []*v1alpha1.Subtenant
	// Lacks names each right that the user lacks, and what is unknown without it.
	Lacks []string
	// CopiesUnread says that the user may not read the copies and sources.
	CopiesUnread bool

	hub *Hub
	// lock guards the world while several lists fill it.
	lock   sync.Mutex
	staged map[object.Key]kinds.Object
}

// Cluster is one cluster that could be read.
type Cluster struct {
	*world.Contents
	Client *kube.Client
	// Others are the objects that are not copies. The controller does not cache them, and learns of one only when it
	// is in the way of a write.
	Others map[object.Key]*world.Object
	// Quotas is nil until ReadQuotas has read them.
	Quotas *budget.Ledger
}

// New returns a snapshot in which nothing has been read yet.
func New(hub *Hub) *Snapshot {
	w := world.New(hub.Rules)
	w.Kinds, w.Remembered = hub.Kinds, map[types.NamespacedName][]string{}
	return &Snapshot{World: w, Clusters: []*Cluster{newCluster(w.Hub, hub.Client)}, hub: hub, staged: map[object.Key]kinds.Object{}}
}

func newCluster(cluster *world.Contents, client *kube.Client) *Cluster {
	return &Cluster{Contents: cluster, Client: client, Others: map[object.Key]*world.Object{}}
}

// Read takes a snapshot of the hub and of every member that answers. Copies
// are read before their sources, so that a new one never looks like an orphan.
func Read(ctx context.Context, hub *Hub, q Query) (*Snapshot, error) {
	s := New(hub)
	if err := s.ReadMembers(ctx); err != nil {
		return nil, err
	}
	s.Connect(ctx, s.MemberIDs())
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
func (s *Snapshot) Label(key object.Key) string { return Label(s.Kinds[key.Kind], key) }

// Metadata reads one object without its content.
func Metadata(ctx context.Context, client *kube.Client, resource schema.GroupVersionResource, namespace, name string) (*metav1.PartialObjectMetadata, error) {
	return client.Metadata.Resource(resource).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
}

// List reads objects without their content. Unlike kube's ListMetadata, it can keep to one namespace, and so needs no rights in others.
func List(ctx context.Context, client *kube.Client, resource schema.GroupVersionResource, namespace string, options metav1.ListOptions) ([]metav1.PartialObjectMetadata, error) {
	list, err := client.Metadata.Resource(resource).Namespace(namespace).List(ctx, options)
	if err != nil {
		return nil, err
	}
	return list.Items, nil
}

// Names lists names for a suggestion or a completion. Those are optional, so an error gives an empty list.
func Names(ctx context.Context, client *kube.Client, resource schema.GroupVersionResource, namespace, selector string) (names []string) {
	items, _ := List(ctx, client, resource, namespace, metav1.ListOptions{LabelSelector: selector})
	for i := range items {
		names = append(names, items[i].Name)
	}
	return names
}
