package simulate

import (
	"maps"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// endOf returns when a Subtenant expires, and the name of its Tenant. The name is empty if it does not expire.
func (s *Simulation) endOf(sub *v1alpha1.Subtenant) (end time.Time, tenant string) {
	step := provision.Subtenant(s.World, sub.Namespace, sub.Name, sub)
	if step.TTL == 0 || expiry.Expired(sub) {
		return end, ""
	}
	return expiry.Start(sub).Add(step.TTL), step.Parent.Name + tenancy.SelfMadeSeparator + sub.Name
}

// expire marks the Subtenants whose time is up, as the controller does once it has given its notice.
func (s *Simulation) expire() {
	for _, sub := range s.subtenants {
		if end, tenant := s.endOf(sub); tenant != "" && !end.After(s.now) {
			condition.SetReady(&sub.Status.Conditions, sub.Generation, expiry.Problem(sub))
		}
	}
}

// ends returns when each self-made tenant expires. If the Subtenants could not be read, it assumes the latest end that
// the tenant's ancestors allow.
func (s *Simulation) ends() map[string]time.Time {
	ends := map[string]time.Time{}
	for _, sub := range s.subtenants {
		if end, tenant := s.endOf(sub); tenant != "" {
			ends[tenant] = end
		}
	}
	for name, t := range s.World.Tree.Tenants {
		if _, known := ends[name]; s.subtenantsUnread && !known && tenancy.SelfMade(name) {
			chain, _ := s.World.Tree.Chain(t)
			if most := expiry.TTL(chain[1:], &v1alpha1.Subtenant{}); most > 0 {
				ends[name] = s.now.Add(most)
			}
		}
	}
	return ends
}

// recordEarlierEnds counts it as a loss when a tenant that exists gets an end, or an earlier one.
func (s *Simulation) recordEarlierEnds() {
	ends := s.ends()
	for _, name := range slices.Sorted(maps.Keys(ends)) {
		old, had := s.before.ends[name]
		sooner := !had || ends[name].Before(old)
		if !sooner || !s.before.tenants.Has(name) {
			continue
		}
		parent, subtenant, _ := tenancy.CutSelfMade(name)
		change := PlannedWrite{Kind: "Subtenant", Name: subtenant, Impact: Impact{Effect: Unprotects}}
		if t := s.World.Tree.Tenants[parent]; t != nil {
			change.Namespace = t.NamespaceName
		}
		if s.subtenantsUnread {
			change.AddDetail("may expire at once; its age is unknown, since you may not list Subtenants")
		} else {
			change.AddDetail("expires sooner, at " + ends[name].UTC().Format(time.RFC3339) + ", unless it is renewed")
		}
		s.record(change, decide.Update)
	}
}
