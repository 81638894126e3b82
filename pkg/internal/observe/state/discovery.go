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

// kindFollower starts and stops a cluster's stores as the cluster begins or ceases to serve a kind, or changes the
// version that it serves.
type kindFollower struct {
	*Connection
	// rediscover is sent when the answer of discovery may have changed.
	rediscover schedule.Signal
	// undiscovered has the kinds whose API group does not answer discovery, each with the function that ends its
	// outage.
	undiscovered map[kinds.ID]context.CancelFunc
	// lastLogged is the last error about missing kinds that was logged, so that it is not logged again.
	lastLogged string
}

// followKinds starts watching the kinds that are copied. If that works, it follows them until ctx ends.
func (c *Connection) followKinds(ctx context.Context) error {
	f := &kindFollower{Connection: c, rediscover: schedule.NewSignal(), undiscovered: map[kinds.ID]context.CancelFunc{}}
	// A member copies the kinds that the hub serves. Every change to those kinds is reported as a WatchHealthChanged.
	if !c.ID().IsHub() {
		c.state.Follow(ctx, func(change Change) {
			if change.Cluster.IsHub() {
				f.rediscover.Send()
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
		case <-f.rediscover:
		case <-due:
		}
		var err error
		complete, err = f.discover(ctx)
		if err != nil && ctx.Err() == nil {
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
		// If its API group does not answer, the kind may still exist. Its stores keep running, and report any outage.
		if _, served := found[id]; !served && !catalog.Silent(string(id)) {
			f.remove(old)
		}
	}
	f.noteUndiscovered(ctx, catalog)

	if err := errors.Join(missing...); err == nil {
		f.lastLogged = ""
	} else if err.Error() != f.lastLogged {
		f.lastLogged = err.Error()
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
		here, err := catalog.Counterpart(found[id])
		if err != nil {
			delete(found, id)
			missing = append(missing, err)
			continue
		}
		found[id] = here
	}
	return found, missing
}

// noteUndiscovered reports a kind as unobserved if it has no stores only because its API group does not answer.
func (f *kindFollower) noteUndiscovered(ctx context.Context, catalog kube.Catalog) {
	for _, spelled := range f.state.Rules().Kinds {
		id := kinds.ID(strings.ToLower(spelled))
		end := f.undiscovered[id]
		silent := catalog.Silent(spelled) && f.Copies(id) == nil
		switch {
		case silent && end == nil:
			outage, end := context.WithCancel(ctx) //nolint:gosec // It is kept, and called when the group answers.
			f.undiscovered[id] = end
			f.Watch(outage, id, failedStore{Since: time.Now(), ListErr: kube.ErrUndiscovered})
		case !silent && end != nil:
			end()
			delete(f.undiscovered, id)
		}
	}
}

// start watches a kind, in place of old if that is not nil. The kind counts as unobserved from before old stops until
// everything has been listed again, so nothing is written on the basis of an incomplete cache.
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
			f.rediscover.Send()
		}
	}
	ofKind.monitor.start(ctx)
	if old != nil {
		old.stop()
	}

	var running sync.WaitGroup
	ofKind.stop = func() {
		cancel()
		running.Wait()
	}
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
			if !schedule.Await(ctx, ofKind.sources.Listed()) {
				return
			}
			if !schedule.Retry(ctx, "Sources are held until Tenants and namespaces can be read", s.barrier.Flush) {
				return
			}
		}
		ofKind.store.Run(ctx)
	})
}

// remove stops watching a kind that is no longer served, and forgets its sources and copies.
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

// sourceStore returns nil if c is nil, or if the kind has no sources.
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

// awaitFirstLists gives the cluster's stores a moment to be filled, or to fail. Going ahead without a store is safe,
// but every namespace is then planned once more when that store has been filled.
func (c *Connection) awaitFirstLists(ctx context.Context) {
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
