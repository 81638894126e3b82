package plan

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// Gate is what the stored record of a rotation lets out: which content is on trial, in which waves, and what the
// other waves keep. The zero value has no wave open.
type Gate struct {
	// Stable identifies the content that last reached every wave, and Content is that content, if it is kept.
	Stable  source.Fingerprint
	Content *kinds.Content
	// Trial identifies the content on trial. Open waves have it, counted in the order that Order describes.
	Trial source.Fingerprint
	Order string
	Open  int
}

// Equal says whether two gates, either of which may be nil, let out the same.
func (g *Gate) Equal(other *Gate) bool {
	if g == nil || other == nil {
		return g == other
	}
	return g.Stable.Equal(other.Stable) && g.Trial.Equal(other.Trial) && g.Order == other.Order && g.Open == other.Open
}

// gated is a gate as it applies to the present version of its source.
type gated struct {
	Gate
	isStable, isTrial bool
	// shares has, for each share of the source, the one that gives out the stable content.
	shares map[*source.Share]*source.Share
}

// Gates has the gates of a controller. A command has none, and plans as if all waves were open, since it shows where a
// change ends.
type Gates struct {
	// Read says that the records have been read, so that a source without a gate has no record.
	Read     bool
	bySource map[object.Key]*gated
}

// NewGates returns gates that have not been read.
func NewGates() *Gates { return &Gates{bySource: map[object.Key]*gated{}} }

// SetGate puts a source's gate in place, or removes it if gate is nil.
func (w *World) SetGate(key object.Key, gate *Gate) {
	if gate == nil {
		delete(w.Gates.bySource, key)
		return
	}
	g := &gated{Gate: *gate}
	if src := w.Sources[key]; src != nil && src.Invalid == "" {
		g.isStable, g.isTrial = src.Matches(w.Rules, gate.Stable), src.Matches(w.Rules, gate.Trial)
		if !g.isStable && gate.Content != nil {
			g.shares = src.SharesOf(w.Rules, *gate.Content, gate.Stable.Shapes)
		}
	}
	w.Gates.bySource[key] = g
}

// SetSource adds or replaces a source. Its gate applies to the new version from the same moment.
func (w *World) SetSource(src *source.Source) {
	w.Set.SetSource(src)
	if g := w.gateOf(src.Key); g != nil {
		w.SetGate(src.Key, &g.Gate)
	}
}

func (w *World) gateOf(key object.Key) *gated {
	if w.Gates == nil {
		return nil
	}
	return w.Gates.bySource[key]
}

// GoesInWaves says whether a source has waves, or still has the record of having had them.
func (w *World) GoesInWaves(key object.Key) bool {
	return key.Namespace == w.Garden && ((w.Sources[key] != nil && w.Sources[key].Waves != nil) || w.gateOf(key) != nil)
}

// SourcesInWaves returns the keys for which GoesInWaves holds. Some may be of sources that have gone.
func (w *World) SourcesInWaves() []object.Key {
	keys := sets.KeySet(w.Gates.bySource)
	for key := range w.SourcesIn(w.Garden) {
		if w.GoesInWaves(key) {
			keys.Insert(key)
		}
	}
	return keys.UnsortedList()
}

// WaveOf returns the wave of a target, counted from 1. It is 0 for a source without waves, or one that is nil.
func WaveOf(t Target, src *source.Source) int {
	if src == nil || src.Waves == nil {
		return 0
	}
	for i, selector := range src.Waves.Selectors {
		if len(t.Chain) > 0 && t.Chain.Matches(selector, tenancy.SelfMade(t.Chain[0].Name)) {
			return i + 1
		}
	}
	return src.Waves.Total()
}

// LastWaveOf returns the last wave of a source that has a recipient, or 0.
func (w *World) LastWaveOf(src *source.Source) (last int) {
	for namespace := range w.Reach(src) {
		if t := w.Target(w.Hub, namespace).Anywhere(); t.unplaced || t.Type == Ignored {
			return src.Waves.Total() // Its wave is unknown, or it is served in a member alone.
		} else if wave := WaveOf(t, src); wave > last && w.entitled(t, src) {
			last = wave
		}
	}
	return last
}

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
func (w *World) shutOutOf(t Target, share *source.Share) (shutOut, bool) {
	src := share.Source
	if w.Gates == nil || !w.GoesInWaves(src.Key) {
		return shutOut{}, false
	}
	g := w.gateOf(src.Key)
	if g == nil {
		return shutOut{fromSource: w.Gates.Read, undecided: true}, true
	}
	decided := g.isTrial && g.Order == src.Waves.Order()
	if g.isStable || (decided && max(WaveOf(t, src), 1) <= g.Open) {
		return shutOut{}, false
	}
	return shutOut{stable: w.stableFor(t, share), fromSource: g.Content == nil, undecided: !decided, keepsTrial: g.Open == 0}, true
}

func (w *World) stableFor(t Target, share *source.Share) *Desired {
	if g := w.gateOf(share.Source.Key); g != nil && g.shares[share] != nil {
		return desiredFor(t, t.suppliers[0], g.shares[share]) // Only the garden has waves, and it is the first supplier.
	}
	return nil
}

// applyGate makes a step want the stable content if its wave is shut. It returns what must be checked once the step
// has its action, or nil if the wave is open.
func (w *World) applyGate(t Target, step *Step) *shutOut {
	shut, isShut := w.shutOutOf(t, step.Share)
	if !isShut {
		return nil
	}
	hasTrial := step.Have.IsCopy(t.Cluster.HubID) && t.Cluster.HasContent(step.Have, *step)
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
	losesKey := have != nil && step.Share.SomeKeys && have.keys.Known() && have.mayHaveKeysBeyond(step.Share.Template.Content)
	switch missing := have == nil || revoked; {
	case s.stable != nil && (missing || losesKey || !s.undecided):
	case missing && (s.fromSource || revoked):
	case losesKey && have.IsCopy(step.Want.Origin.HubID):
		step.KeepsValues, step.Behind = true, true
	default:
		step.Action, step.Why = Hold, WaveClosed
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
	if s.Want, s.Action = &want, Replace; s.Have.Sum.CanBecome(want.Sum) {
		s.Action = Update
	}
	return s
}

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
func (w *World) ExposureOf(t Target, name object.Name, have *Object) Exposure {
	step := Step{Key: name.In(t.Name), Have: have}
	if w.elect(t, &step); step.Share == nil || step.Source != have.Source(name.Kind) {
		return Exposure{}
	}
	e := Exposure{HasTrial: have.Sum == step.Want.Sum && !have.Unstamped}
	stable := w.stableFor(t, step.Share)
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
func (w *World) HasPresentContent(c *Cluster, key object.Key, have *Object) bool {
	from := have.Source(key.Kind)
	step := Step{Key: key, Have: have}
	if w.elect(w.Target(c, key.Namespace), &step); step.Share != nil && step.Source == from {
		return !step.Want.Fault.IsSet() && c.HasContent(have, step)
	}
	return w.anyShareGives(from, key.Name, have)
}
