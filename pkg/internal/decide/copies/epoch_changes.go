package copies

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// EpochChanges are the entries that the history of epochs lacks.
type EpochChanges struct {
	// Entries has the new entries, by the name of the Tenant.
	Entries map[string]epochs.Entry
	// Refused has the tenants that would get generated values which their name has had before.
	Refused []*tenancy.Tenant
}

// ChangesToEpochs compares the history of epochs with the Tenants. If any are refused, the caller then calls
// AddInherited for each cluster.
func ChangesToEpochs(w *world.World, history epochs.History) EpochChanges {
	changes := EpochChanges{Entries: map[string]epochs.Entry{}}
	for t := range unrecordedTenants(w, history) {
		if entry, allowed := history.Next(t.Tenant, false); allowed {
			if team := w.Tree.Tenants[tenancy.TeamOf(t.Name)]; team != nil && history.HasOutlivedItsTeam(t.Tenant, team.Tenant) {
				entry.Retired = nil
			}
			changes.Entries[t.Name] = entry
			continue
		}
		changes.Refused = append(changes.Refused, t)
		// The team is held, but its previews can go ahead under an epoch of their own.
		if entry := history.Tenants[t.Name]; entry.Previews != history.OfPreviews(t.Tenant) {
			entry.Previews = history.OfPreviews(t.Tenant)
			changes.Entries[t.Name] = entry
		}
	}
	for name, entry := range history.Tenants {
		if w.Tree.Tenants[name] == nil && entry.Holder != "" && !entry.Gone {
			entry.Gone = true
			changes.Entries[name] = entry
		}
	}
	return changes
}

// AddInherited records the refused tenants that may keep the old values after all, because in this cluster they have
// the namespace of the last Tenant of their name.
func (changes EpochChanges) AddInherited(p Planner, c *world.ClusterContents, history epochs.History) {
	sources := p.World.Generating()
	for _, t := range changes.Refused {
		if entry, allowed := history.Next(t.Tenant, p.inheritsNamespace(c, t, history.Tenants[t.Name].Holder, sources)); allowed {
			changes.Entries[t.Name] = entry
		}
	}
}

// unrecordedTenants returns the tenants that get generated values and that the history does not describe. A team
// counts if one of its previews gets such a value, because a preview's values depend on the team's name.
func unrecordedTenants(w *world.World, history epochs.History) sets.Set[*tenancy.Tenant] {
	sources := w.Generating()
	found := sets.Set[*tenancy.Tenant]{}
	for _, t := range w.Tree.Tenants {
		for _, tenantOrTeam := range []*tenancy.Tenant{t, w.Tree.Tenants[tenancy.TeamOf(t.Name)]} {
			if tenantOrTeam == nil || found.Has(tenantOrTeam) || history.Records(tenantOrTeam.Tenant) {
				continue
			}
			if GetsGenerated(w, t, sources) {
				found.Insert(tenantOrTeam)
			}
		}
	}
	return found
}
