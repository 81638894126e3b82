package copies

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// TrialComparison says which of the two contents of a rotation one copy has.
type TrialComparison struct {
	// HasTrial says that it has the source's present content.
	HasTrial bool
	// HasStable says that it has the stable content or, if there is none, any other than the present.
	HasStable bool
	// Changed has the keys in which the two contents differ. It is nil if any key may.
	Changed sets.Set[string]
}

// CompareWithTrial compares a copy with the stable and the present content of its source.
func (p Planner) CompareWithTrial(t audience.Target, name object.Name, have *world.Object) TrialComparison {
	step := Step{Key: name.In(t.Name), Have: have}
	elect(p.World, t, &step)
	if step.Share == nil || step.Source != have.Source(name.Kind) {
		return TrialComparison{}
	}
	e := TrialComparison{HasTrial: have.Sum == step.Want.Sum && !have.Unstamped}
	stable := p.Runtime.GateOf(step.Share.Source).stableFor(t, step.Share)
	if stable == nil {
		e.HasStable = !e.HasTrial
		return e
	}
	e.HasStable = have.Sum == stable.Sum
	if before, after := stable.Content.KeySums(), step.Want.Content.KeySums(); before.Known() && after.Known() {
		changed, _ := before.Compare(after)
		e.Changed = sets.New(changed...)
	}
	return e
}
