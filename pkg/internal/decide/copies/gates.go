package copies

import (
	"cmp"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Gate is the part of a rotation's stored record that the planner needs: which content is on trial, which waves get it,
// and what the other waves keep. The zero value has no wave open.
type Gate struct {
	// Stable identifies the content that last reached every wave, and Content is that content, if it is kept.
	Stable  source.Fingerprint
	Content *kinds.Content
	// Trial identifies the content on trial. The first Open waves get it. Order describes the wave selectors that were in
	// force when they opened.
	Trial source.Fingerprint
	Order string
	Open  int
}

// Equal says whether two gates give every wave the same content. Either may be nil.
func (g *Gate) Equal(other *Gate) bool {
	if g == nil || other == nil {
		return g == other
	}
	return g.Stable.Equal(other.Stable) && g.Trial.Equal(other.Trial) && g.Order == other.Order && g.Open == other.Open
}

// AppliedGate is a gate as it applies to the present version of its source.
type AppliedGate struct {
	Gate
	// noRecord says that the source has waves, and that no record of it is known. recordsRead then tells a record that
	// does not exist from one that has not been read yet.
	noRecord, recordsRead bool
	// isStable and isTrial say which of the gate's two contents the source has now. It may have neither.
	isStable, isTrial bool
	// stableShares maps each share of the source to a share that gives out the stable content.
	stableShares map[*source.Share]*source.Share
}

// Gates has the gates of all stored rotation records. It has no lock of its own.
type Gates struct {
	world    *world.World
	bySource map[object.Key]*AppliedGate
	// withoutRecord is the gate of every source that has waves and no record.
	withoutRecord AppliedGate
}

// newGates returns gates that keep every wave shut until MarkRead is called.
func newGates(w *world.World) *Gates {
	return &Gates{world: w, bySource: map[object.Key]*AppliedGate{}, withoutRecord: AppliedGate{noRecord: true}}
}

// MarkRead notes that every stored record has its gate, so that a source without a gate has no record.
func (g *Gates) MarkRead() { g.withoutRecord.recordsRead = true }

// Set puts a source's gate in place, or removes it if gate is nil.
func (g *Gates) Set(key object.Key, gate *Gate) {
	if gate == nil {
		delete(g.bySource, key)
		return
	}
	applied, rules := &AppliedGate{Gate: *gate}, g.world.Rules
	if src := g.world.Sources.ByKey[key]; src != nil && src.Invalid == "" {
		applied.isStable = src.Matches(rules, gate.Stable)
		applied.isTrial = src.Matches(rules, gate.Trial)
		if !applied.isStable && gate.Content != nil {
			applied.stableShares = src.EarlierShares(rules, *gate.Content, gate.Stable.Shapes)
		}
	}
	g.bySource[key] = applied
}

// Reapply compares a source's gate with the source again. It must be called whenever the world gets a new version of
// the source, before anything is planned.
func (g *Gates) Reapply(key object.Key) {
	if applied := g.bySource[key]; applied != nil {
		g.Set(key, &applied.Gate)
	}
}

// Of returns the gate of a source, or nil if the source does not go in waves.
func (g *Gates) Of(src *source.Source) *AppliedGate {
	if !g.GoesInWaves(src.Key) {
		return nil
	}
	return cmp.Or(g.bySource[src.Key], &g.withoutRecord)
}

// GoesInWaves says whether a source has waves, or still has the record of having had them.
func (g *Gates) GoesInWaves(key object.Key) bool {
	if key.Namespace != g.world.Rules.Garden {
		return false
	}
	src := g.world.Sources.ByKey[key]
	return (src != nil && src.Waves != nil) || g.bySource[key] != nil
}

// SourcesInWaves returns the keys for which GoesInWaves holds. Some may be of sources that have gone.
func (g *Gates) SourcesInWaves() []object.Key {
	keys := sets.KeySet(g.bySource)
	for key := range g.world.Sources.SourcesIn(g.world.Rules.Garden) {
		if g.GoesInWaves(key) {
			keys.Insert(key)
		}
	}
	return keys.UnsortedList()
}
