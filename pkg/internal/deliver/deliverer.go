// Package deliver carries plans out. Each cluster has a Deliverer, which surveys
// the namespaces that a change concerns, queues the slots that need a write, and
// keeps count. A slot is planned again as it is written, so a write is never
// older than the world, and changes that come in a burst cost one write.
package deliver

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// recountEvery bounds how far the counts trail the writes.
const recountEvery = time.Second

// Deliverer writes the copies of one cluster.
type Deliverer struct {
	member string
	view   *observe.View
	fleet  *Fleet
	// site is nil while a member is offline.
	site  atomic.Pointer[observe.Site]
	queue *queue
	wake  observe.Signal

	// surveying guards reports and tallies. Locks are taken in this order: surveying, the view's, lock, the queue's.
	surveying sync.Mutex
	reports   map[string]*report
	tallies   map[plan.Ref]*tally

	lock sync.Mutex
	// dirty has the namespaces whose plan may have changed, and the lane for their writes.
	dirty    map[string]lane
	allDirty bool
	// written has the namespaces whose counts are out of date because of our own writes.
	written sets.Set[string]
}

func newDeliverer(fleet *Fleet, member string) *Deliverer {
	return &Deliverer{
		member: member, view: fleet.view, fleet: fleet, queue: newQueue(fleet.writers), wake: observe.NewSignal(),
		reports: map[string]*report{}, tallies: map[plan.Ref]*tally{},
		dirty: map[string]lane{}, allDirty: true, written: sets.Set[string]{},
	}
}

// Connect sets the site that a member's copies are written through, or nil.
func (d *Deliverer) Connect(site *observe.Site) {
	d.site.Store(site)
	d.queue.pardon()
}

func (d *Deliverer) run(ctx context.Context) {
	context.AfterFunc(ctx, d.queue.close)
	var writers sync.WaitGroup
	defer writers.Wait()
	for range d.fleet.writers {
		writers.Go(func() {
			for job, ok := d.queue.take(); ok; job, ok = d.queue.take() {
				d.finished(ctx, job, d.work(ctx, job))
			}
		})
	}
	recount := time.NewTicker(recountEvery)
	defer recount.Stop()
	for {
		d.surveying.Lock()
		d.surveyDirty(d.view.Read)
		d.surveying.Unlock()
		select {
		case <-ctx.Done():
			return
		case <-d.wake:
		case <-recount.C:
			d.lock.Lock()
			for namespace := range d.written {
				d.markLocked(namespace, bulk)
			}
			d.lock.Unlock()
		}
	}
}

func (d *Deliverer) changed(c observe.Change) {
	switch namespace := c.Ref.Namespace; {
	case c.What == observe.OfferChanged && namespace == "":
		d.lock.Lock()
		d.allDirty = true
		d.lock.Unlock()
		d.wake.Send()
	case c.What == observe.OfferChanged:
		d.mark(namespace, bulk)
	// A slot that is being worked on is most likely echoing our write, and is surveyed afterwards anyway.
	case c.What == observe.TargetChanged, c.What == observe.SlotChanged && c.Name == d.member && !d.queue.busy(c.Ref):
		d.mark(namespace, urgent)
	}
}

func (d *Deliverer) mark(namespace string, l lane) {
	d.lock.Lock()
	defer d.lock.Unlock()
	d.markLocked(namespace, l)
}

func (d *Deliverer) markLocked(namespace string, l lane) {
	if have, marked := d.dirty[namespace]; !marked || l < have {
		d.dirty[namespace] = l
	}
	d.wake.Send()
}

// finished surveys a namespace once its last write is done, not after each: it may have hundreds.
func (d *Deliverer) finished(ctx context.Context, j job, o outcome) {
	if ctx.Err() != nil {
		return
	}
	last, news := d.queue.done(j, o)
	if news && o.problem.Exists() {
		d.fleet.log.Info("A write failed, and will be tried again", "member", d.member, "namespace", j.slot.Namespace,
			"reason", o.problem.Reason, "cause", o.problem.Message)
	}
	d.lock.Lock()
	defer d.lock.Unlock()
	if last {
		d.markLocked(j.slot.Namespace, j.lane)
	} else {
		d.written.Insert(j.slot.Namespace)
	}
}
