package state

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	// firstListPatience is how long a start waits for a kind whose first list is slow. The other kinds then go ahead.
	firstListPatience = 5 * time.Second
	// Discovery is repeated every rediscoverEvery while a kind is missing, and never more often than rediscoverGap.
	rediscoverEvery = 5 * time.Second
	rediscoverGap   = time.Second
)

// kindFollower keeps a cluster's stores in line with the kinds that it serves, and with their versions.
type kindFollower struct {
	*Cluster
	// again is sent when discovery may have something new to say.
	again schedule.Signal
	// undiscovered has the kinds that may or may not exist, each with the function that ends its outage.
	undiscovered map[kinds.ID]context.CancelFunc
	// complaint is what was last logged about missing kinds.
	complaint string
}

// followKinds starts watching the kinds that are copied. If that works, it follows them until ctx ends.
func (c *Cluster) followKinds(ctx context.Context) error {
	f := &kindFollower{Cluster: c, again: schedule.NewSignal(), undiscovered: map[kinds.ID]context.CancelFunc{}}
	// A member follows the hub's kinds, and every change of those also changes their visibility.
	if !c.ID().IsHub() {
		c.state.Follow(ctx, func(change Change) {
			if change.Cluster.IsHub() {
				f.again.Send()
			}
		}, WatchHealthChanged)
	}
	complete, err := f.discover(ctx)
	if err == nil {
		go f.run(ctx, complete)
	}
	return err
}

func (f *kindFollower) run(ctx context.Context, complete bool) {
	for schedule.Sleep(ctx, rediscoverGap) {
		var due <-chan time.Time
		if !complete {
			due = time.After(rediscoverEvery)
		}
		select {
		case <-ctx.Done():
			return
		case <-f.again:
		case <-due:
		}
		var err error
		if complete, err = f.discover(ctx); err != nil && ctx.Err() == nil {
			logr.FromContextOrDiscard(ctx).Error(err, "Cannot learn which kinds the cluster serves")
		}
	}
}

// discover starts, restarts and stops stores. It says whether every kind was found.
func (f *kindFollower) discover(ctx context.Context) (complete bool, err error) {
	catalog, err := f.Client.Catalog()
	if err != nil {
		return false, err
	}
	found, missing := f.resolve(catalog)
	running := f.allCopies()
	for id, kind := range found {
		if old := running[id]; old == nil || old.Kind != kind {
			f.start(ctx, kind, old)
		}
	}
	for id, old := range running {
		// A kind whose API group is silent has not been shown to be gone. Its stores say whether it can be seen.
		if _, served := found[id]; !served && !catalog.Silent(string(id)) {
			f.remove(old)
		}
	}
	f.noteUndiscovered(ctx, catalog)

	if err := errors.Join(missing...); err == nil {
		f.complaint = ""
	} else if err.Error() != f.complaint {
		f.complaint = err.Error()
		logr.FromContextOrDiscard(ctx).Error(err, "A kind is not copied until the cluster serves it")
	}
	return len(missing) == 0, nil
}

func (f *kindFollower) resolve(catalog kube.Catalog) (found map[kinds.ID]kinds.Kind, missing []error) {
	if f.ID().IsHub() {
		return catalog.Kinds(f.state.Rules().Kinds, f.state.Rules().TenantKinds)
	}
	found = f.state.Kinds()
	for _, id := range slices.Sorted(maps.Keys(found)) {
		var err error
		if found[id], err = catalog.Counterpart(found[id]); err != nil {
			delete(found, id)
			missing = append(missing, err)
		}
	}
	return found, missing
}

// noteUndiscovered makes the kinds unobserved that have no stores only because their API group is silent.
func (f *kindFollower) noteUndiscovered(ctx context.Context, catalog kube.Catalog) {
	for _, spelled := range f.state.Rules().Kinds {
		id := kinds.ID(strings.ToLower(spelled))
		switch end, silent := f.undiscovered[id], catalog.Silent(spelled) && f.Copies(id) == nil; {
		case silent && end == nil:
			outage, end := context.WithCancel(ctx) //nolint:gosec // It is kept, and called when the group answers.
			f.undiscovered[id] = end
			f.Watch(outage, id, undiscovered{time.Now()})
		case !silent && end != nil:
			end()
			delete(f.undiscovered, id)
		}
	}
}

