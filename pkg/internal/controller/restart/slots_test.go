package restart

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestSlotsGoToTheNamespacesThatHaveWaitedLongest(t *testing.T) {
	s := slots{rules: sourcetest.Rules(t, func(s *settings.Settings) { s.MaxConcurrentRestarts = 1 })}
	taken := sets.Set[string]{}
	rolling := func() sets.Set[string] { return taken }
	if !s.take("a", rolling) || s.take("b", rolling) {
		t.Fatal("a patch that is on its way takes no slot")
	}
	taken.Insert("a")
	s.leave("a")
	if s.take("c", rolling) || len(s.next(rolling)) > 0 {
		t.Fatal("a rollout takes no slot")
	}
	taken.Delete("a")
	if !slices.Equal(s.next(rolling), []string{"b"}) || s.take("c", rolling) || !s.take("b", rolling) {
		t.Error("the slot does not go to the first in line")
	}
}
