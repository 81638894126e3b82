package chaos

import (
	"cmp"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/test/harness"
)

// fault breaks something. begin returns a detail for the steps, and a function that ends the fault, or nil if there is
// nothing to undo.
type fault struct {
	name  string
	begin func(*run) (detail string, lift func())
}

type activeFault struct {
	name string
	// until is the total number of changes at which the fault is lifted.
	until int
	lift  func()
}

// faults are the short faults, which begin at intervals throughout a round. An edit of this table alters what every
// seed does.
var faults = []fault{
	{"kill the leader", (*run).killLeader},
	{"freeze the leader", (*run).freezeLeader},
	{"let two leaders overlap", (*run).overlapLeaders},
	{"restart the API server", (*run).restartAPIServer},
	{"restart etcd", (*run).restartEtcd},
	{"compact history", (*run).compactHistory},
	{"delay a watch", (*run).delayWatch},
	{"stall a watch", func(r *run) (string, func()) { return r.addToLeaderProxy(r.anyWatch(), (*harness.Proxy).Stall) }},
	{"silence a watch for good", (*run).silenceWatch},
	{"lose replies", func(r *run) (string, func()) {
		return r.addToLeaderProxy(harness.Match{Verb: harness.Write}, (*harness.Proxy).LoseReplies)
	}},
	{"answer 429", func(r *run) (string, func()) { return r.refuse(http.StatusTooManyRequests) }},
	{"answer 500", func(r *run) (string, func()) { return r.refuse(http.StatusInternalServerError) }},
	{"lose rights for a moment", (*run).loseRights},
	{"upgrade a CRD", (*run).upgradeCRD},
	{"be a noisy team", (*run).startNoise},
	{"cut the member off", (*run).cutMemberOff},
	{"disturb the way to the member", (*run).disturbMember},
	{"restart the member's API server", (*run).restartMember},
	{"let the member leave", func(r *run) (string, func()) { r.removeMember(); return "with its copies in place", r.ensureMember }},
	{"take Vault down", (*run).takeVaultDown},
}

// longFaults take tens of seconds each, or need a settled cluster, so they are not drawn at random. Each begins the
// first round and every nth round after it. The round's changes and short faults then overlap it.
var longFaults = []struct {
	fault
	everyRounds int
	// liftedLast keeps the fault active until all other faults of its round have been lifted.
	liftedLast bool
}{
	// The first five need a controller that no other fault is disturbing.
	{fault{"delete a protected tenant", (*run).deleteProtectedTenant}, 10, false},
	{fault{"forget the member", (*run).forgetMember}, 6, false},
	{fault{"mishandle an incident", (*run).mishandleIncident}, 3, false},
	{fault{"break all but a bystander", (*run).breakAllButABystander}, 1, false},
	{fault{"lose the member for long", (*run).loseMember}, 4, false},
	{fault{"lose rights for long", (*run).loseRightsForLong}, 7, true},
	{fault{"restore etcd", (*run).restoreEtcd}, 5, false},
}

func (r *run) beginLongFaults(round int) {
	for _, f := range longFaults {
		r.reseed()
		due := (round-1)%f.everyRounds == 0
		if !due || !r.faultEnabled(f.fault) || r.failed() {
			continue
		}
		if f.liftedLast {
			r.beginFault(f.fault, math.MaxInt)
		} else {
			r.beginFault(f.fault, r.drawFaultEnd())
		}
	}
}

// beginNextFault begins the next short fault. The faults come in a shuffled order, so that each kind has its turn
// before any comes again.
func (r *run) beginNextFault() {
	r.reseed()
	if len(r.faultQueue) == 0 {
		r.faultQueue = slices.Clone(faults)
		r.rng.Shuffle(len(r.faultQueue), func(i, j int) { r.faultQueue[i], r.faultQueue[j] = r.faultQueue[j], r.faultQueue[i] })
	}
	f := r.faultQueue[0]
	r.faultQueue = r.faultQueue[1:]
	if r.faultEnabled(f) {
		r.beginFault(f, r.drawFaultEnd())
	}
}

// drawFaultEnd draws the total number of changes at which a fault that begins now is lifted.
func (r *run) drawFaultEnd() int { return r.changes.total() + 20 + r.rng.IntN(80) }

func (r *run) beginFault(f fault, until int) {
	detail, lift := f.begin(r)
	r.logStep("FAULT %s: %s", f.name, detail)
	r.faults[f.name]++
	r.lastFaultChange = time.Now()
	if lift != nil {
		r.active = append(r.active, activeFault{f.name, until, lift})
	}
}

// liftFaults lifts the faults that are due once so many changes have been made, the earliest first.
func (r *run) liftFaults(changes int) {
	slices.SortStableFunc(r.active, func(a, b activeFault) int { return cmp.Compare(a.until, b.until) })
	for len(r.active) > 0 && r.active[0].until <= changes {
		f := r.active[0]
		r.active = r.active[1:]
		f.lift()
		r.logStep("LIFTED %s", f.name)
		r.lastFaultChange = time.Now()
	}
}
