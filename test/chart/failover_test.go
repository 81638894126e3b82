package chart

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// The test checks what makes a takeover fast, and only logs how long it took.
func TestStandbyTakesOver(t *testing.T) {
	t.Parallel()
	in := installed(t, "")
	leader := in.startPod()
	rotated := harness.Source("rotated")
	in.Create(rotated, harness.Source("steady"))
	var tenants []string
	for i := range 20 {
		tenants = append(tenants, fmt.Sprint("t", i))
		in.Create(harness.TenantWith(tenants[i], v1alpha1.TenantSpec{Access: adminAccess}))
	}
	in.AwaitReady(tenants...)

	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		standby := in.startPod()
		in.assertWarmAndIdle(standby, leader, rotated, tenants)
		warm := len(standby.Proxy.Requests(harness.Match{}))

		start := time.Now()
		leader.Controller.Signal(signal)
		state := leader.Controller.Wait()
		in.Rotate(rotated)
		// After SIGKILL the standby has to wait for the Lease to run out.
		in.Allowing(15*time.Second).AwaitCurrent(rotated, tenants...)
		t.Logf("%v: the last copy arrived after %v", signal, time.Since(start).Round(10*time.Millisecond))
		standby.AwaitQuiet()

		if signal == syscall.SIGTERM && (!state.Success() || !releasedLease(leader)) {
			t.Errorf("after SIGTERM the leader must give up the lease and exit with 0; it ended with %v", state)
		}
		writes := standby.writesTo("secrets", "rolebindings", "namespaces", "tenants/status")
		toRotated := writes.Matching(harness.Match{Name: rotated.Name})
		if len(writes) != len(tenants) || len(toRotated) != len(tenants) {
			t.Errorf("%v: want one write for each copy of the rotated source, got:\n%s", signal, writes)
		}
		in.assertNoReload(standby.Proxy.Requests(harness.Match{})[warm:], harness.CopyOf(rotated, tenants[0]))
		leader = standby
	}

	assertLeaseIsWrittenSparingly(leader)
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: systemNamespace, Name: "allotment"}}
	in.Get(lease)
	if *lease.Spec.LeaseDurationSeconds > 15 {
		t.Errorf("the lease lasts %d s, want at most 15", *lease.Spec.LeaseDurationSeconds)
	}
}

// assertWarmAndIdle checks that a ready standby watches the copies, and leaves a rotation to the leader.
func (in installation) assertWarmAndIdle(standby, leader pod, source *corev1.Secret, tenants []string) {
	in.T.Helper()
	for _, resource := range []string{"secrets", "tenants", "namespaces"} {
		in.AwaitTrue("the standby to watch "+resource, func() bool {
			return standby.Proxy.InFlight(harness.Match{Verb: "watch", Resource: resource}) > 0
		})
	}
	in.Rotate(source)
	in.AwaitCurrent(source, tenants...)
	leader.AwaitQuiet()
	standby.AssertNoRequests(harness.Match{Verb: harness.Write})
	if !leader.leads() || standby.leads() {
		in.T.Errorf("leader_election_master_status: the leader leads: %t; the standby leads: %t", leader.leads(), standby.leads())
	}
	// AllotmentNoLeader relies on this.
	if standby.Controller.Metrics()["allotment_copies_wanted"] != nil {
		in.T.Error("the standby reports allotment_copies_wanted")
	}
}

// assertNoReload fails if a request lists the copy, or has a watch send it again.
func (in installation) assertNoReload(requests harness.Requests, copied *corev1.Secret) {
	in.T.Helper()
	in.Get(copied)
	for _, r := range requests.Matching(harness.Match{Resource: "secrets"}) {
		selector, err := labels.Parse(r.Query.Get("labelSelector"))
		in.Must(err)
		fromScratch := r.Verb == "watch" && (r.Query.Get("resourceVersion") == "" || r.Query.Has("sendInitialEvents"))
		// A list of one object only asks for the server's resourceVersion.
		lists := r.Verb == "list" && r.Query.Get("limit") != "1"
		includesCopy := r.Namespace != harness.GardenNamespace && selector.Matches(labels.Set(copied.Labels))
		if (lists || fromScratch) && includesCopy {
			in.T.Errorf("the standby read the copies again: %s %v", r, r.Query)
		}
	}
}

// assertLeaseIsWrittenSparingly checks the time between two renewals. A slow machine only lengthens it, and so cannot fail the
// check.
func assertLeaseIsWrittenSparingly(leader pod) {
	leader.T.Helper()
	var updates harness.Requests
	leader.AwaitTrue("some renewals", func() bool {
		updates = leader.Proxy.Requests(harness.Match{Verb: "update", Resource: "leases"})
		return len(updates) >= 3
	})
	// The first update takes the Lease, and the second follows at once.
	if gap := updates[2].Time.Sub(updates[1].Time); gap < 2*time.Second {
		leader.T.Errorf("the Lease was renewed after %v, want 2 s or more", gap)
	}
}

func releasedLease(p pod) bool {
	updates := p.Proxy.Requests(harness.Match{Verb: "update", Resource: "leases"})
	lease, ok := updates[len(updates)-1].Object().(*coordinationv1.Lease)
	return ok && *lease.Spec.HolderIdentity == ""
}
