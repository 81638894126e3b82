// Package health decides which statuses must report that a watch is failing. A status that depends on a stale cache
// must not claim to be Ready. Start reading at Watches, whose methods OfSource and OfTenant give the answers.
package health

import (
	"cmp"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Watched is one resource in one cluster.
type Watched struct {
	Cluster  cluster.ID
	Resource kinds.ID
}

// Outage is why a resource cannot be seen.
type Outage struct {
	// Cause is empty while a list is under way that may still succeed. Nothing turns Ready then, but no failure is
	// reported either, so that a restart or a short outage changes no status.
	Cause string
}

// WatchStatus says whether the watches that something depends on are healthy. The zero value means that they are.
type WatchStatus struct {
	// Problem is set if a watch has failed, and says which and why.
	Problem condition.Condition
	// Loading says that a list is under way that may still succeed.
	Loading bool
}

// Healthy says that all the watches are healthy.
func (v WatchStatus) Healthy() bool { return !v.Problem.IsSet() && !v.Loading }

// Watches has the failures of the controller's watches and reads. It has no lock of its own.
type Watches struct {
	world *world.World
	// Unobserved has the resources that the controller cannot see at present.
	Unobserved map[Watched]Outage
	// Unreadable has, by namespace, the teams' sources whose new version could not be read. The value is "" at first, and
	// the cause once the failure has lasted.
	Unreadable map[string]map[object.Key]string
}

// NewWatches returns watches of which none has failed.
func NewWatches(w *world.World) *Watches {
	return &Watches{world: w, Unobserved: map[Watched]Outage{}, Unreadable: map[string]map[object.Key]string{}}
}

// Observes says whether a resource can be seen in a cluster.
func (h *Watches) Observes(id cluster.ID, resource kinds.ID) bool {
	_, unobserved := h.Unobserved[Watched{id, resource}]
	return !unobserved
}

// Of sums up the outages of the resources for which matters is true.
func (h *Watches) Of(matters func(Watched) bool) (v WatchStatus) {
	var lost []condition.Condition
	for watched, outage := range h.Unobserved {
		switch {
		case !matters(watched):
		case outage.Cause == "":
			v.Loading = true
		default:
			lost = append(lost, world.InMember(watched.Cluster, condition.New(v1alpha1.ReasonUnobserved,
				"the controller cannot list or watch %s", watched.Resource).
				WithRemedy("see to the cause: %s", outage.Cause)))
		}
	}
	v.Problem = condition.Summarise(lost)
	return v
}

func decidesEntitlement(resource kinds.ID) bool {
	return resource == kinds.Tenants || resource == kinds.Namespaces || resource == kinds.MemberClusters
}

// OfStart sums up the reads that a new leader waits for before it writes anything.
func (h *Watches) OfStart() WatchStatus {
	return h.Of(func(watched Watched) bool {
		resource := watched.Resource
		_, copied := h.world.Kinds[resource]
		return watched.Cluster.IsHub() && (copied || decidesEntitlement(resource) || resource == kinds.Deliveries || resource == kinds.APIGroups)
	})
}

// OfSource sums up the watches that a source's Delivery depends on: those that decide who is entitled, and those on its
// copies in every cluster. src is nil for a source that is not known.
func (h *Watches) OfSource(kind kinds.ID, src *source.Source) WatchStatus {
	v := h.Of(func(watched Watched) bool {
		// A member that is still being listed shows in the counts of the sources that go there.
		if !watched.Cluster.IsHub() && h.Unobserved[watched].Cause == "" {
			return false
		}
		isPullSecret := src != nil && src.IsPullSecret()
		return watched.Resource == kind || decidesEntitlement(watched.Resource) ||
			(isPullSecret && watched.Resource == kinds.ServiceAccounts)
	})
	if src != nil {
		v.Problem = cmp.Or(v.Problem, h.unreadable(src.Key))
	}
	return v
}

// OfMissingSource is for a Delivery whose source is not in the world. It says whether the source may exist and just not
// have been read. Sources are in the hub, so outages in members do not matter.
func (h *Watches) OfMissingSource(kind kinds.Kind, namespace, delivery string) WatchStatus {
	v := h.Of(func(watched Watched) bool { return watched == Watched{Resource: kind.ID} })
	for src := range h.Unreadable[namespace] {
		if src.Kind == kind.ID && source.DeliveryName(kind.GVK.Kind, src.Name) == delivery {
			v.Problem = cmp.Or(v.Problem, h.unreadable(src))
			v.Loading = true
		}
	}
	return v
}

// unreadable says why the world has an old version of a source, or none, if that is because it cannot be read.
func (h *Watches) unreadable(src object.Key) condition.Condition {
	cause := h.Unreadable[src.Namespace][src]
	if cause == "" {
		return condition.Condition{}
	}
	return condition.New(v1alpha1.ReasonUnobserved, "the controller cannot read %s in namespace %q", h.world.Describe(src.Local()), src.Namespace).
		WithRemedy("see to the cause: %s", cause)
}

// OfTenant sums up the watches that a Tenant's status depends on, in the hub and in the members that it selects.
func (h *Watches) OfTenant(chain tenancy.Chain, members []cluster.ID) WatchStatus {
	v := h.Of(func(watched Watched) bool {
		kind, known := h.world.Kinds[watched.Resource]
		switch {
		case !watched.Cluster.IsHub() && !slices.Contains(members, watched.Cluster):
			return false
		case watched.Resource == kinds.Subtenants, watched.Resource == kinds.Deliveries, watched.Resource == kinds.VaultSecrets:
			return false
		case !known && watched.Resource.IsWorkload(), watched.Resource.IsMetadata():
			return false // They are watched only for restarts.
		case watched.Resource == kinds.ResourceQuotas && !known:
			return budget.KeyRulesOf(h.world).Outermost(chain) != nil
		case watched.Resource == kinds.RoleBindings && known && !kind.Shared:
			return slices.ContainsFunc(chain, func(t *tenancy.Tenant) bool { return len(t.AccessBindings) > 0 })
		default:
			// A source that cannot be seen may be required, so spec.roles rules no kind out.
			return true
		}
	})
	var unreadable []condition.Condition
	for _, ancestor := range chain[1:] {
		for src := range h.Unreadable[ancestor.NamespaceName] {
			if problem := h.unreadable(src); problem.IsSet() {
				unreadable = append(unreadable, problem)
			} else {
				v.Loading = true
			}
		}
	}
	v.Problem = cmp.Or(v.Problem, condition.Summarise(unreadable))
	return v
}

// UnobservedAfter is how long a list or watch may fail before every status that depends on it says so.
const UnobservedAfter = 30 * time.Second
