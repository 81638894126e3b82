package copies

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Exposure is how one copy stands in its source's rotation.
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
	if elect(p.World, t, &step); step.Share == nil || step.Source != have.Source(name.Kind) {
		return Exposure{}
	}
	e := Exposure{HasTrial: have.Sum == step.Want.Sum && !have.Unstamped}
	stable := p.Runtime.GateOf(step.Share.Source).stableFor(t, step.Share)
	if e.HasStable = !e.HasTrial; stable == nil {
		return e
	}
	e.HasStable = have.Sum == stable.Sum
	if before, after := stable.Content.KeySums(), step.Want.Content.KeySums(); before.Known() && after.Known() {
		changed, _ := before.Compare(after)
		e.Changed = sets.New(changed...)
	}
	return e
}

// HasPresentContent says whether a copy has what its source gives it once all waves are open, whatever holds it. A
// copy in a namespace that is no longer entitled has, if any share of its name gives the same.
func HasPresentContent(w *world.World, c *world.Contents, key object.Key, have *world.Object) bool {
	from := have.Source(key.Kind)
	step := Step{Key: key, Have: have}
	if elect(w, audience.TargetOf(w, c, key.Namespace), &step); step.Share != nil && step.Source == from {
		return !step.Want.Fault.IsSet() && HasContent(c, have, step)
	}
	return anyShareGives(w, from, key.Name, have)
}
