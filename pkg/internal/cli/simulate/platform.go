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

// notePlatformReach records a copy that a pattern or a selector sends to a platform's namespace, which only one
// that is there already can be, or to one that may be an add-on's. Someone who gives the literal name means it.
func (s *Simulation) notePlatformReach(target audience.Target, step copies.Step) {
	if step.Share == nil || target.Type != audience.Plain || (!audience.IsPlatforms(target.Name) && !strings.HasSuffix(target.Name, "-system")) {
		return
	}
	if names := step.Share.Namespaces; names == nil || !slices.Contains(names.Literals, target.Name) {
		s.platformReach.Insert(step.Source, target.Name)
	}
}

// warnOfPlatformReach names the sources of the change that reach a platform's namespaces, and any other that it lets reach more of them.
func (s *Simulation) warnOfPlatformReach() {
	applied := sets.Set[object.Key]{}
	for _, o := range s.applied {
		applied.Insert(object.KeyOf(o.kind.ID, o.object))
	}
	for _, key := range slices.SortedFunc(maps.Keys(s.platformReach), object.Key.Compare) {
		if reached := s.platformReach[key]; applied.Has(key) || !s.before.platformReach[key].IsSuperset(reached) {
			s.Warn("%s reaches what looks like the platform's own namespaces: %s; narrow its audience, or reserve them with the chart's excludeNamespaces",
				s.Label(key), text.Few(reached.UnsortedList(), ", "))
		}
	}
}
