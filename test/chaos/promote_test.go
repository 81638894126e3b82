package chaos

import (
	"strconv"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// sourcesAwaitingPromotion returns the sources whose next wave will not open by itself, or not soon.
func (r *run) sourcesAwaitingPromotion() (sources []objectRef) {
	r.monitor.withHistory(func(h *history) {
		for _, ref := range sortedRefs(h.deliveries) {
			status := h.deliveries[ref]
			if status.Wave == nil || status.Wave.Open == status.Wave.Total {
				continue
			}
			// Once the value is good, all failures in the fleet end. A halted rotation with a soak must then go on by
			// itself, so it is not promoted.
			reason := readyReason(status.Conditions)
			halted := reason == v1alpha1.ReasonHalted && soaks[ref] == 0
			if halted || reason == v1alpha1.ReasonAwaitingPromotion || reason == v1alpha1.ReasonRemovalHeld {
				sources = append(sources, ref)
			}
		}
	})
	return sources
}

func (r *run) promoteAny() {
	r.promote(pick(r, append(r.sourcesAwaitingPromotion(), appSource, appSource, riskySource)...))
}

// promote opens one more wave. It tells the history first, since the controller may act before the command has exited.
func (r *run) promote(source objectRef) {
	var wave, before int
	var value string
	r.monitor.catchUp()
	r.monitor.withHistory(func(h *history) {
		if status := h.deliveries[source].Wave; status != nil && status.Open < status.Total {
			wave, value = int(status.Open)+1, h.latest[source].mainValue()
			before = h.promoted[value]
			// Vault may give the source another value before the command has read it.
			h.promoting[source] = wave
			h.promoted[value] = max(before, wave)
		}
	})
	if wave == 0 {
		return
	}
	done := r.command("promote", source.kind+"/"+source.name, "--wave="+strconv.Itoa(wave), "--yes").ExitCode == 0
	r.monitor.catchUp()
	r.monitor.withHistory(func(h *history) {
		delete(h.promoting, source)
		if !done {
			h.promoted[value] = before
		}
	})
	if done {
		r.logStep("promote %v to wave %d", source, wave)
	}
}

// helpRotations does what only people or time would do, so that the clusters can settle. It promotes the waves that
// wait, and ends the pause between two restarts. It also checks the leases and one answer of `wait --unused`.
func (r *run) helpRotations() {
	for _, source := range r.sourcesAwaitingPromotion() {
		r.promote(source)
	}
	r.backdateRestarts(labelledWorkloads...)
	r.judgeLeases()
	r.reseed()
	r.judgeWaitUnused(pick(r, sourcesWithWaves...))
}
