package chaos

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/watchrights"
)

const (
	changesPerRound = 500
	// meanPause spreads the changes out, so that some meet an idle controller and some a busy one.
	meanPause = 15 * time.Millisecond
	// settleTimeout is counted from the end of a round's last fault.
	settleTimeout = 60 * time.Second
	// quietPeriod is how long the controller must write nothing before the clusters count as settled. It is longer than
	// the prune delay, and than the pause between a Delivery's writes.
	quietPeriod = 2 * time.Second
)

// build is the controller and the chart under test.
type build struct{ binary, chart string }

// run is one seeded run, in rounds. A round makes changes and faults, lifts the
// faults, and waits until the cluster is as the model says and has gone quiet.
type run struct {
	// Cluster gets the run's requests. It is the hub, unless useCluster has switched it.
	*harness.Cluster
	build
	seed     uint64
	clusters map[clusterName]*testCluster
	// env is the environment that points a program at the hub.
	env []string
	// toMember is the proxy through which both replicas reach the member.
	toMember *harness.Proxy
	guarded  map[clusterName]bool
	vault    vault
	monitor  *monitor
	replicas [2]*replica

	// rng is seeded anew for each step. How many numbers a step draws depends on timing, and that must not alter the
	// next step's draws.
	rng         *rand.Rand
	reseeds     uint64
	writeNumber int
	// mutable has the tenants, folders and garden sources that this round may change in any way. The others are only
	// created and rotated, so the model can insist that their copies stay.
	mutable struct{ tenants, folders, sources []string }
	// faultEnabled says whether a fault may happen.
	faultEnabled func(fault) bool
	// faultQueue has the short faults that have not yet had their turn, shuffled.
	faultQueue []fault
	active     []activeFault
	// lastFaultChange is when a fault last began or was lifted.
	lastFaultChange time.Time

	rights *watchrights.Rights
	// denied has a resource once for each active fault that denies its list and watch.
	denied           []string
	longRightsLosses int
	// noiseFaults counts the active faults that have the team make noise. refusedSubtenants has what it has asked for
	// beyond its limit.
	noiseFaults       int
	refusedSubtenants []*v1alpha1.Subtenant

	steps           []string
	changes, faults tally
	settleTimes     []time.Duration
	expiredWatches  int
}

func newRun(t *testing.T, product build, seed uint64) *run {
	t.Helper()
	t.Logf("seed %d", seed)
	r := &run{build: product, seed: seed, guarded: map[clusterName]bool{}, changes: tally{}, faults: tally{}}
	r.vault = startVault(t)
	r.clusters = map[clusterName]*testCluster{hub: newTestCluster(t), member: newTestCluster(t)}
	r.Cluster = r.clusters[hub].Cluster
	r.env = r.Env()
	r.monitor = startMonitor(t, r.Plane.EtcdURL, r.clusters[member].Plane.EtcdURL)
	for _, c := range clusterNames {
		// A wait may fall into an outage, or behind a garbage collector that is catching up after one.
		r.clusters[c].Allow(harness.GarbageCollection)
		r.startNode(c)
	}
	binding := harness.ClusterRoleBinding(controllerUser, "cluster-admin")
	r.Create(binding, harness.Namespace(garden))
	var err error
	r.rights, err = watchrights.New(t.Context(), r.Plane, binding.Name)
	r.Must(err)
	r.admitHub()
	for _, c := range clusterNames {
		r.installGuards(c)
	}
	for i := range r.replicas {
		r.replicas[i] = r.newReplica(fmt.Sprintf("replica %d", i))
	}
	return r
}

