package copies

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Exposure says which of the two contents of a rotation one copy has.
type Exposure struct {
	// HasTrial says that it has the source's present content.
	HasTrial bool
	// HasStable says that it has the stable content or, if there is none, any other than the present.
	HasStable bool
	// Changed has the keys in which the two contents differ. It is nil if any key may.
	Changed sets.Set[string]
}

// ExposureOf compares a copy with the stable and the present content of its source.
func (p Planner) ExposureOf(t audience.Target, name object.Name, have *world.Object) Exposure {
	step := Step{Key: name.In(t.Name), Have: have}
	elect(p.World, t, &step)
	if step.Share == nil || step.Source != have.Source(name.Kind) {
		return Exposure{}
	}
	e := Exposure{HasTrial: have.Sum == step.Want.Sum && !have.Unstamped}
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
