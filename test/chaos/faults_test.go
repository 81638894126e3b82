package chaos

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/http"
	"slices"
	"syscall"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/test/harness"
)

// uncached are the resources whose watches go straight to etcd.
var uncached = []string{"secrets", "namespaces"}

// fault breaks something. It returns a detail for the steps, and the cure, if one is needed.
type fault struct {
	name  string
	begin func(*run) (detail string, lift func())
}

type activeFault struct {
	name string
	// until is a number of changes.
	until int
	lift  func()
}

var faults = []fault{
	{"kill the leader", (*run).killLeader},
	{"freeze the leader", (*run).freezeLeader},
	{"let two leaders overlap", (*run).overlapLeaders},
	{"restart the API server", (*run).restartAPIServer},
	{"restart etcd", (*run).restartEtcd},
	{"compact history", (*run).compactHistory},
	{"delay a watch", func(r *run) (string, func()) {
		delay := time.Duration(50+r.dice.IntN(450)) * time.Millisecond
		return r.onLeader(r.anyWatch(), func(p *harness.Proxy, m harness.Match) *harness.Fault { return p.Delay(m, delay) })
	}},
	{"stall a watch", func(r *run) (string, func()) { return r.onLeader(r.anyWatch(), (*harness.Proxy).Stall) }},
	{"silence a watch for good", func(r *run) (string, func()) {
		leader, match := r.leader(), r.anyWatch()
		return fmt.Sprintf("%s, %d of %s", leader.name, leader.proxy.Freeze(match), match.Resource), nil
	}},
	{"lose replies", func(r *run) (string, func()) {
		return r.onLeader(harness.Match{Verb: harness.Write}, (*harness.Proxy).LoseReplies)
	}},
	{"answer 429", func(r *run) (string, func()) { return r.refuse(http.StatusTooManyRequests) }},
	{"answer 500", func(r *run) (string, func()) { return r.refuse(http.StatusInternalServerError) }},
	{"lose rights for a moment", (*run).loseRights},
	{"upgrade a CRD", (*run).upgradeCRD},
	{"be a noisy team", (*run).startNoise},
	{"cut the member off", (*run).cutMemberOff},
	{"disturb the way to the member", (*run).disturbMember},
	{"restart the member's API server", (*run).restartMember},
	{"let the member leave", func(r *run) (string, func()) { r.leave(); return "with its copies in place", r.rejoin }},
	{"take Vault down", (*run).takeVaultDown},
}

// longFaults cost tens of seconds each, or need a settled cluster. So they are not in the deck: each opens the first
// round and some later ones, where the round's changes and its other faults overlap it.
var longFaults = []struct {
	fault
	everyRounds int
	// outlasts keeps the fault until all others of its round have been lifted.
	outlasts bool
}{
	// These five come first, since they need a controller that nothing else troubles.
	{fault{"delete a protected tenant", (*run).deleteProtectedTenant}, 10, false},
	{fault{"forget the member", (*run).forgetMember}, 6, false},
	{fault{"mishandle an incident", (*run).mishandleIncident}, 3, false},
	{fault{"break all but a bystander", (*run).breakAllButABystander}, 1, false},
	{fault{"lose the member for long", (*run).loseMember}, 4, false},
	{fault{"lose rights for long", (*run).blind}, 7, true},
	{fault{"restore etcd", (*run).restoreEtcd}, 5, false},
}

func (r *run) beginLongFaults(round int) {
	for _, f := range longFaults {
		if r.roll(); (round-1)%f.everyRounds != 0 || !r.chosen(f.fault) || r.failed() {
			continue
		}
		if f.outlasts {
			r.begin(f.fault, math.MaxInt)
		} else {
			r.begin(f.fault, r.soon())
		}
	}
}

func (r *run) beginFault() {
	if r.roll(); len(r.deck) == 0 {
		r.deck = slices.Clone(faults)
		r.dice.Shuffle(len(r.deck), func(i, j int) { r.deck[i], r.deck[j] = r.deck[j], r.deck[i] })
	}
	f := r.deck[0]
	if r.deck = r.deck[1:]; r.chosen(f) {
		r.begin(f, r.soon())
	}
}

// soon draws the number of changes at which a fault that begins now is lifted.
func (r *run) soon() int { return r.changes.total() + 20 + r.dice.IntN(80) }

