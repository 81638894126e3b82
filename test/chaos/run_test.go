package chaos

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/blindfold"
	"github.com/allotment-dev/allotment/test/harness"
)

const (
	changesPerRound = 500
	// meanPause spreads the changes out, so that some meet an idle controller and some a busy one.
	meanPause = 15 * time.Millisecond
	// convergeWithin is counted from the end of a round's last fault.
	convergeWithin = 60 * time.Second
	// quietSpell is longer than the prune delay, and than the pause between a Delivery's writes.
	quietSpell = 2 * time.Second
)

// build is the product that is on trial.
type build struct{ binary, chart string }

// run is one seeded run, in rounds. A round makes changes and faults, lifts the
// faults, and waits until the cluster is as the model says and has gone quiet.
type run struct {
	// Cluster is the hub, except after enter.
	*harness.Cluster
	build
	seed  uint64
	sites map[cluster]*site
	// env leads a program to the hub.
	env []string
	// toMember is the hub's way to the member.
	toMember *harness.Proxy
	guarded  map[cluster]bool
	vault    vault
	witness  *witness
	replicas [2]*replica

	// dice is seeded anew for each step, so that one step's luck with timing does not alter the next one's draws.
	dice  *rand.Rand
	draws uint64
	stamp int
	// hot is what this round may change at will. The rest must keep its copies.
	hot struct{ tenants, names []string }
	// chosen says whether a fault may happen.
	chosen func(fault) bool
	// deck deals every kind of fault before any comes again.
	deck   []fault
	active []activeFault
	// disturbed is when a fault last began or was lifted.
	disturbed time.Time

	rights *blindfold.Blindfold
	// hidden has a resource once for each active fault that hides it.
	hidden    []string
	blindings int
	// noisy counts the active faults that have the team make noise, and flood has its refused Subtenants.
	noisy int
	flood []*v1alpha1.Subtenant

	steps           []string
	changes, faults tally
	settling        []time.Duration
	expiredWatches  int
}

// tally counts by name.
type tally map[string]int

func (t tally) total() (n int) {
	for _, count := range t {
		n += count
	}
	return n
}

func (t tally) String() string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(t)) {
		parts = append(parts, fmt.Sprintf("%s %d", name, t[name]))
	}
	return strings.Join(parts, ", ")
}

func newRun(t *testing.T, product build, seed uint64) *run {
	t.Helper()
	t.Logf("seed %d", seed)
	r := &run{build: product, seed: seed, guarded: map[cluster]bool{}, changes: tally{}, faults: tally{}}
	r.vault = startVault(t)
	r.sites = map[cluster]*site{hub: newSite(t), member: newSite(t)}
	r.Cluster, r.env = r.sites[hub].Cluster, r.sites[hub].Env()
	r.witness = startWitness(t, r.Plane.EtcdURL, r.sites[member].Plane.EtcdURL)
	for _, c := range clusters {
		// A wait may fall into an outage, or behind a garbage collector that is catching up after one.
		r.sites[c].Allow(harness.GarbageCollection)
		r.startNode(c)
	}
	binding := harness.ClusterRoleBinding(controllerUser, "cluster-admin")
	r.Create(binding, harness.Namespace(garden))
	var err error
	r.rights, err = blindfold.New(t.Context(), r.Plane, binding.Name)
	r.Must(err)
	r.admitHub()
	for _, c := range clusters {
		r.installGuards(c)
	}
	for i := range r.replicas {
		r.replicas[i] = r.newReplica(fmt.Sprintf("replica %d", i))
	}
	return r
}

// play ends with the first round that has violations, and returns those.
func (r *run) play(changes, faults int) []violation {
	r.populate()
	r.settle()
	r.proveUnused()
	rounds := (changes + changesPerRound - 1) / changesPerRound
	for round := 1; round <= rounds && !r.failed(); round++ {
		r.steps = append(r.steps, fmt.Sprintf("--- round %d", round))
		r.beginLongFaults(round)
		r.round(ceil(changes, rounds), ceil(faults, rounds))
		r.healFleet()
		r.settle()
		r.proveUnused()
		r.T.Logf("round %d of %d: %d changes and %d faults so far", round, rounds, r.changes.total(), r.faults.total())
	}
	for _, replica := range r.replicas {
		r.retire(replica)
	}
	return r.witness.violations()
}

