package vaultsecret

import (
	"errors"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// slotsPerMount is how many VaultSecrets of one mount are worked on at once.
const slotsPerMount = 8

// errBusy means that the limiter has refused a request, and will enqueue it again.
var errBusy = errors.New("the Vault is busy")

// limiter keeps a slow mount from taking all workers. It never blocks: a request that finds no free
// slot ends its reconcile, and is enqueued again once a slot has been reserved for it.
type limiter struct {
	enqueue func(reconcile.Request)

	lock   sync.Mutex
	claims map[reconcile.Request]*claim
	mounts map[string]*mountLine
	// taken counts the slots of all mounts that are reserved or in use.
	taken int
}

type mountLine = schedule.WaitingLine[reconcile.Request]

// A claim says in which mount's line a request is, whether it waits or has a slot.
type claim struct {
	mount string
	// refused says that acquire has refused the reconcile that is running, so the claim is for a later reconcile.
	refused bool
}

func newLimiter(enqueue func(reconcile.Request)) *limiter {
	return &limiter{enqueue: enqueue, claims: map[reconcile.Request]*claim{}, mounts: map[string]*mountLine{}}
}

// acquire says whether a request may use a mount now. If not, the request joins the line or keeps its position in it.
func (l *limiter) acquire(req reconcile.Request, mount string) bool {
	l.lock.Lock()
	defer l.lock.Unlock()
	if c := l.claims[req]; c == nil || c.mount != mount {
		l.drop(req)
		l.join(req, mount)
	}
	hasSlot := l.mounts[mount].HasSlot(req)
	l.claims[req].refused = !hasSlot
	return hasSlot
}

// done must end every reconcile, whether or not it has called acquire. Unless the reconcile was
// refused, the request gives up its slot or its position: its VaultSecret may have gone meanwhile.
func (l *limiter) done(req reconcile.Request) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if c := l.claims[req]; c != nil && c.refused {
		c.refused = false
	} else {
		l.drop(req)
	}
}

func (l *limiter) join(req reconcile.Request, mount string) {
	if l.mounts[mount] == nil {
		l.mounts[mount] = &mountLine{}
	}
	line := l.mounts[mount]
	l.claims[req] = &claim{mount: mount}
	line.Join(req)
	if line.NumWaiting() == 1 && l.freeSlots(line) > 0 {
		line.Admit(req)
		l.taken++
	}
}

// freeSlots allows each mount only one slot once half of the workers are taken. A Vault that hangs
// with many mounts thus leaves workers for other Vaults.
func (l *limiter) freeSlots(line *mountLine) int {
	free := min(slotsPerMount-line.NumAdmitted(), workers/2-l.taken)
	if line.NumAdmitted() == 0 {
		return max(free, 1)
	}
	return free
}

// drop forgets a request, and reserves the free slots of its mount for the requests that have waited longest.
func (l *limiter) drop(req reconcile.Request) {
	c := l.claims[req]
	if c == nil {
		return
	}
	delete(l.claims, req)
	line := l.mounts[c.mount]
	if line.HasSlot(req) {
		l.taken--
	}
	line.Leave(req)
	for _, next := range line.Next(l.freeSlots(line), nil) {
		line.Admit(next)
		l.taken++
		l.enqueue(next)
	}
	if line.NumAdmitted() == 0 {
		delete(l.mounts, c.mount)
	}
}
