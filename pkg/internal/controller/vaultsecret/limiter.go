package vaultsecret

import (
	"errors"
	"slices"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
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
	mounts map[string]*mount
	// taken counts the slots of all mounts that are reserved or in use.
	taken int
}

type mount struct {
	taken int
	// waiting is in the order of arrival.
	waiting []reconcile.Request
}

// A claim is one request's slot at a mount, or its place in the line for one.
type claim struct {
	mount   string
	hasSlot bool
	// refused says that acquire has refused the reconcile that is running, so the claim is for a later one.
	refused bool
}

func newLimiter(enqueue func(reconcile.Request)) *limiter {
	return &limiter{enqueue: enqueue, claims: map[reconcile.Request]*claim{}, mounts: map[string]*mount{}}
}

// acquire says whether a request may use a mount now. If not, the request joins the line or keeps its place in it.
func (l *limiter) acquire(req reconcile.Request, name string) bool {
	l.lock.Lock()
	defer l.lock.Unlock()
	if c := l.claims[req]; c == nil || c.mount != name {
		l.drop(req)
		l.join(req, name)
	}
	c := l.claims[req]
	c.refused = !c.hasSlot
	return c.hasSlot
}

// done must end every reconcile, whether or not it has called acquire. Unless the reconcile was
// refused, the request gives up its slot or its place: its VaultSecret may have gone meanwhile.
func (l *limiter) done(req reconcile.Request) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if c := l.claims[req]; c != nil && c.refused {
		c.refused = false
	} else {
		l.drop(req)
	}
}

func (l *limiter) join(req reconcile.Request, name string) {
	if l.mounts[name] == nil {
		l.mounts[name] = &mount{}
	}
	l.claims[req] = &claim{mount: name}
	if m := l.mounts[name]; len(m.waiting) == 0 && l.hasRoom(m) {
		l.giveSlot(req)
	} else {
		m.waiting = append(m.waiting, req)
	}
}

// hasRoom allows each mount only one slot once half of the workers are taken. A Vault that hangs
// with many mounts thus leaves workers for other Vaults.
func (l *limiter) hasRoom(m *mount) bool {
	return m.taken == 0 || m.taken < slotsPerMount && l.taken < workers/2
}

func (l *limiter) giveSlot(req reconcile.Request) {
	c := l.claims[req]
	c.hasSlot = true
	l.mounts[c.mount].taken++
	l.taken++
}

// drop forgets a request, and reserves the free slots of its mount for those that have waited longest.
func (l *limiter) drop(req reconcile.Request) {
	c := l.claims[req]
	if c == nil {
		return
	}
	delete(l.claims, req)
	m := l.mounts[c.mount]
	if c.hasSlot {
		m.taken--
		l.taken--
	} else {
		m.waiting = slices.DeleteFunc(m.waiting, func(other reconcile.Request) bool { return other == req })
	}
	for len(m.waiting) > 0 && l.hasRoom(m) {
		l.giveSlot(m.waiting[0])
		l.enqueue(m.waiting[0])
		m.waiting = m.waiting[1:]
	}
	if m.taken == 0 {
		delete(l.mounts, c.mount)
	}
}
