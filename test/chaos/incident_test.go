package chaos

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// The random changes do all that this file does, but seldom in this order and with time for each step to take effect.

// stepWithin bounds what a controller does in a few seconds while nothing troubles it.
const stepWithin = 30 * time.Second

// mishandleIncident tries a value that crashes late, and then does what people do while a rotation is halted. The
// value stays on trial for the round's changes and faults to work on.
func (r *run) mishandleIncident() (string, func()) {
	began, stable := time.Now(), ""
	r.witness.with(func(h *history) { stable = h.items[riskySource].mainValue() })
	r.letAMinutePass(canary, sturdy)
	r.tryValue(crashLate)
	r.editHeldCopy()
	r.within(stepWithin, ruleWaves, "the canary crashes", func(h *history) error {
		if h.haltedIn[h.items[riskySource].mainValue()] != 1 {
			return fmt.Errorf("the rotation has not halted on its exit: %v", h.deliveries[riskySource].Conditions)
		}
		return nil
	})

	r.disturb(canary)
	r.AwaitTrue("the canary to be stopped", func() bool { return r.setCanary(true, 0) })
	stopped, deleted, patched := time.Now(), fleetHomes[1], fleetHomes[2]
	r.AwaitTrue("a copy to be deleted", func() bool { return r.deleteCopy(riskySource, deleted) })
	r.AwaitTrue("a copy to be patched", func() bool { return r.failed() || r.patchCopy(riskySource, patched) })
	r.within(stepWithin, ruleWaves, "copies in a shut wave were tampered with", func(h *history) error {
		for _, home := range []place{deleted, patched} {
			if h.items[riskySource.copyIn(home)].mainValue() != stable {
				return fmt.Errorf("%v lacks the stable value", home)
			}
		}
		return nil
	})
	// A controller that has forgotten the failure needs one soak to open the next wave.
	r.keepAsking(beaconSource, stopped.Add(soaks[riskySource]+2*time.Second))
	r.healTenant(lastWave)
	r.witness.count("incidents")
	return fmt.Sprintf("the canary is stopped after %v", time.Since(began).Round(100*time.Millisecond)), nil
}

// editHeldCopy leaves a pod with an old value of beaconSource, beside a copy that has the new one and that the controller has not written.
func (r *run) editHeldCopy() {
	home := fleetHomes[len(fleetHomes)-1]
	template := standin.Template(readerName, beaconSource.name)
	template.Spec.TerminationGracePeriodSeconds = new(int64(1))
	leave := r.enter(home.cluster)
	r.create(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: home.namespace, Name: readerName, Labels: template.Labels}, Spec: template.Spec}, "")
	leave()
	t := harness.Tenant(lastWave)
	r.AwaitTrue("a pod to run in a paused tenant", func() bool {
		r.edit(t, func() string { return annotate(t, v1alpha1.AnnotationPaused+"=true") })
		_, runs := r.processes()[place{home.cluster, "pod", home.namespace, readerName}]
		return runs && slices.ContainsFunc(t.Status.Conditions, func(c metav1.Condition) bool { return c.Reason == v1alpha1.ReasonPaused })
	})
	r.rotate(beaconSource)
	r.AwaitTrue("a held copy to be patched", func() bool { return r.patchCopy(beaconSource, home) })
}

// forgetMember has the member leave, be forgotten and join again. While it is away, its copies miss a rotation.
func (r *run) forgetMember() (string, func()) {
	r.leave()
	r.rotate(beaconSource)
	r.keepAsking(beaconSource, time.Now().Add(restartDelay))
	r.command("leave", string(member), "--forget", "--yes").OK()
	r.note("forget the member")
	// The run has vouched for the member, so the answer is now about the hub alone, where no pod reads this source.
	for began := time.Now(); !r.failed(); time.Sleep(askEvery) {
		answer := r.askUnjudged(beaconSource)
		if answer.ExitCode == 0 {
			break
		} else if time.Since(began) > stepWithin {
			r.witness.report(ruleConverges, "the member is forgotten, yet the command says:\n%s%s", answer.Stdout, answer.Stderr)
		}
	}
	r.rejoin()
	r.within(stepWithin, ruleConverges, "the member has joined again", func(h *history) error {
		if !meta.IsStatusConditionTrue(h.now.member.Status.Conditions, v1alpha1.ConditionReady) {
			return fmt.Errorf("it says %v", h.now.member.Status.Conditions)
		}
		return nil
	})
	// Otherwise the model would excuse for the whole round what a member misses while it is away.
	r.settle()
	return "it has joined again", nil
}