// start watches a kind, in place of old if that is not nil. The kind is unobserved from before old
// stops until all has been listed again, so nothing is written from half a picture.
func (f *kindFollower) start(ctx context.Context, kind kinds.Kind, old *Copies) {
	s, ofKind := f.state, f.newCopies(kind)
	stores := []Store{ofKind.store}
	if f.ID().IsHub() && kind.Shared {
		ofKind.sources = s.newSourceStore(kind, ofKind.API, old.sourceStore())
		stores = []Store{ofKind.sources, ofKind.store}
	}
	ctx, cancel := context.WithCancel(ctx)
	ofKind.monitor = f.newMonitor(kind.ID, stores...)
	if ofKind.sources != nil {
		ofKind.monitor.beforeRecovery = s.barrier.Flush
	}
	if kind.ID.Custom() {
		// The server ends the watches on a custom kind when its CRD changes. Until sources and copies
		// have both been read again, one of them may have new defaults that the other lacks.
		ofKind.monitor.strict = true
		ofKind.monitor.onFailure = func() {
			f.guard.Write(func() { f.contents.Defaults.Forget(kind.ID) })
			f.again.Send()
		}
	}
	ofKind.monitor.start(ctx)
	if old != nil {
		old.stop()
	}

	var running sync.WaitGroup
	ofKind.stop = func() { cancel(); running.Wait() }
	f.guard.Write(func() { f.byKind[kind.ID] = ofKind })
	if f.ID().IsHub() {
		s.guard.Write(func() {
			s.world.Kinds[kind.ID] = kind
			s.guard.Emit(Change{Type: WatchHealthChanged})
		})
	}
	go func() {
		if schedule.Await(ctx, ofKind.store.Listed()) {
			s.changes.Publish(Change{Type: CopiesListed, Cluster: f.ID(), Key: object.Key{Kind: kind.ID}})
		}
	}()
	running.Go(func() {
		// The sources come first, because they say which copies are expected.
		if ofKind.sources != nil {
			running.Go(func() { ofKind.sources.Run(ctx) })
			if !schedule.Await(ctx, ofKind.sources.Listed()) || !schedule.Retry(ctx, "Sources are held until Tenants and namespaces can be read", s.barrier.Flush) {
				return
			}
		}
		ofKind.store.Run(ctx)
	})
}

// remove is for a kind that is no longer served, and that therefore has neither sources nor copies.
func (f *kindFollower) remove(old *Copies) {
	s, id := f.state, old.Kind.ID
	if f.ID().IsHub() {
		s.guard.Write(func() { delete(s.world.Kinds, id) })
	}
	old.stop()
	f.guard.Write(func() { delete(f.byKind, id) })
	old.store.Clear()
	if old.sources != nil {
		old.sources.Clear()
	}
	s.changes.Publish(Change{Type: EverythingChanged})
}

// sourceStore is nil if c is, or if the kind has no sources.
func (c *Copies) sourceStore() *cache.Store[kinds.Object, *labelled] {
	if c == nil {
		return nil
	}
	return c.sources
}

// Kinds returns the kinds that are copied and that the hub serves.
func (s *State) Kinds() map[kinds.ID]kinds.Kind {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return maps.Clone(s.world.Kinds)
}

// awaitFirstLists gives the cluster's stores a moment to be filled, or to fail. Going ahead
// without one is safe, but has every namespace planned once more when it arrives.
func (c *Cluster) awaitFirstLists(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, firstListPatience)
	defer cancel()
	changed := schedule.NewSignal()
	c.state.Follow(ctx, func(Change) { changed.Send() }, WatchHealthChanged)
	for c.state.HealthOfCluster(c.ID()).Loading {
		if !changed.Await(ctx) {
			return
		}
	}
}

// undiscovered stands in for the store of a kind whose API group is silent.
type undiscovered struct{ since time.Time }

func (u undiscovered) Health() cache.Health {
	return cache.Health{Since: u.since, ListErr: kube.ErrUndiscovered}
}
func (undiscovered) OnHealthChange(func())  {}
func (undiscovered) Overflowed(string) bool { return false }
func (undiscovered) Run(context.Context)    {}
