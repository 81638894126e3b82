package chaos

import (
	"context"
	"syscall"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/test/harness"
)

func (r *run) killLeader() (string, func()) {
	leader := r.leader()
	leader.process.Kill()
	return leader.name + r.maybeShortenLease(), nil
}

func (r *run) freezeLeader() (string, func()) {
	leader := r.leader()
	process := leader.process
	process.Signal(syscall.SIGSTOP)
	return leader.name + r.maybeShortenLease(), func() { process.Signal(syscall.SIGCONT) }
}

// overlapLeaders keeps the leader from learning that it has lost its Lease. It works on beside the next leader until
// its own renew deadline. Its writes of quotas are delayed, so they arrive after the new leader has planned its own.
func (r *run) overlapLeaders() (string, func()) {
	old := r.leader()
	stalled := old.proxy.Stall(harness.Match{Resource: "leases"})
	slow := old.proxy.Delay(harness.Match{Verb: harness.Write, Resource: "resourcequotas"}, 300*time.Millisecond)
	r.patchLease(`{"spec":{"holderIdentity":""}}`)
	// Another fault may keep the standby from taking over, so this gives up in time.
	err := wait.PollUntilContextTimeout(r.Context(), 50*time.Millisecond, 6*time.Second, true, func(context.Context) (bool, error) { return r.leader() != old, nil })
	if err == nil {
		r.monitor.count("overlaps of leaders")
		for range 12 {
			r.changeShare()
			time.Sleep(time.Duration(r.rng.ExpFloat64() * float64(5*meanPause)))
		}
	}
	return old.name, func() { stalled.Lift(); slow.Lift() }
}

// maybeShortenLease cuts the Lease to a second, seven times out of eight. Otherwise much of the round would pass with
// no leader, and a frozen leader would seldom wake up to find another at work.
func (r *run) maybeShortenLease() string {
	if r.oneIn(8) {
		return ""
	}
	r.patchLease(`{"spec":{"leaseDurationSeconds":1}}`)
	return ", with its Lease cut to 1 s"
}

func (r *run) patchLease(patch string) {
	lease := &coordinationv1.Lease{}
	lease.Namespace, lease.Name = harness.GardenNamespace, "allotment"
	r.Await("the Lease to be changed", func() error {
		return r.Client.Patch(r.Context(), lease, client.RawPatch(types.MergePatchType, []byte(patch)))
	})
}
