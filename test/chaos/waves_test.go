package chaos

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// arrival is a value in a namespace.
type arrival struct {
	home  place
	value string
}

// mainValue returns what tells one version of a fleet's source from another.
func (i *item) mainValue() string { return core(cmp.Or(i.data["token"], i.data["username"])) }

// judgeWave judges a change to the content of one of the fleet's copies.
func (h *history) judgeWave(before, after *item) {
	source, value, wave := after.origin(), after.mainValue(), slices.Index(fleet, tenantOf(after.namespace))
	if source != appSource && source != leaseSource {
		return
	}
	// A value that has been here before is a revert, or has come back with a restore.
	isNew := !h.delivered.Has(arrival{after.home(), value})
	if h.delivered.Insert(arrival{after.home(), value}); before == nil || !isNew || wave < 1 {
		return
	}
	h.judged["values that reached a later wave"]++
	if source == appSource {
		if h.promotions[value] < wave {
			h.report(ruleWaves, "%v got %s after %d promotions\n%s", after.place, value, h.promotions[value], h.story(source, after.place))
		}
		return
	}
	for _, earlier := range restarting {
		tenant := tenantOf(earlier.namespace)
		excused := slices.ContainsFunc(h.trees, func(t *tree) bool {
			return paused(t.tenants[tenant].ObjectMeta) || len(t.tenants[tenant].Spec.Roles) == 0
		})
		if slices.Index(fleet, tenant) < wave && !excused && !h.delivered.Has(arrival{earlier.home(), value}) {
			h.report(ruleWaves, "%v got %s before %v\n%s", after.place, value, earlier.home(), h.story(source, after.place))
		}
	}
}

// waiting returns the sources whose next wave will not open by itself.
func (r *run) waiting() (sources []place) {
	r.witness.with(func(h *history) {
		for _, at := range slices.SortedFunc(maps.Keys(h.deliveries), place.compare) {
			ready := meta.FindStatusCondition(h.deliveries[at].Conditions, v1alpha1.ConditionReady)
			// The fleet's failures all end, and a halted rotation must then go on.
			halted := ready != nil && ready.Reason == v1alpha1.ReasonHalted && at != appSource && at != leaseSource
			if halted || (ready != nil && ready.Reason == v1alpha1.ReasonAwaitingPromotion) {
				sources = append(sources, at)
			}
		}
	})
	return sources
}

func (r *run) promoteAny() { r.promote(pick(r, append(r.waiting(), appSource)...)) }

func (r *run) promote(source place) {
	// The promotion is counted first, since the controller may be quicker than the command's end.
	count := func(int) {}
	if secret := harness.Secret(source.namespace, source.name); source == appSource {
		if !r.read(secret) {
			return
		}
		count = func(n int) { r.witness.with(func(h *history) { h.promotions[secretItem(secret).mainValue()] += n }) }
	}
	count(1)
	if r.command("promote", source.kind+"/"+source.name, "--yes").ExitCode != 0 {
		count(-1)
		return
	}
	r.note("promote %v", source)
}

// helpRotations does for a cluster that is to settle what only people or time would do.
func (r *run) helpRotations() {
	for _, source := range r.waiting() {
		r.promote(source)
	}
	for _, workload := range restarting {
		r.letAMinutePass(workload)
	}
	r.judgeLeases()
	r.roll()
	r.ask(pick(r, appSource, leaseSource))
}
