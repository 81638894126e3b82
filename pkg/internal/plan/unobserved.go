package plan

import (
	"cmp"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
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

// The resources that are watched beside the kinds that are copied.
const (
	Namespaces     kinds.ID = "namespaces"
	Tenants        kinds.ID = "tenants.allotment.dev"
	Subtenants     kinds.ID = "subtenants.allotment.dev"
	Deliveries     kinds.ID = "deliveries.allotment.dev"
	MemberClusters kinds.ID = "memberclusters.allotment.dev"
	VaultSecrets   kinds.ID = "vaultsecrets.allotment.dev"
)

// Visibility says whether all that a status depends on can be seen. The zero value means that it can.
type Visibility struct {
	// Lost is set if something cannot be seen, and says what and why.
	Lost condition.Condition
	// Loading says that a list is outstanding that may yet end well.
	Loading bool
}

// Clear says that all can be seen.
func (v Visibility) Clear() bool { return !v.Lost.IsSet() && !v.Loading }

func (w *World) sourcesUnobserved(kind kinds.ID) bool {
	_, unobserved := w.Unobserved[Watched{cluster.Hub, kind}]
	return unobserved
}

// Visibility sums up the outages of the resources that matter.
func (w *World) Visibility(matters func(Watched) bool) (v Visibility) {
	var lost []condition.Condition
	for watched, outage := range w.Unobserved {
		switch {
		case !matters(watched):
		case outage.Cause == "":
			v.Loading = true
		default:
			lost = append(lost, InMember(watched.Cluster, condition.New(v1alpha1.ReasonUnobserved,
				"the controller cannot list or watch %s", watched.Resource).
				WithRemedy("see to the cause: %s", outage.Cause)))
		}
	}
	v.Lost = condition.Summarise(lost)
	return v
}

func decidesEntitlement(resource kinds.ID) bool {
	return resource == Tenants || resource == Namespaces || resource == MemberClusters
}

// VisibilityOfSource is about all that decides where a source's copies belong, and about the copies
// in every cluster. src is nil for a source that is not known.
func (w *World) VisibilityOfSource(kind kinds.ID, src *source.Source) Visibility {
	v := w.Visibility(func(watched Watched) bool {
		// A member that is still being listed shows in the counts of the sources that go there.
		if !watched.Cluster.IsHub() && w.Unobserved[watched].Cause == "" {
			return false
		}
		return watched.Resource == kind || decidesEntitlement(watched.Resource) ||
			(watched.Resource == kinds.ServiceAccounts && src != nil && src.IsPullSecret())
	})
	if src != nil {
		v.Lost = cmp.Or(v.Lost, w.unreadable(src.Key))
	}
	return v
}

// VisibilityOfMissingSource is for a Delivery whose source the world lacks. That may only never have been read.
// Whether a source exists is the hub's to say, whatever cannot be seen in members.
func (w *World) VisibilityOfMissingSource(kind kinds.Kind, namespace, delivery string) Visibility {
	v := w.Visibility(func(watched Watched) bool { return watched == Watched{Resource: kind.ID} })
	for src := range w.Unreadable[namespace] {
		if src.Kind == kind.ID && source.DeliveryName(kind.GVK.Kind, src.Name) == delivery {
			v.Lost, v.Loading = cmp.Or(v.Lost, w.unreadable(src)), true
		}
	}
	return v
}

// unreadable says why the world has an old version of a source, or none, if that is because it cannot be read.
func (w *World) unreadable(src object.Key) condition.Condition {
	cause := w.Unreadable[src.Namespace][src]
	if cause == "" {
		return condition.Condition{}
	}
	return condition.New(v1alpha1.ReasonUnobserved, "the controller cannot read %s in namespace %q", w.Describe(src.Local()), src.Namespace).
		WithRemedy("see to the cause: %s", cause)
}

// VisibilityOfTenant is about all that a tenant may be owed, in the hub and in the members that it selects.
func (w *World) VisibilityOfTenant(chain tenancy.Chain, members []cluster.ID) Visibility {
	v := w.Visibility(func(watched Watched) bool {
		kind, known := w.Kinds[watched.Resource]
		switch {
		case !watched.Cluster.IsHub() && !slices.Contains(members, watched.Cluster),
			watched.Resource == Subtenants, watched.Resource == Deliveries, watched.Resource == VaultSecrets,
			!known && slices.Contains(kinds.Workloads, watched.Resource):
			return false
		case watched.Resource == kinds.ResourceQuotas && !known:
			return w.Budgets().Top(chain) != nil
		case watched.Resource == kinds.RoleBindings && known && !kind.Shared:
			return slices.ContainsFunc(chain, func(t *tenancy.Tenant) bool { return len(t.Grants) > 0 })
		default:
			// A source that cannot be seen may be required, so spec.roles rules no kind out.
			return true
		}
	})
	var unreadable []condition.Condition
	for _, ancestor := range chain[1:] {
		for src := range w.Unreadable[ancestor.Home] {
			if problem := w.unreadable(src); problem.IsSet() {
				unreadable = append(unreadable, problem)
			} else {
				v.Loading = true
			}
		}
	}
	v.Lost = cmp.Or(v.Lost, condition.Summarise(unreadable))
	return v
}
