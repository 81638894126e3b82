package simulate

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// notePlatformReach records a copy that a pattern or a selector sends to one of the platform's namespaces, or to a
// namespace that may be an add-on's. (In a platform's namespace, the planner allows that only for a copy that exists
// already.) A source that names the namespace literally is meant to reach it, and is not recorded.
func (s *Simulation) notePlatformReach(target audience.Target, step copies.Step) {
	if step.Share == nil || target.Type != audience.Plain || !looksLikePlatforms(target.Name) {
		return
	}
	if names := step.Share.Namespaces; names == nil || !slices.Contains(names.Literals, target.Name) {
		s.platformReach.Insert(step.Source, target.Name)
	}
}

func looksLikePlatforms(namespace string) bool {
	return audience.IsPlatformNamespace(namespace) || strings.HasSuffix(namespace, "-system")
}

// warnOfPlatformReach warns of each source that reaches the platform's namespaces, if the change writes that source or
// lets it reach more of them.
func (s *Simulation) warnOfPlatformReach() {
	applied := sets.Set[object.Key]{}
	for _, o := range s.applied {
		applied.Insert(object.KeyOf(o.kind.ID, o.object))
	}
	for _, key := range slices.SortedFunc(maps.Keys(s.platformReach), object.Key.Compare) {
		if reached := s.platformReach[key]; applied.Has(key) || !s.before.platformReach[key].IsSuperset(reached) {
			s.Warn("%s reaches what looks like the platform's own namespaces: %s; narrow its audience, or reserve them with the chart's excludeNamespaces",
				s.Label(key), text.JoinFew(reached.UnsortedList(), ", "))
		}
	}
}
