package chaos

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// The random changes include each step of this incident, but seldom in this order and with time for each step to take
// effect.

// stepTimeout is a generous limit for what an undisturbed controller does in a few seconds.
const stepTimeout = 30 * time.Second

// mishandleIncident rotates to a value that crashes the canary after a delay. It then makes the mistakes that people
// make while a rotation is halted. The value stays on trial, for the round's changes and faults to work on.
func (r *run) mishandleIncident() (string, func()) {
	began := time.Now()
	var stable string
	r.monitor.withHistory(func(h *history) { stable = h.latest[riskySource].mainValue() })
	r.backdateRestarts(canary, sturdyWorkload)
	r.rotateRiskySource(crashLate)
	r.editHeldCopy()
	r.expectWithin(stepTimeout, ruleWaves, "the canary crashes", func(h *history) error {
		if h.haltedIn[h.latest[riskySource].mainValue()] != 1 {
			return fmt.Errorf("the rotation has not halted on its exit: %v", h.deliveries[riskySource].Conditions)
		}
		return nil
	})

	r.excuseWorkloads(canary)
	r.AwaitTrue("the canary to be stopped", func() bool { return r.setCanary(true, 0) })
	stopped := time.Now()
	deleted, patched := fleetNamespaces[1], fleetNamespaces[2]
	r.AwaitTrue("a copy to be deleted", func() bool { return r.deleteCopy(riskySource, deleted) })
	r.AwaitTrue("a copy to be patched", func() bool { return r.failed() || r.patchCopy(riskySource, patched) })
	r.expectWithin(stepTimeout, ruleWaves, "copies in a closed wave were tampered with", func(h *history) error {
		for _, nsRef := range []objectRef{deleted, patched} {
			if h.latest[riskySource.copyIn(nsRef)].mainValue() != stable {
				return fmt.Errorf("%v lacks the stable value", nsRef)
			}
		}
		return nil
	})
	// A controller that has forgotten the failure would open the next wave after one soak, so the run waits longer than
	// that.
	r.judgeWaitUnusedUntil(noWavesSource, stopped.Add(soaks[riskySource]+2*time.Second))
	r.healTenant(lastWave)
	r.monitor.count("incidents")
	return fmt.Sprintf("the canary is stopped after %v", roundedSince(began)), nil
}

// editHeldCopy pauses a tenant, rotates noWavesSource, and gives the tenant's copy the new value by hand. The copy
// then looks current while a pod still has the old value, which `wait --unused` must notice.
func (r *run) editHeldCopy() {
	nsRef := fleetNamespaces[len(fleetNamespaces)-1]
	pod := readerPod(nsRef.namespace, noWavesSource.name)
	pod.Spec.TerminationGracePeriodSeconds = new(int64(1))
	switchBack := r.useCluster(nsRef.cluster)
	r.create(pod, "")
	switchBack()
	t := harness.Tenant(lastWave)
	r.AwaitTrue("a pod to run in a paused tenant", func() bool {
		r.edit(t, func() string { return annotate(t, v1alpha1.AnnotationPaused+"=true") })
		_, runs := r.secretsByPod()[objectRef{nsRef.cluster, "pod", nsRef.namespace, readerName}]
		return runs && slices.ContainsFunc(t.Status.Conditions, func(c metav1.Condition) bool { return c.Reason == v1alpha1.ReasonPaused })
	})
	r.rotate(noWavesSource)
	r.AwaitTrue("a held copy to be patched", func() bool { return r.patchCopy(noWavesSource, nsRef) })
}
