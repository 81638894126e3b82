package observe

import (
	"context"
	"errors"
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

// batch is what is to enter the world in one step.
type batch struct {
	touched map[string]time.Time
	kinds   map[kinds.ID]sourceKind
	set     []*plan.Source
	// unread are sources whose content must be fetched first.
	unread  []plan.Ref
	removed []plan.Ref
	gone    []plan.Ref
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
	g.commit(b)
	return nil
}

// collect compares the touched namespaces' candidates with the world.
func (g *gate) collect() *batch {
	g.view.lock.Lock()
	defer g.view.lock.Unlock()
	b := &batch{touched: g.touched, kinds: maps.Clone(g.kinds)}
	g.touched = map[string]time.Time{}
	w := g.view.world
	for namespace := range b.touched {
		present, quota := sets.Set[plan.Ref]{}, w.NewQuota(namespace)
		for _, c := range g.counted(namespace) {
			present.Insert(c.ref)
			fits, old := quota.Take(c.size), w.Sources[c.ref]
			switch {
			case old != nil && old.Version == c.version && fits == (old.Invalid != quota.Refusal):
			case !fits:
				b.set = append(b.set, c.pastLimit(quota.Refusal))
			case c.source != nil:
				b.set = append(b.set, c.source)
			default:
				b.unread = append(b.unread, c.ref)
			}
		}
		for ref := range g.admitted[namespace] {
			if !present.Has(ref) {
				b.removed = append(b.removed, ref)
			}
		}
	}
	return b
}

// read fetches content and confirms absences. What cannot be read stays as it is, and holds up nothing else.
func (g *gate) read(ctx context.Context, b *batch) {
	var errs []error
	for _, ref := range b.unread {
		source, err := g.fetch(ctx, b.kinds[ref.Kind], ref)
		if source != nil {
			b.set = append(b.set, source)
		}
		if err != nil {
			errs = append(errs, err)
			time.AfterFunc(time.Second, func() {
				g.view.lock.Lock()
				defer g.view.lock.Unlock()
				g.touch(ref.Namespace)
			})
		}
	}
	for ref := range g.absent.takeDue() {
		switch source, err := g.fetch(ctx, b.kinds[ref.Kind], ref); {
		case err != nil:
			errs = append(errs, err)
			g.absent.watch(ref, time.Second)
		case source == nil:
			b.gone = append(b.gone, ref)
		default:
			g.absent.watch(ref, MaxBackoff)
		}
	}
	if err := errors.Join(errs...); err != nil && ctx.Err() == nil {
		logr.FromContextOrDiscard(ctx).Error(err, "A source is held until it can be read")
	}
}

func (g *gate) commit(b *batch) {
	v, w := g.view, g.view.world
	changed := sets.Set[string]{}
	for id, kind := range b.kinds {
		if _, known := w.Kinds[id]; !known {
			w.Kinds[id] = kind.Kind
			changed.Insert(w.Garden)
		}
	}
	for _, ref := range b.removed {
		w.DeleteSource(ref)
		if delete(g.admitted[ref.Namespace], ref); len(g.admitted[ref.Namespace]) == 0 {
			delete(g.admitted, ref.Namespace)
		}
		if c := g.candidates[ref.Namespace][ref.Local()]; w.PruneDelay.Duration == 0 && (c == nil || !c.marked) {
			b.gone = append(b.gone, ref)
		}
		changed.Insert(ref.Namespace)
		v.emit(Change{What: SourceChanged, Ref: ref})
	}
	for _, ref := range b.gone {
		w.Gone.Insert(ref)
		changed.Insert(ref.Namespace)
		time.AfterFunc(goneFor, func() {
			v.lock.Lock()
			defer v.lock.Unlock()
			w.Gone.Delete(ref)
		})
	}
	for _, source := range b.set {
		w.SetSource(source)
		if g.admitted[source.Namespace] == nil {
			g.admitted[source.Namespace] = map[plan.Ref]time.Time{}
		}
		g.admitted[source.Namespace][source.Ref] = b.touched[source.Namespace]
		g.absent.cancel(source.Ref)
		changed.Insert(source.Namespace)
		v.emit(Change{What: SourceChanged, Ref: source.Ref})
	}
	g.offersChanged(changed)
}

func (g *gate) offersChanged(namespaces sets.Set[string]) {
	v, w := g.view, g.view.world
	if namespaces.Has(w.Garden) {
		v.emit(Change{What: OfferChanged})
		return
	}
	for namespace := range namespaces {
		for _, giver := range w.Claimants(namespace) {
			for _, t := range w.Subtree(giver) {
				v.emit(Change{What: OfferChanged, Ref: plan.Ref{Namespace: t.Home}})
			}
		}
	}
}

// SeenAt returns when the present version of a source was first seen.
func (v *View) SeenAt(source plan.Ref) time.Time {
	v.lock.RLock()
	defer v.lock.RUnlock()
	return v.gate.admitted[source.Namespace][source]
}
