package rotation

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestSlotsGoToThoseWhoHaveWaitedLongest(t *testing.T) {
	p := slots{rules: sourcetest.Rules(t, func(s *settings.Settings) { s.MaxConcurrentRestarts = 1 }), starting: sets.Set[string]{}}
	taken := sets.Set[string]{}
	rolling := func() sets.Set[string] { return taken }
	if !p.take("a", rolling) || p.take("b", rolling) {
		t.Fatal("a patch that is on its way takes no place")
	}
	taken.Insert("a")
	if p.leave("a"); p.take("c", rolling) || len(p.next(rolling)) > 0 {
		t.Fatal("a rollout takes no place")
	}
	taken.Delete("a")
	if !slices.Equal(p.next(rolling), []string{"b"}) || p.take("c", rolling) || !p.take("b", rolling) {
		t.Error("the place does not go to the first in line")
	}
}