func (r *run) failed() bool { return len(r.witness.violations()) > 0 }

func ceil(a, b int) int { return (a + b - 1) / b }

func (r *run) round(changes, faults int) {
	r.roll()
	r.hot.tenants, r.hot.names = some(r, tenantNames, len(tenantNames)/2), some(r, gardenNames, len(gardenNames)/2)
	for made, begun := 0, 0; made < changes && !r.failed(); {
		for ; begun < faults && begun*changes <= made*faults; begun++ {
			r.beginFault()
		}
		made += r.change()
		if r.noisy > 0 {
			r.makeNoise()
		}
		r.liftFaults(r.changes.total())
		r.reviveReplicas()
		if r.oneIn(20) {
			r.witness.catchUp()
			r.judgeLeases()
		}
		time.Sleep(time.Duration(r.dice.ExpFloat64() * float64(meanPause)))
	}
	r.liftFaults(math.MaxInt)
	// After outages the garbage collector can be over a minute behind, and it is not what is on trial.
	r.Must(r.Plane.RestartManager(r.Context()))
}

// settle waits until the cluster is as the model says, and stays so without a write.
func (r *run) settle() {
	began, since, helped := time.Now(), time.Now(), time.Now()
	for ; !r.failed(); time.Sleep(100 * time.Millisecond) {
		r.reviveReplicas()
		r.judgeSight()
		r.witness.catchUp()
		err := errors.Join(r.witness.unsettled(), r.unrestarted(), r.writesSince(since), r.unready())
		if err != nil && time.Since(helped) > time.Second {
			r.helpRotations()
			helped = time.Now()
		}
		switch {
		case err != nil && time.Since(began) > convergeWithin:
			r.witness.report(ruleConverges, "%v after the last fault:\n%v", convergeWithin, err)
		case err != nil:
			since = time.Now()
		case time.Since(since) > quietSpell:
			r.settling = append(r.settling, since.Sub(began).Round(100*time.Millisecond))
			r.note("settled after %v", r.settling[len(r.settling)-1])
			for _, replica := range r.replicas {
				r.readMetrics(replica)
			}
			r.witness.beginRound()
			return
		}
	}
}

func (r *run) roll() {
	r.draws++
	r.dice = rand.New(rand.NewPCG(r.seed, r.draws))
}

func (r *run) oneIn(n int) bool { return r.dice.IntN(n) == 0 }

func pick[T any](r *run, from ...T) T { return from[r.dice.IntN(len(from))] }

func some(r *run, from []string, n int) []string {
	from = slices.Clone(from)
	r.dice.Shuffle(len(from), func(i, j int) { from[i], from[j] = from[j], from[i] })
	return from[:n]
}

func (r *run) note(format string, args ...any) {
	r.steps = append(r.steps, time.Now().Format("15:04:05.000 ")+fmt.Sprintf(format, args...))
}

// account tells a failure: the steps, then the violations, then how to run it again.
func (r *run) account(violations []violation) string {
	var text strings.Builder
	fmt.Fprintf(&text, "steps:\n%s\n", strings.Join(r.steps, "\n"))
	for _, v := range violations[:min(len(violations), 5)] {
		fmt.Fprintf(&text, "\nVIOLATION of %q: %s\n", v.rule, v.detail)
	}
	fmt.Fprintf(&text, "\nThe same draws, though not the same timing: go test ./test/chaos -timeout=0 -seed=%d -changes=%d -faults=%d -without=%q",
		r.seed, *changesFlag, *faultsFlag, *withoutFlag)
	return text.String()
}

func (r *run) summary() string {
	sorted := slices.Sorted(slices.Values(r.settling))
	return fmt.Sprintf("seed %d, no violation\n%d changes: %v\n%d faults: %v\nwatches that expired: %d\njudged: %v\nsettled in %v at the median, %v at most",
		r.seed, r.changes.total(), r.changes, r.faults.total(), r.faults, r.expiredWatches, r.witness.judged(), sorted[len(sorted)/2], sorted[len(sorted)-1])
}
