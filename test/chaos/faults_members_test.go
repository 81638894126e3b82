package chaos

import (
	"fmt"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// forgetMember removes the member, runs `allotment leave --forget`, and adds the member again. While it is away, its
// copies miss a rotation.
func (r *run) forgetMember() (string, func()) {
	r.removeMember()
	r.rotate(noWavesSource)
	r.judgeWaitUnusedUntil(noWavesSource, time.Now().Add(restartDelay))
	r.command("leave", string(member), "--forget", "--yes").OK()
	r.logStep("forget the member")
	// Now that the member is forgotten, `wait --unused` looks only at the hub. No pod reads this source there, so the
	// command must pass.
	for began := time.Now(); !r.failed(); time.Sleep(waitUnusedInterval) {
		answer := r.waitUnused(noWavesSource)
		if answer.ExitCode == 0 {
			break
		}
		if time.Since(began) > stepTimeout {
			r.monitor.report(ruleConverges, "the member is forgotten, yet the command says:\n%s%s", answer.Stdout, answer.Stderr)
		}
	}
	r.ensureMember()
	r.expectWithin(stepTimeout, ruleConverges, "the member has joined again", func(h *history) error {
		if !meta.IsStatusConditionTrue(h.now.member.Status.Conditions, v1alpha1.ConditionReady) {
			return fmt.Errorf("it says %v", h.now.member.Status.Conditions)
		}
		return nil
	})
	// Settling clears the history. Otherwise the member's absence would excuse the controller for the whole round.
	r.settle()
	return "it has joined again", nil
}

// cutMemberOff has the member refuse every request, or accept it and never answer.
func (r *run) cutMemberOff() (string, func()) {
	if r.oneIn(2) {
		return "silent", r.toMember.Stall(harness.Match{}).Lift
	}
	return "dead", r.killMember().Lift
}

func (r *run) killMember() *harness.Fault {
	defer r.toMember.Cut(harness.Match{})
	return r.toMember.Fail(harness.Match{}, http.StatusBadGateway)
}

func (r *run) disturbMember() (string, func()) {
	if r.oneIn(2) {
		return "replies are lost", r.toMember.LoseReplies(harness.Match{Verb: harness.Write}).Lift
	}
	match := harness.Match{Verb: "watch", Resource: pick(r, "namespaces", "secrets", "resourcequotas", "deployments", "statefulsets")}
	return "the watch on " + match.Resource + " stalls", r.toMember.Stall(match).Lift
}

func (r *run) restartMember() (string, func()) {
	began := r.crashAPIServer(member)
	return fmt.Sprintf("away for %v", roundedSince(began)), nil
}

// loseMember keeps the member dead until nothing that depends on it is Ready.
func (r *run) loseMember() (string, func()) {
	began := time.Now()
	death := r.killMember()
	r.expectWithin(notReadyWithin, ruleGreenMeansSeen, "the member is dead", func(h *history) error {
		for what, conditions := range map[string][]metav1.Condition{
			"the MemberCluster":        h.now.member.Status.Conditions,
			"a Tenant that selects it": h.now.tenants[secondWave].Status.Conditions,
			"a Delivery that needs it": h.deliveries[appSource].Conditions,
		} {
			if meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionReady) {
				return fmt.Errorf("%s is Ready", what)
			}
		}
		return nil
	})
	r.monitor.count("looks at a dead member")
	return fmt.Sprintf("red after %v", roundedSince(began)), death.Lift
}