// play plays rounds until it has made the given numbers of changes and faults. It stops at the first round with
// violations, and returns them.
func (r *run) play(changes, faults int) []violation {
	r.populate()
	r.settle()
	r.requireOldValuesUnused()
	rounds := divideRoundingUp(changes, changesPerRound)
	for round := 1; round <= rounds && !r.failed(); round++ {
		r.steps = append(r.steps, fmt.Sprintf("--- round %d", round))
		r.beginLongFaults(round)
		r.playRound(divideRoundingUp(changes, rounds), divideRoundingUp(faults, rounds))
		r.healFleet()
		r.mendBudgetedFolders()
		r.settle()
		r.requireOldValuesUnused()
		r.T.Logf("round %d of %d: %d changes and %d faults so far", round, rounds, r.changes.total(), r.faults.total())
	}
	for _, replica := range r.replicas {
		r.stopAndJudgeLog(replica)
	}
	return r.monitor.violations()
}

func (r *run) failed() bool { return len(r.monitor.violations()) > 0 }

func divideRoundingUp(a, b int) int { return (a + b - 1) / b }

// playRound makes the changes, and spreads the faults evenly among them. All faults are lifted when it returns.
func (r *run) playRound(changes, faults int) {
	r.reseed()
	r.mutable.tenants = pickSome(r, tenantNames, len(tenantNames)/2)
	r.mutable.folders = pickSome(r, folderNames, divideRoundingUp(len(folderNames), 2))
	r.mutable.sources = pickSome(r, gardenNames, len(gardenNames)/2)
	for made, begun := 0, 0; made < changes && !r.failed(); {
		for ; begun < faults && begun*changes <= made*faults; begun++ {
			r.beginNextFault()
		}
		made += r.makeRandomChange()
		if r.noiseFaults > 0 {
			r.makeNoise()
		}
		r.liftFaults(r.changes.total())
		r.reviveReplicas()
		if r.oneIn(20) {
			r.monitor.catchUp()
			r.judgeLeases()
		}
		time.Sleep(time.Duration(r.rng.ExpFloat64() * float64(meanPause)))
	}
	r.liftFaults(math.MaxInt)
	// After outages the garbage collector can be over a minute behind. It is not under test, so it gets a fresh start.
	r.Must(r.Plane.RestartManager(r.Context()))
}

// settle waits until the cluster is as the model says, and stays so without a write.
func (r *run) settle() {
	began, quietSince, lastHelp := time.Now(), time.Now(), time.Now()
	for ; !r.failed(); time.Sleep(100 * time.Millisecond) {
		r.reviveReplicas()
		r.judgeUnobservedKinds()
		r.monitor.catchUp()
		err := errors.Join(r.monitor.checkSettled(), r.checkWorkloadsCurrent(), r.checkNoWritesSince(quietSince), r.checkReplicasReady())
		if err != nil && time.Since(lastHelp) > time.Second {
			r.helpRotations()
			lastHelp = time.Now()
		}
		switch {
		case err != nil && time.Since(began) > settleTimeout:
			r.monitor.report(ruleConverges, "%v after the last fault:\n%v", settleTimeout, err)
		case err != nil:
			quietSince = time.Now()
		case time.Since(quietSince) > quietPeriod:
			r.settleTimes = append(r.settleTimes, quietSince.Sub(began).Round(100*time.Millisecond))
			r.logStep("settled after %v", r.settleTimes[len(r.settleTimes)-1])
			for _, replica := range r.replicas {
				r.judgeMetrics(replica)
			}
			r.monitor.beginRound()
			return
		}
	}
}

// expectWithin reports a violation unless the check passes within the limit. It stops waiting if another violation ends
// the run.
func (r *run) expectWithin(limit time.Duration, broken rule, situation string, check func(*history) error) {
	var last error
	err := wait.PollUntilContextTimeout(r.Context(), 50*time.Millisecond, limit, true, func(context.Context) (bool, error) {
		r.reviveReplicas()
		r.monitor.catchUp()
		r.monitor.withHistory(func(h *history) { last = check(h) })
		return last == nil || r.failed(), nil
	})
	if err != nil {
		r.monitor.report(broken, "%s, and after %v %v", situation, limit, last)
	}
}
