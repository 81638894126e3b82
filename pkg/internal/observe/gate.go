package observe

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// goneFor is how long a confirmed absence is remembered. After that it is confirmed again if need be.
const goneFor = time.Minute

// gate lets changes to sources into the world, in batches. Watches on different kinds
// are not ordered against each other, so before each batch it brings Tenants, namespaces
// and members up to date: whoever lost a source before it changed is then known to have.
type gate struct {
	view *View
	wake Signal
	// passing lets one batch through at a time.
	passing sync.Mutex

	// These are guarded by the view's lock.
	kinds      map[kinds.ID]sourceKind
	candidates map[string]map[plan.Name]*candidate
	// touched has the namespaces with changes that wait, and when the first of those was seen.
	touched map[string]time.Time
	// admitted has the sources in the world by namespace, and when each version was first seen.
	admitted map[string]map[plan.Ref]time.Time

	absent absences
}

func newGate(v *View) *gate {
	g := &gate{
		view: v, wake: NewSignal(), kinds: map[kinds.ID]sourceKind{}, candidates: map[string]map[plan.Name]*candidate{},
		touched: map[string]time.Time{}, admitted: map[string]map[plan.Ref]time.Time{},
	}
	g.absent = absences{wake: g.wake, waiting: map[plan.Ref]*time.Timer{}, due: sets.Set[plan.Ref]{}}
	return g
}

func (g *gate) touch(namespace string) {
	if _, waiting := g.touched[namespace]; !waiting {
		g.touched[namespace] = time.Now()
	}
	g.wake.Send()
}

func (g *gate) namespaceChanged(name string) {
	if len(g.candidates[name]) > 0 {
		g.touch(name)
	}
}

func (g *gate) run(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-g.view.ready:
	}
	for g.wake.Await(ctx) {
		g.drain(ctx)
	}
}

// drain lets in all that waits. It returns false if ctx ends first.
func (g *gate) drain(ctx context.Context) bool {
	return Retry(ctx, "Changes to sources are held until Tenants and namespaces can be read", func() error { return g.pass(ctx) })
}

func (g *gate) refresh(ctx context.Context) bool {
	g.view.lock.RLock()
	all := maps.Clone(g.kinds)
	g.view.lock.RUnlock()
	for _, kind := range all {
		if kind.feed == nil {
			continue
		}
		if err := kind.feed.catchUp(ctx); err != nil && ctx.Err() == nil {
			logr.FromContextOrDiscard(ctx).Error(err, "Going on with the cached sources")
		}
	}
	return g.drain(ctx) && Retry(ctx, "Cannot read the cluster", func() error { return g.catchUp(ctx) })
}

func (g *gate) catchUp(ctx context.Context) error {
	return together(ctx, g.view.tenants.catchUp, g.view.Hub.namespaces.catchUp, g.view.members.catchUp)
}

// checkHomes is enough for a batch that brings no new value. It reads the namespaces that
// sources have left, since one that is going, or paused, holds their copies.
func (g *gate) checkHomes(ctx context.Context, absent []plan.Ref) error {
	known := map[string]string{}
	g.view.lock.RLock()
	for _, ref := range absent {
		known[ref.Namespace] = g.view.Hub.namespaces.version(key{Name: ref.Namespace})
	}
	g.view.lock.RUnlock()
	for namespace, version := range known {
		if err := g.view.Hub.RereadNamespace(ctx, namespace, version); err != nil {
			return err
		}
	}
	return nil
}

// pass lets one batch in. Sources are read first and entitlements after: the order is the point.
func (g *gate) pass(ctx context.Context) error {
	g.passing.Lock()
	defer g.passing.Unlock()
	b := g.collect()
	g.read(ctx, b)
	var err error
	if len(b.set) > 0 {
		err = g.catchUp(ctx)
	} else {
		err = g.checkHomes(ctx, slices.Concat(b.removed, b.gone))
	}
	g.view.lock.Lock()
	defer g.view.lock.Unlock()
	if err != nil {
		maps.Copy(g.touched, b.touched)
		g.absent.again(b.gone...)
		return err
	}
	g.passOver(b)
	g.commit(b)
	return nil
}

// passOver leaves the versions that were outdated during the pass for the next, so that a burst
// of changes is delivered once. It does so only briefly, or a source that never rests would starve.
func (g *gate) passOver(b *batch) {
	const longest = 500 * time.Millisecond
	b.set = slices.DeleteFunc(b.set, func(s *plan.Source) bool {
		c, since := g.candidates[s.Namespace][s.Local()], b.touched[s.Namespace]
		outdated := g.view.world.Sources[s.Ref] != nil && c != nil && newer(c.version, s.Version) && time.Since(since) < longest
		if outdated {
			g.touched[s.Namespace] = since
		}
		return outdated
	})
}

// SeenAt returns when the present version of a source was first seen.
func (v *View) SeenAt(source plan.Ref) time.Time {
	v.lock.RLock()
	defer v.lock.RUnlock()
	return v.gate.admitted[source.Namespace][source]
}
