package copies

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// shutWave says what a target may have while its wave is shut, so that it must not get the content on trial.
type shutWave struct {
	// stable is the stable content for this target, or nil if none is known. An object that exists then keeps what it
	// has.
	stable *Desired
	// fromSource says that no stable content is known to exist, so that a missing copy can only be made from the source.
	fromSource bool
	// undecided says that the stored record is not yet about the source's present content and waves. Until it is, no copy
	// is rolled back.
	undecided bool
	// keepsTrial says that a copy which has the content on trial may keep it. That is so while no wave is open, as after
	// the record was lost.
	keepsTrial bool
}

// shutWaveOf returns false if the target's wave is open.
func (g *AppliedGate) shutWaveOf(t audience.Target, share *source.Share) (shutWave, bool) {
	if g == nil {
		return shutWave{}, false
	}
	if g.noRecord {
		return shutWave{fromSource: g.recordsRead, undecided: true}, true
	}
	src := share.Source
	decided := g.isTrial && g.Order == src.Waves.Order()
	if g.isStable || (decided && g.isOpenFor(t, src)) {
		return shutWave{}, false
	}
	return shutWave{stable: g.stableFor(t, share), fromSource: g.Content == nil, undecided: !decided, keepsTrial: g.Open == 0}, true
}

// isOpenFor counts every target as in the first wave if the source has lost its waves.
func (g *AppliedGate) isOpenFor(t audience.Target, src *source.Source) bool {
	return max(audience.WaveOf(t, src), 1) <= g.Open
}

// stableFor returns nil if no stable content is known for the share.
func (g *AppliedGate) stableFor(t audience.Target, share *source.Share) *Desired {
	if g == nil || g.stableShares[share] == nil {
		return nil
	}
	return desiredFor(t, t.Suppliers[0], g.stableShares[share]) // Only the garden has waves, and it is the first supplier.
}

// applyGate makes a step want the stable content if its wave is shut. It returns nil if the wave is open. Otherwise the
// caller must call enforce on the result once the step has its action.
func (p Planner) applyGate(t audience.Target, step *Step) *shutWave {
	shut, isShut := p.Runtime.GateOf(step.Share.Source).shutWaveOf(t, step.Share)
	if !isShut {
		return nil
	}
	hasTrial := step.Have.IsCopy(t.Cluster.HubID) && hasContent(t.Cluster, step.Have, *step)
	if keeps := hasTrial && (shut.keepsTrial || shut.undecided); shut.stable != nil && !keeps {
		step.Behind = step.Want.Fault.IsSet() || shut.stable.Sum != step.Want.Sum
		step.Want = shut.stable
	}
	return &shut
}

// enforce stops a write of content that the target may not get yet. A revocation never waits.
func (s *shutWave) enforce(step *Step) {
	have := step.Have
	if s == nil || !step.ChangesContent() {
		return
	}
	if have != nil && have.Sum.SameData(step.Want.Sum) {
		return // A takeover, or a change of the immutable flag, brings no new value.
	}
	// The copy that is there may be of another source, to which the target is no longer entitled. That value must go now,
	// so the target counts as having no copy.
	revoked := step.Loss != "" && step.Loss != LossSourceWithdrawn && step.Loss != LossShadowed
	losesKey := have != nil && step.Share.SomeKeys && have.Keys.Known() && have.MayHaveKeysBeyond(step.Share.Template.Content)
	switch missing := have == nil || revoked; {
	case s.stable != nil && (missing || losesKey || !s.undecided):
		// The step writes the stable content.
	case missing && (s.fromSource || revoked):
		// There is no stable content to give, so the target gets the source's.
	case losesKey && have.IsCopy(step.Want.Origin.HubID):
		// The copy loses the keys that are no longer listed, and keeps the old values of the others.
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
	s.Want = &want
	s.Action = decide.Replace
	if s.Have.Sum.CanBecome(want.Sum) {
		s.Action = decide.Update
	}
	return s
}
