package state

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// TeamLimitBytes is how many bytes the cache keeps for one team, of each resource that teams can write.
const TeamLimitBytes = 2 << 20

// entryBytes is about what the cache needs for an object, beside the object's own lists and maps.
const entryBytes = 256

// TeamLimit returns the limit for a resource that teams can write.
func (c *Connection) TeamLimit() *cache.Limit {
	teamOf := func(namespace string) string { return tenancy.TeamOfNamespace(c.Rules(), namespace) }
	return &cache.Limit{
		Bytes: TeamLimitBytes, GroupOf: teamOf,
		Changed: func(namespace string) {
			// The status of the team's top Tenant also reports on its self-made tenants.
			for _, name := range slices.Concat(c.state.TenantsRequesting(namespace), c.state.TenantsRequesting(teamOf(namespace))) {
				c.state.changes.Publish(tenantChange(name))
			}
		},
	}
}

// OverLimit returns a condition if the cache has left out objects of a namespace because its team is over the limit.
// For the namespace of a team's top Tenant, it also covers the namespaces of the self-made tenants.
func (s *State) OverLimit(id cluster.ID, namespace string) condition.Condition {
	var monitors []*monitor
	s.guard.Read(func() {
		for m := range s.monitors {
			if m.Cluster == id {
				monitors = append(monitors, m)
			}
		}
	})
	var over []string
	for _, m := range monitors {
		if slices.ContainsFunc(m.stores, func(store Store) bool { return store.Overflowed(namespace) }) {
			over = append(over, string(m.Resource))
		}
	}
	if len(over) == 0 {
		return condition.Condition{}
	}
	return condition.New(v1alpha1.ReasonLimitReached,
		"the team's %s are over the limit of %d MiB that the controller keeps of each resource, so some are ignored; delete some",
		text.JoinFew(over, " and "), TeamLimitBytes>>20)
}
