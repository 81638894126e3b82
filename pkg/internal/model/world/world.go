// Package world holds the facts from which everything is decided: the settings, the Tenants, the sources and the
// members, and what exists in each cluster. The controller fills it from its watches, and a command by reading once. It
// has no client, clock or lock.
//
// Start reading at World. contents.go has what exists in one cluster, and object.go what is kept of one copy.
package world

import (
	"fmt"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// World is what decides who gets what. The copies that exist are not part of it; they are in the contents of each
// cluster.
type World struct {
	Rules   *settings.Rules
	Tree    *tenancy.Tree
	Sources *source.Set
	// Hub is the cluster that has the Tenants and the sources.
	Hub *ClusterContents
	// Members has the MemberClusters, by name.
	Members map[string]*Member
	// Kinds has the kinds that are copied and that the hub serves.
	Kinds map[kinds.ID]kinds.Kind
	// GoneSources has the sources whose absence was confirmed after the prune delay.
	GoneSources sets.Set[object.Key]
	// Unselected has those of the sources in GoneSources whose object is still there.
	Unselected map[object.Key]Unselected
	// Remembered has, by the name of its Delivery, the annotations that each source must not lose. It is nil until the
	// Deliveries have been read.
	Remembered map[types.NamespacedName][]string
	// Epochs says which generated values each tenant's name has had.
	Epochs epochs.History
}

// New returns an empty world.
func New(rules *settings.Rules) *World {
	hub := NewClusterContents(cluster.Hub, "")
	return &World{
		Rules: rules, Tree: tenancy.NewTree(rules, &hub.ClusterNamespaces), Sources: source.NewSet(), Hub: hub,
		Members: map[string]*Member{}, Kinds: map[kinds.ID]kinds.Kind{},
		GoneSources: sets.Set[object.Key]{}, Unselected: map[object.Key]Unselected{},
	}
}

// NamespaceProblem says why a tenant cannot have its namespace in a cluster, if it cannot.
func (w *World) NamespaceProblem(c *ClusterContents, t *tenancy.Tenant) condition.Condition {
	return w.Tree.NamespaceProblem(&c.ClusterNamespaces, t)
}

// TenantOf returns the tenant that has a namespace in a cluster, or will have it once it is made.
func (w *World) TenantOf(c *ClusterContents, namespace string) *tenancy.Tenant {
	return w.Tree.TenantOf(&c.ClusterNamespaces, namespace)
}

// SetNamespace records a namespace of a cluster, or forgets it if ns is nil. It returns what tenancy.Tree.SetNamespace
// does.
func (w *World) SetNamespace(c *ClusterContents, name string, ns *tenancy.Namespace) (moved []*tenancy.Tenant) {
	return w.Tree.SetNamespace(&c.ClusterNamespaces, name, ns)
}

// Describe names an object as messages do: Secret "registry".
func (w *World) Describe(name object.Name) string {
	return fmt.Sprintf("%s %q", w.Kinds[name.Kind].GVK.Kind, name.Name)
}
