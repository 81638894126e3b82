// Package health says how well the controller can see: which watches fail, and which statuses must say so.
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
	// Cause is empty while a list is outstanding that may yet end well. Nothing turns Ready then,
	// but nothing is reported either, so that a restart or a bad moment changes no status.
	Cause string
}

// Status says whether the watches that something depends on are healthy. The zero value means that they are.
type Status struct {
	// Lost is set if something cannot be seen, and says what and why.
	Lost condition.Condition
	// Loading says that a list is outstanding that may yet end well.
	Loading bool
}

// Clear says that all can be seen.
func (v Status) Clear() bool { return !v.Lost.IsSet() && !v.Loading }

// Watches has the failures of the controller's watches and reads. It has no lock of its own.
type Watches struct {
	world *world.World
	// Unobserved has the resources that the controller cannot see at present.
	Unobserved map[Watched]Outage
	// Unreadable has, by namespace, the teams' sources whose new version has failed to be read. Each has the cause
	// once the failure has lasted, and until then "".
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

// Of sums up the outages of the resources that matter.
func (h *Watches) Of(matters func(Watched) bool) (v Status) {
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
	v.Lost = condition.Summarise(lost)
	return v
}

func decidesEntitlement(resource kinds.ID) bool {
	return resource == kinds.Tenants || resource == kinds.Namespaces || resource == kinds.MemberClusters
}

// OfSource is about all that decides where a source's copies belong, and about the copies
// in every cluster. src is nil for a source that is not known.
func (h *Watches) OfSource(kind kinds.ID, src *source.Source) Status {
	v := h.Of(func(watched Watched) bool {
		// A member that is still being listed shows in the counts of the sources that go there.
		if !watched.Cluster.IsHub() && h.Unobserved[watched].Cause == "" {
			return false
		}
		return watched.Resource == kind || decidesEntitlement(watched.Resource) ||
			(watched.Resource == kinds.ServiceAccounts && src != nil && src.IsPullSecret())
	})
	if src != nil {
		v.Lost = cmp.Or(v.Lost, h.unreadable(src.Key))
	}
	return v
}

// OfMissingSource is for a Delivery whose source the world lacks. That may only never have been read.
// Whether a source exists is the hub's to say, whatever cannot be seen in members.
func (h *Watches) OfMissingSource(kind kinds.Kind, namespace, delivery string) Status {
	v := h.Of(func(watched Watched) bool { return watched == Watched{Resource: kind.ID} })
	for src := range h.Unreadable[namespace] {
		if src.Kind == kind.ID && source.DeliveryName(kind.GVK.Kind, src.Name) == delivery {
			v.Lost, v.Loading = cmp.Or(v.Lost, h.unreadable(src)), true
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

// OfTenant is about all that a tenant may be owed, in the hub and in the members that it selects.
func (h *Watches) OfTenant(chain tenancy.Chain, members []cluster.ID) Status {
	v := h.Of(func(watched Watched) bool {
		kind, known := h.world.Kinds[watched.Resource]
		switch {
		case !watched.Cluster.IsHub() && !slices.Contains(members, watched.Cluster),
			watched.Resource == kinds.Subtenants, watched.Resource == kinds.Deliveries, watched.Resource == kinds.VaultSecrets,
			!known && slices.Contains(kinds.Workloads, watched.Resource):
			return false
		case watched.Resource == kinds.ResourceQuotas && !known:
			return budget.RulesOf(h.world).Top(chain) != nil
		case watched.Resource == kinds.RoleBindings && known && !kind.Shared:
			return slices.ContainsFunc(chain, func(t *tenancy.Tenant) bool { return len(t.Grants) > 0 })
		default:
			// A source that cannot be seen may be required, so spec.roles rules no kind out.
			return true
		}
	})
	var unreadable []condition.Condition
	for _, ancestor := range chain[1:] {
		for src := range h.Unreadable[ancestor.Home] {
			if problem := h.unreadable(src); problem.IsSet() {
				unreadable = append(unreadable, problem)
			} else {
				v.Loading = true
			}
		}
	}
	v.Lost = cmp.Or(v.Lost, condition.Summarise(unreadable))
	return v
}

// UnobservedAfter is how long a list or watch may fail before every status that depends on it says so.
const UnobservedAfter = 30 * time.Second
