package chaos

import (
	"maps"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// waiting returns the sources whose next wave will not open by itself, or not soon.
func (r *run) waiting() (sources []place) {
	r.witness.with(func(h *history) {
		for _, at := range slices.SortedFunc(maps.Keys(h.deliveries), place.compare) {
			status := h.deliveries[at]
			ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady)
			if ready == nil || status.Wave == nil || status.Wave.Open == status.Wave.Total {
				continue
			}
			// With a good value the fleet's failures all end, and a rotation with a soak must then go on by itself.
			halted := ready.Reason == v1alpha1.ReasonHalted && soaks[at] == 0
			if halted || ready.Reason == v1alpha1.ReasonAwaitingPromotion || ready.Reason == v1alpha1.ReasonRemovalHeld {
				sources = append(sources, at)
			}
		}
	})
	return sources
}

func (r *run) promoteAny() {
	r.promote(pick(r, append(r.waiting(), appSource, appSource, riskySource)...))
}

// promote opens one more wave. The promotion is noted first, since the controller may be quicker than the command's end.
func (r *run) promote(source place) {
	var wave, before int
	var value string
	r.witness.catchUp()
	r.witness.with(func(h *history) {
		if status := h.deliveries[source].Wave; status != nil && status.Open < status.Total {
			wave, value = int(status.Open)+1, h.items[source].mainValue()
			before = h.promoted[value]
			// Vault may give the source another value before the command has read it.
			h.promoted[value], h.promoting[source] = max(before, wave), wave
		}
	})
	if wave == 0 {
		return
	}
	done := r.command("promote", source.kind+"/"+source.name, "--wave="+strconv.Itoa(wave), "--yes").ExitCode == 0
	r.witness.catchUp()
	r.witness.with(func(h *history) {
		if delete(h.promoting, source); !done {
			h.promoted[value] = before
		}
	})
	if done {
		r.note("promote %v to wave %d", source, wave)
	}
}

// helpRotations does for a cluster that is to settle what only people or time would do.
func (r *run) helpRotations() {
	for _, source := range r.waiting() {
		r.promote(source)
	}
	r.letAMinutePass(restarting...)
	r.judgeLeases()
	r.roll()
	r.ask(pick(r, fleetSources...))
}