func (r *run) begin(f fault, until int) {
	detail, lift := f.begin(r)
	r.note("FAULT %s: %s", f.name, detail)
	r.faults[f.name]++
	r.disturbed = time.Now()
	if lift != nil {
		r.active = append(r.active, activeFault{f.name, until, lift})
	}
}

// liftFaults lifts those that are due by a number of changes, the earliest first.
func (r *run) liftFaults(changes int) {
	slices.SortStableFunc(r.active, func(a, b activeFault) int { return cmp.Compare(a.until, b.until) })
	for len(r.active) > 0 && r.active[0].until <= changes {
		f := r.active[0]
		r.active = r.active[1:]
		f.lift()
		r.note("LIFTED %s", f.name)
		r.disturbed = time.Now()
	}
}

func (r *run) anyWatch() harness.Match {
	return harness.Match{Verb: "watch", Resource: pick(r, "tenants", "tenants", "tenants", "namespaces", "secrets", "secrets", "configmaps", "widgets", "subtenants", "deliveries", "resourcequotas",
		"memberclusters", "rolebindings", "serviceaccounts", "deployments", "statefulsets", "vaultsecrets")}
}

func (r *run) onLeader(match harness.Match, add func(*harness.Proxy, harness.Match) *harness.Fault) (string, func()) {
	leader := r.leader()
	return fmt.Sprintf("%s, %+v", leader.name, match), add(leader.proxy, match).Lift
}

func (r *run) refuse(status int) (string, func()) {
	match := harness.Match{Verb: pick(r, "", harness.Write, "list", "get")}
	return r.onLeader(match, func(p *harness.Proxy, m harness.Match) *harness.Fault { return p.Fail(m, status) })
}

func (r *run) killLeader() (string, func()) {
	leader := r.leader()
	leader.process.Kill()
	return leader.name + r.hastenLease(), nil
}

func (r *run) freezeLeader() (string, func()) {
	leader := r.leader()
	process := leader.process
	process.Signal(syscall.SIGSTOP)
	return leader.name + r.hastenLease(), func() { process.Signal(syscall.SIGCONT) }
}

// overlapLeaders keeps the leader from learning that it has lost its Lease, so that it works on beside the
// next one until its own deadline. Its quota writes are slow, and so arrive after the other has planned its own.
func (r *run) overlapLeaders() (string, func()) {
	old := r.leader()
	deaf := old.proxy.Stall(harness.Match{Resource: "leases"})
	slow := old.proxy.Delay(harness.Match{Verb: harness.Write, Resource: "resourcequotas"}, 300*time.Millisecond)
	r.patchLease(`{"spec":{"holderIdentity":""}}`)
	// Another fault may keep the standby from taking over, so this gives up in time.
	err := wait.PollUntilContextTimeout(r.Context(), 50*time.Millisecond, 6*time.Second, true, func(context.Context) (bool, error) { return r.leader() != old, nil })
	if err == nil {
		r.witness.count("overlaps of leaders")
		for range 12 {
			r.changeShare()
			time.Sleep(time.Duration(r.dice.ExpFloat64() * float64(5*meanPause)))
		}
	}
	return old.name, func() { deaf.Lift(); slow.Lift() }
}

// hastenLease mostly cuts the Lease to a second. That keeps the round from passing
// with no leader, and lets a frozen one wake up to find another at work.
func (r *run) hastenLease() string {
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

func (r *run) restartAPIServer() (string, func()) {
	r.disturbAllIn(hub)
	began := time.Now()
	r.Plane.KillAPIServer()
	r.Must(r.Plane.StartAPIServer(r.Context()))
	return r.awaitAnswer(began), nil
}

func (r *run) restartEtcd() (string, func()) {
	r.disturbAllIn(hub)
	began := time.Now()
	r.Plane.KillEtcd()
	r.Must(r.Plane.StartEtcd(r.Context()))
	return r.awaitAnswer(began), nil
}

func (r *run) awaitAnswer(began time.Time) string {
	r.AwaitPresent(harness.Namespace(harness.GardenNamespace))
	return fmt.Sprintf("away for %v", time.Since(began).Round(100*time.Millisecond))
}

// compactHistory keeps the leader from resuming a watch until the history that it needs is gone.
func (r *run) compactHistory() (string, func()) {
	leader, match := r.leader(), harness.Match{Verb: "watch", Resource: pick(r, uncached...)}
	stall := leader.proxy.Stall(match)
	leader.proxy.Cut(match)
	return leader.name + ", behind on " + match.Resource, func() {
		r.witness.compact()
		stall.Lift()
	}
}
