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

const (
	// redWithin is how long the leader may be unable to see a kind while anything says that all is well.
	redWithin = 50 * time.Second
	// timeToReport is the part of redWithin that is left once a kind counts as unobserved. A leader
	// that is new, or that another fault kept from writing, gets as long before it is judged.
	timeToReport = 20 * time.Second

	unobservedGauge = "allotment_unobserved_seconds"
)

// copiedKinds are spelled as in the name of a Delivery.
var copiedKinds = []string{"configmap", "secret", "widget"}

// judgeSight applies "green means seen" to each kind that the leader has long been
// unable to see, and says whether there was one. It goes by what the leader's
// proxy has recorded, so the cause does not matter and the controller is not asked.
func (r *run) judgeSight() (judged bool) {
	if time.Since(r.disturbed) < timeToReport {
		return false
	}
	leader := r.leader()
	if r.timeInOffice(leader) < timeToReport {
		return false
	}
	for _, kind := range copiedKinds {
		blind := leader.blindFor(kind + "s")
		if blind <= redWithin {
			continue
		}
		green := slices.Concat(r.greenGauge(leader, kind), r.greenStatuses(kind))
		// The leader may have regained its sight while we looked.
		if leader.blindFor(kind+"s") < blind {
			continue
		}
		judged = true
		r.witness.count("looks at a blind leader")
		if len(green) > 0 {
			r.witness.report(ruleGreenMeansSeen, "%s has been unable to see %ss for %v, yet\n  %s",
				leader.name, kind, blind.Round(time.Second), strings.Join(green, "\n  "))
		}
	}
	return judged
}

// awaitSightJudged lets a blindness last until the rule has been applied to it for a
// while. One look would miss a status that keeps turning back to green.
func (r *run) awaitSightJudged(resource string) {
	const looks, pause = 10, 200 * time.Millisecond
	deadline := time.Now().Add(redWithin + convergeWithin)
	for n := 0; n < looks && !r.failed(); time.Sleep(pause) {
		r.reviveReplicas()
		if r.judgeSight() {
			n++
		} else if time.Now().After(deadline) {
			r.witness.report(ruleGreenMeansSeen, "no replica stays leader and asks for %s, so none can report that they are hidden", resource)
		}
	}
}

// blindFor returns the time since the first of the lists and watches that have all been refused.
func (p *replica) blindFor(resource string) (blind time.Duration) {
	if p.proxy.InFlight(harness.Match{Verb: "watch", Resource: resource}) > 0 {
		return 0
	}
	for _, request := range slices.Backward(p.proxy.Requests(harness.Match{Resource: resource})) {
		switch {
		case request.Verb != "list" && request.Verb != "watch":
		case request.Status == http.StatusOK:
			return blind
		case request.Status >= http.StatusBadRequest:
			blind = time.Since(request.Time)
		}
	}
	return blind
}

// timeInOffice returns for how long the replica's present process has been the only one to write the Lease.
func (r *run) timeInOffice(leader *replica) time.Duration {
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

// greenStatuses counts every Tenant, since a source that the leader cannot see might be required of all.
func (r *run) greenStatuses(kind string) (green []string) {
	r.witness.catchUp()
	r.witness.with(func(h *history) {
		for _, at := range slices.SortedFunc(maps.Keys(h.deliveries), place.compare) {
			if at.kind == kind && meta.IsStatusConditionTrue(h.deliveries[at].Conditions, v1alpha1.ConditionReady) {
				green = append(green, fmt.Sprintf("the Delivery of %v is Ready", at))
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
