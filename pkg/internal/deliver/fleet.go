package deliver

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// Fleet is the hub's Deliverer and those of the members, each with a queue and a write bound of its own.
type Fleet struct {
	// Counted is sent when the counts of some source may have changed.
	Counted observe.Signal

	view    *observe.View
	writers int
	log     logr.Logger
	repairs repairs
	started chan struct{}

	lock       sync.RWMutex
	deliverers map[string]*Deliverer
	listener   func(t *plan.Tenant, newProblems bool)
}

// NewFleet returns a fleet that makes at most this many writes at once in each cluster.
func NewFleet(view *observe.View, writers int, log logr.Logger) *Fleet {
	f := &Fleet{Counted: observe.NewSignal(), view: view, writers: writers, log: log, started: make(chan struct{})}
	hub := newDeliverer(f, "")
	hub.Connect(view.Hub)
	f.deliverers = map[string]*Deliverer{"": hub}
	return f
}

// Start delivers in the hub until ctx ends. It runs on the leader only.
func (f *Fleet) Start(ctx context.Context) error {
	if f.view.Refresh(ctx) {
		hub := f.all()[""]
		f.view.Listen(ctx, hub.changed)
		close(f.started)
		hub.run(ctx)
	}
	return nil
}

// Await returns once the world is fit to act on, or false if ctx ends first.
func (f *Fleet) Await(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-f.started:
		return true
	}
}

// Add starts a member's Deliverer, which counts but does not write until it is connected.
// It runs until stop, which returns when its last write has ended.
func (f *Fleet) Add(ctx context.Context, member string) (d *Deliverer, stop func()) {
	d = newDeliverer(f, member)
	ctx, cancel := context.WithCancel(ctx)
	f.view.Listen(ctx, d.changed)
	f.lock.Lock()
	f.deliverers[member] = d
	f.lock.Unlock()
	f.Counted.Send()
	var running sync.WaitGroup
	running.Go(func() { d.run(ctx) })
	return d, func() {
		cancel()
		running.Wait()
		f.lock.Lock()
		delete(f.deliverers, member)
		f.lock.Unlock()
		f.Counted.Send()
	}
}

func (f *Fleet) all() map[string]*Deliverer {
	f.lock.RLock()
	defer f.lock.RUnlock()
	return maps.Clone(f.deliverers)
}

// Site returns the way into a member, or nil while it is offline.
func (f *Fleet) Site(member string) *observe.Site {
	if d := f.all()[member]; d != nil {
		return d.site.Load()
	}
	return nil
}

// OnReport sets who is told when a tenant's last pending write is done, or its problems change.
// The listener must not block, or use the view or the fleet.
func (f *Fleet) OnReport(listener func(t *plan.Tenant, newProblems bool)) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.listener = listener
}

func (f *Fleet) reported(t *plan.Tenant, newProblems bool) {
	f.lock.RLock()
	defer f.lock.RUnlock()
	if f.listener != nil {
		f.listener(t, newProblems)
	}
}

// Report returns how a namespace stands in the hub ("") or a member.
func (f *Fleet) Report(member, namespace string) Report {
	if d := f.all()[member]; d != nil {
		return d.report(namespace)
	}
	return Report{Pending: 1}
}

// Backlog counts the writes that wait their turn in the hub.
func (f *Fleet) Backlog() int { return f.all()[""].queue.backlog() }

// Busy says whether copies are being written in the hub, so that what can wait should.
func (f *Fleet) Busy() bool { return f.all()[""].queue.active() }

// Counts returns each source's counts over all clusters. A source that changed
// meanwhile is left out, so no count is ever of an older version than its key.
func (f *Fleet) Counts() map[*plan.Source]Counts {
	all := f.all()
	total := all[""].counts()
	var members []string
	f.view.Read(func(w *plan.World) { members = slices.Collect(maps.Keys(w.Members)) })
	for _, member := range members {
		if all[member] == nil {
			return nil // Add is about to be called, and then Counted is sent.
		}
		there := all[member].counts()
		for source, counts := range total {
			if more, same := there[source]; same {
				total[source] = counts.plus(more)
			} else {
				delete(total, source)
			}
		}
	}
	return total
}

// Stragglers returns a few of the places where a source's copies are not as they should be.
func (f *Fleet) Stragglers(source plan.Ref) (s Stragglers) {
	for _, d := range f.all() {
		d.addStragglers(source, &s)
	}
	return s
}
