package copies

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// shutOut is what a target may have of a source whose content on trial it must not get.
type shutOut struct {
	// stable is nil if there is none for this share. An object that exists then keeps what it has.
	stable *Desired
	// fromSource says that no stable content is known to exist, so that a missing copy can only be made from the source.
	fromSource bool
	// undecided says that the record has yet to say which waves this content goes to. Until then nothing is rolled back.
	undecided bool
	// keepsTrial says that a copy which has the content on trial may keep it.
	keepsTrial bool
}

// shutOutOf returns false if the target's wave is open.
func (g *AppliedGate) shutOutOf(t audience.Target, share *source.Share) (shutOut, bool) {
	if g == nil {
		return shutOut{}, false
	}
	if g.noRecord {
		return shutOut{fromSource: g.recordsRead, undecided: true}, true
	}
	src := share.Source
	decided := g.isTrial && g.Order == src.Waves.Order()
	if g.isStable || (decided && max(audience.WaveOf(t, src), 1) <= g.Open) {
		return shutOut{}, false
	}
	return shutOut{stable: g.stableFor(t, share), fromSource: g.Content == nil, undecided: !decided, keepsTrial: g.Open == 0}, true
}

// stableFor returns nil if no stable content is known for the share.
func (g *AppliedGate) stableFor(t audience.Target, share *source.Share) *Desired {
	if g == nil || g.shares[share] == nil {
		return nil
	}
	return desiredFor(t, t.Suppliers[0], g.shares[share]) // Only the garden has waves, and it is the first supplier.
}

// applyGate makes a step want the stable content if its wave is shut. It returns what must be checked once the step
// has its action, or nil if the wave is open.
func (p Planner) applyGate(t audience.Target, step *Step) *shutOut {
	shut, isShut := p.Runtime.GateOf(step.Share.Source).shutOutOf(t, step.Share)
	if !isShut {
		return nil
	}
	hasTrial := step.Have.IsCopy(t.Cluster.HubID) && HasContent(t.Cluster, step.Have, *step)
	if keeps := hasTrial && (shut.keepsTrial || shut.undecided); shut.stable != nil && !keeps {
		step.Behind = step.Want.Fault.IsSet() || shut.stable.Sum != step.Want.Sum
		step.Want = shut.stable
	}
	return &shut
}

// enforce stops a write of content that the target may not get yet. A revocation never waits.
func (s *shutOut) enforce(step *Step) {
	have := step.Have
	if s == nil || !step.ChangesContent() || (have != nil && have.Sum.SameData(step.Want.Sum)) {
		return
	}
	// A target that has lost the source of the copy that is there must lose that value now, so it counts as having none.
	revoked := step.Loss != "" && step.Loss != LossSourceWithdrawn && step.Loss != LossShadowed
	losesKey := have != nil && step.Share.SomeKeys && have.Keys.Known() && have.MayHaveKeysBeyond(step.Share.Template.Content)
	switch missing := have == nil || revoked; {
	case s.stable != nil && (missing || losesKey || !s.undecided):
	case missing && (s.fromSource || revoked):
	case losesKey && have.IsCopy(step.Want.Origin.HubID):
		step.KeepsValues, step.Behind = true, true
	default:
		step.Action, step.Why = decide.Hold, WaveClosed
	}
}

// WithValuesOf completes a step that KeepsValues, from the content that its object has.
func (s Step) WithValuesOf(content kinds.Content) Step {
	kept, listed := map[string]string{}, sets.New(s.Share.Template.Content.Keys()...)
	for _, key := range content.Keys() {
		if listed.Has(key) {
			kept[key] = key
		}
	}
	want := *s.Want
	want.Content = content.Select(kept)
	want.Sum = s.Key.Kind.Sum(want.Content)
	if s.Want, s.Action = &want, decide.Replace; s.Have.Sum.CanBecome(want.Sum) {
		s.Action = decide.Update
	}
	return s
}
