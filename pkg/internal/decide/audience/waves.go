package audience

import (
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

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
func LastWaveOf(w *world.World, src *source.Source) (last int) {
	for namespace := range Reach(w, src) {
		t := TargetOf(w, w.Hub, namespace).InAnyCluster()
		// Either the tenant's wave is unknown, or the tenant has its namespace only in a member. We assume the last wave.
		if t.Undetermined || t.Type == Ignored {
			return src.Waves.Total()
		}
		if wave := WaveOf(t, src); wave > last && Entitled(w, t, src) {
			last = wave
		}
	}
	return last
}
