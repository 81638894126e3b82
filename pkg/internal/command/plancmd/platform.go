package plancmd

import (
	"maps"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// platformNamespaces matches the names that platforms and their add-ons take for themselves. No label marks such a
// namespace, so this is a guess, and gives only a warning. Rancher's "user-xxxxx" is left out, since a name such as
// "user-store" is more likely to be an app's.
var platformNamespaces = regexp.MustCompile(
	`-system$|^(openshift|local|[cpu]-[a-z0-9]{5}|c-m-[a-z0-9]{8})$|^(openshift|gke|gmp|config-management|aks|amazon|aws|cattle|fleet|cluster-fleet|tigera)-`)

// notePlatformReach records a copy that a pattern or a selector sends to a platform's namespace.
// Someone who gives the literal name means it.
func (s *Simulation) notePlatformReach(target plan.Target, step plan.Step) {
	if step.Share == nil || target.Type != plan.Plain || !platformNamespaces.MatchString(target.Name) {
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
			s.warn("%s reaches what looks like the platform's own namespaces: %s; narrow its audience, or reserve them with the chart's excludeNamespaces",
				s.Label(key), text.Few(reached.UnsortedList(), ", "))
		}
	}
}
