package simulate

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// noteUnknownDeniedRoles names the denied roles that no source has. A mistyped denial revokes nothing, and nothing else would say so.
func (s *Simulation) noteUnknownDeniedRoles() {
	if len(s.World.Kinds) < len(s.hub.Kinds) {
		return // The sources of some kinds have not been read.
	}
	roles := sets.Set[string]{}
	for _, src := range s.World.Sources.ByKey {
		roles.Insert(src.Role)
	}
	for _, name := range slices.Sorted(maps.Keys(s.World.Tree.Tenants)) {
		t := s.World.Tree.Tenants[name]
		for _, role := range t.Spec.DeniedRoles {
			if !roles.Has(role) {
				s.noteProblemOf(cluster.Hub, t, condition.New("UnknownRole", "spec.deniedRoles has %q, which is the role of no source%s", role, text.Suggest(role, sets.List(roles))))
			}
		}
	}
}
