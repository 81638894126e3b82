package audit

import (
	"fmt"
	"sync"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

const (
	// quietPeriod is how long a source must go without losing a copy before its Event is recorded.
	quietPeriod = 300 * time.Millisecond
	// maxEventDelay bounds that wait for a source that keeps losing copies.
	maxEventDelay = 5 * time.Minute
)

// events has the reason and the cause of the Event for each loss.
var events = map[copies.Loss]struct{ reason, cause string }{
	copies.LossSourceWithdrawn:  {"Withdrawn", "the source was deleted, or has lost its label"},
	copies.LossKubeconfig:       {"Withdrawn", "the source is now a member's kubeconfig"},
	copies.LossNotInAudience:    {"Narrowed", "the source's audience no longer selects them"},
	copies.LossRoleChanged:      {"Narrowed", "spec.roles or spec.deniedRoles does not admit the source's new role"},
	copies.LossShadowed:         {"Narrowed", "another source has taken their name"},
	copies.LossRoleRefused:      {"Revoked", "spec.roles or spec.deniedRoles no longer admits the role"},
	copies.LossTenantMoved:      {"Revoked", "their tenants have moved in the tree"},
	copies.LossMemberDeselected: {"Revoked", "their tenants no longer select the member"},
	copies.LossMembersOnly:      {"Narrowed", "their tenants now get copies in members only"},
}

// removals adds up the copies that one change removes, so that the change gives one Event however many copies there
// are.
type removals struct {
	busy     func(src object.Key) bool
	announce func(src object.Key, reason, message string)

	lock    sync.Mutex
	batches map[batchKey]*batch
}

type batchKey struct {
	source object.Key
	loss   copies.Loss
}

type batch struct {
	copies      int
	first, last time.Time
}

func newRemovals(busy func(object.Key) bool, announce func(src object.Key, reason, message string)) *removals {
	return &removals{busy: busy, announce: announce, batches: map[batchKey]*batch{}}
}

func (r *removals) count(src object.Key, loss copies.Loss) {
	if _, announced := events[loss]; !announced {
		return
	}
	key := batchKey{src, loss}
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.batches[key] == nil {
		r.batches[key] = &batch{first: time.Now()}
		time.AfterFunc(quietPeriod, func() { r.flush(key) })
	}
	r.batches[key].copies++
	r.batches[key].last = time.Now()
}

// flush records the Event if the removals are over, and otherwise checks again later.
func (r *removals) flush(key batchKey) {
	busy := r.busy(key.source)
	r.lock.Lock()
	b := r.batches[key]
	quiet := !busy && time.Since(b.last) >= quietPeriod
	over := quiet || time.Since(b.first) >= maxEventDelay
	if over {
		delete(r.batches, key)
	}
	r.lock.Unlock()
	if !over {
		time.AfterFunc(quietPeriod, func() { r.flush(key) })
		return
	}
	noun := "copies"
	if b.copies == 1 {
		noun = "copy"
	}
	event := events[key.loss]
	r.announce(key.source, event.reason, fmt.Sprintf("Removed %d %s, because %s", b.copies, noun, event.cause))
}
