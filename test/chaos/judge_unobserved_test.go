package chaos

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file checks that the leader reports a kind that it cannot list or watch. "Green" is a Ready condition that is
// true, or a gauge of unobserved seconds that is zero.

const (
	// notReadyWithin is how long a status may stay Ready after the leader has lost a kind, or the member.
	notReadyWithin = 50 * time.Second
	// timeToReport is the part of notReadyWithin that is left once a kind counts as unobserved. A new leader, or one
	// that another fault kept from writing, gets this long before it is judged.
	timeToReport = 20 * time.Second

	unobservedGauge = "allotment_unobserved_seconds"
)

// copiedKinds are spelled as in the name of a Delivery.
var copiedKinds = []string{"configmap", "secret", "widget"}

// judgeUnobservedKinds checks that nothing is green for a kind that the leader has long been refused. It says whether
// there was such a kind. It reads the log of the leader's proxy, so it works for any cause and does not rely on the
// controller's own word.
func (r *run) judgeUnobservedKinds() (judged bool) {
	if time.Since(r.lastFaultChange) < timeToReport {
		return false
	}
	leader := r.leader()
	if r.timeAsLeader(leader) < timeToReport {
		return false
	}
	for _, kind := range copiedKinds {
		refused := leader.refusedFor(kind + "s")
		if refused <= notReadyWithin {
			continue
		}
		green := slices.Concat(r.greenGauge(leader, kind), r.greenStatuses(kind))
		// The leader may have got its watch back while we looked.
		if leader.refusedFor(kind+"s") < refused {
			continue
		}
		judged = true
		r.monitor.count("looks at a leader that is refused a kind")
		if len(green) > 0 {
			r.monitor.report(ruleGreenMeansSeen, "%s has been unable to see %ss for %v, yet\n  %s",
				leader.name, kind, refused.Round(time.Second), strings.Join(green, "\n  "))
		}
	}
	return judged
}

// awaitUnobservedJudged waits until judgeUnobservedKinds has applied its rule several times. A single look would miss a
// status that keeps turning back to Ready.
func (r *run) awaitUnobservedJudged(resource string) {
	const looks, pause = 10, 200 * time.Millisecond
	deadline := time.Now().Add(notReadyWithin + settleTimeout)
	for n := 0; n < looks && !r.failed(); time.Sleep(pause) {
		r.reviveReplicas()
		if r.judgeUnobservedKinds() {
			n++
		} else if time.Now().After(deadline) {
			r.monitor.report(ruleGreenMeansSeen, "no replica stays leader and asks for %s, so none can report that they are hidden", resource)
		}
	}
}

// refusedFor returns how long every list and watch of a resource has been refused.
func (p *replica) refusedFor(resource string) (refused time.Duration) {
	if p.proxy.InFlight(harness.Match{Verb: "watch", Resource: resource}) > 0 {
		return 0
	}
	for _, request := range slices.Backward(p.proxy.Requests(harness.Match{Resource: resource})) {
		switch {
		case request.Verb != "list" && request.Verb != "watch":
		case request.Status == http.StatusOK:
			return refused
		case request.Status >= http.StatusBadRequest:
			refused = time.Since(request.Time)
		}
	}
	return refused
}

// timeAsLeader returns how long the replica's present process has been the only one to write the Lease.
func (r *run) timeAsLeader(leader *replica) time.Duration {
	since := leader.started
	for _, p := range r.replicas {
		if writes := p.leaseWrites(); p != leader && len(writes) > 0 && writes[len(writes)-1].Time.After(since) {
			since = writes[len(writes)-1].Time
		}
	}
	for _, write := range leader.leaseWrites() {
		if write.Time.After(since) {
			return time.Since(write.Time)
		}
	}
	return 0
}

func (r *run) greenGauge(leader *replica, kind string) []string {
	metrics, err := controlplane.Scrape(r.Context(), http.DefaultClient, "http://"+leader.metrics+"/metrics")
	if err != nil {
		return []string{fmt.Sprintf("its metrics cannot be read: %v", err)}
	}
	// A custom resource may be named with its group.
	label := "resource=" + kind + "s"
	if metrics.Sum(unobservedGauge, label)+metrics.Sum(unobservedGauge, label+"."+widgetGroup) == 0 {
		return []string{unobservedGauge + " is zero or missing"}
	}
	return nil
}

// greenStatuses lists the Ready Deliveries of a kind, and every Ready Tenant. No Tenant may be Ready, since a source
// that the leader cannot see might be meant for all of them.
func (r *run) greenStatuses(kind string) (green []string) {
	r.monitor.catchUp()
	r.monitor.withHistory(func(h *history) {
		for _, ref := range sortedRefs(h.deliveries) {
			if ref.kind == kind && meta.IsStatusConditionTrue(h.deliveries[ref].Conditions, v1alpha1.ConditionReady) {
				green = append(green, fmt.Sprintf("the Delivery of %v is Ready", ref))
			}
		}
		for _, name := range slices.Sorted(maps.Keys(h.now.tenants)) {
			if meta.IsStatusConditionTrue(h.now.tenants[name].Status.Conditions, v1alpha1.ConditionReady) {
				green = append(green, fmt.Sprintf("Tenant %s is Ready", name))
			}
		}
	})
	return green
}
