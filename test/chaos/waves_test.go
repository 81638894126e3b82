package chaos

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// This file judges promise 10 for the fleet. Waves are counted from 1.

// never stands for a time that is not known.
var never time.Time

// trials is what the model knows of the way of each value through the fleet.
type trials struct {
	// open has the last wave that each value has been seen to be allowed into, and promoted the last that the run has opened for it.
	open, promoted map[string]int
	// promoting has the wave that a command is opening at this moment, by source.
	promoting map[place]int
	// arrived has when a namespace first had a value. That is never if the run has put it there.
	arrived map[arrival]time.Time
	// haltedIn has the last wave in which a Delivery has said that a workload exited on a value that crashes it.
	haltedIn map[string]int
	// disturbed has the workloads whose crash may be hidden from the controller in this round, or that may have been unwell before.
	disturbed sets.Set[place]
}

func newTrials() trials {
	return trials{open: map[string]int{}, promoted: map[string]int{}, promoting: map[place]int{}, arrived: map[arrival]time.Time{}, haltedIn: map[string]int{}}
}

// arrival is a value in a namespace.
type arrival struct {
	home  place
	value string
}

// mainValue returns what tells one version of a fleet's source from another.
func (i *item) mainValue() string {
	if i == nil {
		return ""
	}
	return core(cmp.Or(i.data["token"], i.data["username"]))
}

func waveOf(at place) int { return slices.Index(fleet, tenantOf(at.namespace)) + 1 }

// followTrial takes in any write to a fleet's source or to one of its copies.
func (h *history) followTrial(before, after *item, byRun bool) {
	switch {
	case after == nil:
	case slices.Contains(fleetSources, after.place):
		value := after.mainValue()
		// The first content replaces none, so no wave is kept from it.
		if before == nil {
			h.open[value] = len(fleet)
		}
		h.promoted[value] = max(h.promoted[value], h.promoting[after.place])
	case after.isCopy() && slices.Contains(fleetSources, after.origin()):
		if _, known := h.arrived[arrival{after.home(), after.mainValue()}]; !known && byRun {
			h.arrived[arrival{after.home(), after.mainValue()}] = never
		} else if !known {
			h.arrived[arrival{after.home(), after.mainValue()}] = after.changedAt()
		}
	}
}

func (i *item) changedAt() time.Time {
	at, _ := time.Parse(time.RFC3339, i.says(v1alpha1.AnnotationChangedAt)) // What is no time counts as not known.
	return at
}

// noteUnwell finds the fragile workloads that are without a pod while their copy has a value that may be the stable one.
func (h *history) noteUnwell() {
	for _, at := range fragile {
		copied := h.items[riskySource.copyIn(at)]
		if w := h.workloads[at]; w != nil && w.available == 0 && (copied == nil || h.mayBeStable(copied.mainValue())) {
			h.disturbed.Insert(at)
		}
	}
}

func (h *history) mayBeStable(value string) bool { return h.open[value] == len(fleet) }

// noteHalt keeps a failure that the controller has shown that it knows of, and that cannot end by itself.
func (h *history) noteHalt(status v1alpha1.DeliveryStatus) {
	ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady)
	exited := slices.ContainsFunc(status.Pending, func(t v1alpha1.DeliveryTarget) bool {
		return strings.Contains(t.Message, strconv.Quote(fragileName)) && strings.Contains(t.Message, "exited")
	})
	source := h.items[riskySource]
	if ready == nil || ready.Reason != v1alpha1.ReasonHalted || !exited || status.Wave == nil || h.restoring ||
		status.SourceVersion != strconv.FormatInt(source.revision, 10) || !crashes(source.mainValue()) {
		return
	}
	if h.haltedIn[source.mainValue()] == 0 {
		h.judged["halts on a value that crashes"]++
	}
	h.haltedIn[source.mainValue()] = int(status.Wave.Open)
}

// judgeWave judges a write of a copy by the controller, be it an update, a repair or a new copy.
func (h *history) judgeWave(before, after *item) {
	source, value, wave := after.origin(), after.mainValue(), waveOf(after.place)
	if !slices.Contains(fleetSources, source) || wave < 2 || value == before.mainValue() {
		return
	}
	h.judged["values that reached a later wave"]++
	if present := h.items[source].mainValue(); before == nil && value != present {
		h.judged["copies that were made with an earlier value"]++
	}
	if why := h.whyShut(source, value, wave, after.changedAt()); why != "" {
		h.report(ruleWaves, "%v got %s, %s\n%s", after.place, value, why, h.story(source, after.place))
	}
}

// whyShut says why a wave cannot have been opened for a value by some time. It is empty if it can, and the model then remembers that.
func (h *history) whyShut(source place, value string, wave int, by time.Time) string {
	if !slices.Contains(fleetSources, source) {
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

// whyUnproved says what a wave lacks as evidence for a value.
func (h *history) whyUnproved(source place, value string, wave int, by time.Time) string {
	if source == appSource {
		return "though its soak is manual"
	}
	if h.haltedIn[value] == wave {
		return "which has failed"
	}
	for _, home := range fleetHomes {
		if waveOf(home) != wave || h.mayBePassedOver(home) {
			continue
		}
		since, has := h.arrived[arrival{home, value}]
		switch {
		case !has:
			return fmt.Sprintf("and before %v", home)
		case !by.IsZero() && by.Sub(since) < soaks[source]:
			return fmt.Sprintf("and only %v after %v", by.Sub(since), home)
		}
		for _, at := range fragile {
			if at.home() == home && crashes(value) && !h.disturbed.Has(at) {
				return fmt.Sprintf("though it crashes %v", at)
			}
		}
	}
	return ""
}

// mayBePassedOver says whether a namespace of the fleet has been held, refused its copies or cut loose in this round.
func (h *history) mayBePassedOver(home place) bool {
	return slices.ContainsFunc(h.trees, func(t *tree) bool {
		tenant := t.tenants[tenantOf(home.namespace)]
		return tenant == nil || paused(tenant.ObjectMeta) || len(tenant.Spec.Roles) == 0 || (home.cluster == member && t.member == nil)
	})
}

// rotationsHaveEnded holds that a good value always arrives.
func (s *survey) rotationsHaveEnded() {
	for _, source := range fleetSources {
		status := s.deliveries[source]
		s.expect(status.Wave != nil && status.Wave.Open == status.Wave.Total, "%v has not opened all its waves: %v", source, status.Conditions)
	}
}
