package state

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/tenantstatus"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// TenantFacts returns what the world says about a Tenant, for its status.
func (s *State) TenantFacts(name string) (facts tenantstatus.Facts, exists bool) {
	s.guard.Read(func() {
		if t := s.world.Tree.Tenants[name]; t != nil {
			facts = tenantstatus.Gather(s.world, s.live.Health, t)
		}
	})
	for _, id := range facts.Selected {
		v := s.viewOf(id)
		facts.AddMember(v.World, v.contents)
		v.close()
	}
	return facts, facts.Tenant != nil
}

// CountTenantsByReason counts the Tenants by the reason of their Ready condition. A Tenant without one counts under "".
func (s *State) CountTenantsByReason() map[string]int {
	s.guard.RLock()
	defer s.guard.RUnlock()
	counts := map[string]int{}
	for _, t := range s.world.Tree.Tenants {
		counts[condition.Ready(t.Status.Conditions).Reason]++
	}
	return counts
}
