package chaos

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// This file judges promise 10 for the fleet. Waves are counted from 1.

// unknownTime is a time that the model does not know.
var unknownTime time.Time

// waveProgress is what the model knows of how far each value has got through the fleet's waves.
type waveProgress struct {
	// open has the last wave that the model has found open for each value.
	open map[string]int
	// promoted has the last wave that the run has opened for each value with `allotment promote`.
	promoted map[string]int
	// promoting has the wave that a command is opening at this moment, by source.
	promoting map[objectRef]int
	// arrived has when a namespace first had a value. That is unknownTime if the run put the value there.
	arrived map[arrival]time.Time
	// haltedIn has the last wave in which a Delivery has said that a workload exited on a value that crashes it.
	haltedIn map[string]int
	// excused has the workloads that prove nothing in this round: their crash may be hidden from the controller, or
	// they may have been unwell before the rotation.
	excused sets.Set[objectRef]
}

func newWaveProgress() waveProgress {
	return waveProgress{open: map[string]int{}, promoted: map[string]int{}, promoting: map[objectRef]int{}, arrived: map[arrival]time.Time{}, haltedIn: map[string]int{}}
}

// arrival is a value in a namespace.
type arrival struct {
	nsRef objectRef
	value string
}

// mainValue returns the one value that tells the versions of a fleet's source apart, and those of its copies.
func (v *objectVersion) mainValue() string {
	if v == nil {
		return ""
	}
	return commonPart(cmp.Or(v.data["token"], v.data["username"]))
}

// waveOf returns the wave of an object's namespace, or 0 outside the fleet.
func waveOf(ref objectRef) int { return slices.Index(fleet, tenantOf(ref.namespace)) + 1 }

// noteWaveProgress notes a write to a source with waves, or to one of its copies. It ignores any other object.
func (h *history) noteWaveProgress(before, after *objectVersion, byRun bool) {
	switch {
	case after == nil:
	case slices.Contains(sourcesWithWaves, after.objectRef):
		value := after.mainValue()
		// A source's first content replaces nothing, so all waves are open for it.
		if before == nil {
			h.open[value] = len(fleet)
		}
		h.promoted[value] = max(h.promoted[value], h.promoting[after.objectRef])
	case after.isCopy() && slices.Contains(sourcesWithWaves, after.sourceRef()):
		key := arrival{after.namespaceRef(), after.mainValue()}
		if _, known := h.arrived[key]; known {
			return
		}
		h.arrived[key] = after.changedAt()
		if byRun {
			h.arrived[key] = unknownTime
		}
	}
}

func (v *objectVersion) changedAt() time.Time {
	changed, _ := time.Parse(time.RFC3339, v.annotation(v1alpha1.AnnotationChangedAt)) // An invalid time gives unknownTime.
	return changed
}

// excuseUnwellWorkloads excuses each fragile workload that has no available pod while its copy is missing or may have
// the stable value. The value on trial is then not what made it unwell.
func (h *history) excuseUnwellWorkloads() {
	for _, ref := range fragileWorkloads {
		copied := h.latest[riskySource.copyIn(ref)]
		if w := h.workloads[ref]; w != nil && w.available == 0 && (copied == nil || h.mayBeStable(copied.mainValue())) {
			h.excused.Insert(ref)
		}
	}
}

func (h *history) mayBeStable(value string) bool { return h.open[value] == len(fleet) }

// noteHalt remembers that a Delivery has halted because a workload exited on a crashing value. The controller has thus
// shown that it knows of a failure that cannot end by itself.
func (h *history) noteHalt(status v1alpha1.DeliveryStatus) {
	exited := slices.ContainsFunc(status.Pending, func(t v1alpha1.DeliveryTarget) bool {
		return strings.Contains(t.Message, strconv.Quote(fragileName)) && strings.Contains(t.Message, "exited")
	})
	haltedOnExit := readyReason(status.Conditions) == v1alpha1.ReasonHalted && exited && status.Wave != nil
	if !haltedOnExit || h.restoring {
		return
	}
	source := h.latest[riskySource]
	describesPresentValue := status.SourceVersion == strconv.FormatInt(source.revision, 10)
	if !describesPresentValue || !crashes(source.mainValue()) {
		return
	}
	if h.haltedIn[source.mainValue()] == 0 {
		h.judged["halts on a value that crashes"]++
	}
	h.haltedIn[source.mainValue()] = int(status.Wave.Open)
}

// judgeWave judges a write of a copy by the controller, be it an update, a repair or a new copy.
func (h *history) judgeWave(before, after *objectVersion) {
	source, value, wave := after.sourceRef(), after.mainValue(), waveOf(after.objectRef)
	if !slices.Contains(sourcesWithWaves, source) || wave < 2 || value == before.mainValue() {
		return
	}
	h.judged["values that reached a later wave"]++
	if present := h.latest[source].mainValue(); before == nil && value != present {
		h.judged["copies that were made with an earlier value"]++
	}
	if why := h.whyClosed(source, value, wave, after.changedAt()); why != "" {
		h.report(ruleWaves, "%v got %s, %s\n%s", after.objectRef, value, why, h.timeline(source, after.objectRef))
	}
}

// whyClosed says why a wave cannot have been open for a value by some time. If it can have been, whyClosed returns ""
// and remembers the wave as open.
func (h *history) whyClosed(source objectRef, value string, wave int, by time.Time) string {
	if !slices.Contains(sourcesWithWaves, source) {
		return ""
	}
	for proving := max(h.open[value], h.promoted[value], 1); proving < wave; proving++ {
		if why := h.whyUnproved(source, value, proving, by); why != "" {
			return fmt.Sprintf("with no promotion past wave %d, %s", proving, why)
		}
	}
	h.open[value] = max(h.open[value], wave)
	return ""
}

// whyUnproved says why a wave has not yet proved a value, or returns "" if it may have.
func (h *history) whyUnproved(source objectRef, value string, wave int, by time.Time) string {
	if source == appSource {
		return "though its soak is manual"
	}
	if h.haltedIn[value] == wave {
		return "which has failed"
	}
	for _, nsRef := range fleetNamespaces {
		if waveOf(nsRef) != wave || h.mayBeSkipped(nsRef) {
			continue
		}
		since, has := h.arrived[arrival{nsRef, value}]
		switch {
		case !has:
			return fmt.Sprintf("and before %v", nsRef)
		case !by.IsZero() && by.Sub(since) < soaks[source]:
			return fmt.Sprintf("and only %v after %v", by.Sub(since), nsRef)
		}
		for _, ref := range fragileWorkloads {
			if ref.namespaceRef() == nsRef && crashes(value) && !h.excused.Has(ref) {
				return fmt.Sprintf("though it crashes %v", ref)
			}
		}
	}
	return ""
}

// mayBeSkipped says whether a rotation may have skipped one of the fleet's namespaces in this round: its tenant was
// missing, paused or without roles, or its member had left.
func (h *history) mayBeSkipped(nsRef objectRef) bool {
	return slices.ContainsFunc(h.trees, func(t *tree) bool {
		tenant := t.tenants[tenantOf(nsRef.namespace)]
		memberHasLeft := nsRef.cluster == member && t.member == nil
		return tenant == nil || isPausedOrHasNoRoles(tenant) || memberHasLeft
	})
}

// checkRotationsEnded checks that each source's good value has opened all its waves.
func (s *settledCheck) checkRotationsEnded() {
	for _, source := range sourcesWithWaves {
		status := s.deliveries[source]
		s.expect(status.Wave != nil && status.Wave.Open == status.Wave.Total, "%v has not opened all its waves: %v", source, status.Conditions)
	}
}
