// Package plan decides what each namespace should have, and what must be written to get there.
// It has no client, clock or I/O: a World goes in, and steps come out, each with its reason.
// The controller, `explain` and `plan` all ask it, so they cannot disagree.
package plan

import (
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/settings"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// World is what decides who gets what: the settings, the Tenants, the sources and the members.
// The copies that exist are not part of it; they are in a Cluster. It has no lock of its own.
type World struct {
	*settings.Rules
	*tenancy.Tree
	*source.Set
	// Hub is the cluster that has the Tenants and the sources.
	Hub     *Cluster
	Members map[string]*Member
	// Kinds has the kinds that are copied and that the hub serves.
	Kinds map[kinds.ID]kinds.Kind
	// Gone has the sources whose absence was confirmed after the prune delay.
	Gone sets.Set[object.Key]
	// Unselected has those of them whose object is still there.
	Unselected map[object.Key]Unselected
	// Remembered has, by the name of its Delivery, the annotations that each source must not lose. It is nil in a
	// controller that does not lead.
	Remembered map[types.NamespacedName][]string
	// Epochs says which generated values each tenant's name has had.
	Epochs Epochs
	// Unobserved has the resources that the controller cannot see at present.
	Unobserved map[Watched]Outage
	// Unreadable has, by namespace, the teams' sources whose new version has failed to be read. Each has the cause
	// once that has lasted, and until then "".
	Unreadable map[string]map[object.Key]string
	// ConfirmedFor has the sources whose new version may go only to some recipients so far, because only their
	// entitlement has been checked against the API server. A source that is not in it may go to all.
	ConfirmedFor map[object.Key]sets.Set[Recipient]
	// Gates is nil for a command.
	Gates *Gates
}

// NewWorld returns an empty world.
func NewWorld(rules *settings.Rules) *World {
	hub := NewCluster(cluster.Hub, "")
	return &World{
		Rules: rules, Tree: tenancy.NewTree(rules, &hub.Cluster), Set: source.NewSet(), Hub: hub, Members: map[string]*Member{},
		Kinds: map[kinds.ID]kinds.Kind{}, Gone: sets.Set[object.Key]{}, Unselected: map[object.Key]Unselected{}, Unobserved: map[Watched]Outage{},
		Unreadable: map[string]map[object.Key]string{}, ConfirmedFor: map[object.Key]sets.Set[Recipient]{},
	}
}

// Claim says why a tenant cannot have its namespace in a cluster, if it cannot.
func (w *World) Claim(c *Cluster, t *tenancy.Tenant) condition.Condition {
	return w.Tree.Claim(&c.Cluster, t)
}

// Owner returns the tenant that has a namespace in a cluster, or will have it once it is made.
func (w *World) Owner(c *Cluster, namespace string) *tenancy.Tenant {
	return w.Tree.Owner(&c.Cluster, namespace)
}

// SetNamespace is tenancy.Tree.SetNamespace for a Cluster.
func (w *World) SetNamespace(c *Cluster, name string, ns *tenancy.Namespace) (moved []*tenancy.Tenant) {
	return w.Tree.SetNamespace(&c.Cluster, name, ns)
}
