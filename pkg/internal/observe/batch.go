package observe

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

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

// collect compares the touched namespaces' candidates with the world.
func (g *gate) collect() *batch {
	g.view.lock.Lock()
	defer g.view.lock.Unlock()
	b := &batch{touched: g.touched, kinds: maps.Clone(g.kinds)}
	g.touched = map[string]time.Time{}
	w := g.view.world
	for namespace := range b.touched {
		present, sources := sets.Set[plan.Ref]{}, g.applicants(namespace)
		past, refusal := w.PastLimit(namespace, sources)
		for _, source := range sources {
			present.Insert(source.Ref)
			switch c, old := g.candidates[namespace][source.Ref.Local()], w.Sources[source.Ref]; {
			case old != nil && old.Version == c.version && past.Has(c.Ref) == (old.Invalid == refusal):
			case past.Has(c.Ref):
				b.set = append(b.set, c.pastLimit(refusal))
			case c.source != nil:
				b.set = append(b.set, c.source)
			default:
				b.unread = append(b.unread, c.Ref)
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
