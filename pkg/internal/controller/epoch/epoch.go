// Package epoch keeps the book of epochs in step with the Tenants. It makes no request while no source generates values.
package epoch

import (
	"context"
	"maps"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// Reconciler has a single request, for the whole book, so that many new Tenants cost few writes.
type Reconciler struct {
	base.Deps
	// needed says that a source generated values when the book was last looked at.
	needed atomic.Bool
	// refusing says that a tenant was then held, for which a restore may yet bring a copy.
	refusing atomic.Bool
}

// Add has the manager keep the book.
func Add(mgr manager.Manager, deps base.Deps) error {
	r := &Reconciler{Deps: deps}
	return base.Add(mgr, base.Controller[reconcile.Request]{Name: "epoch", Workers: 1, GroupOf: deps.ByTeamOfNamespace, After: deps.Syncer.Started(), Watch: r.watch}, r)
}

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	book := base.Request(r.State.Rules().Garden, history.EpochsName)
	r.State.FollowAll(ctx, func(c state.Change) {
		concerned := false
		switch c.Type {
		case state.TargetChanged, state.CopiesListed, state.EverythingChanged:
			concerned = r.needed.Load()
		case state.HolderChanged:
			concerned = r.refusing.Load()
		case state.SourceChanged:
			r.State.Read(func(w *world.World) { concerned = w.Sources.ByKey[c.Key] != nil && w.Sources.ByKey[c.Key].Generates() })
		default:
		}
		if concerned {
			queue.Add(book)
		}
	})
	queue.Add(book)
}

// Reconcile stores the entries that have changed, and only then lets the world have them.
func (r *Reconciler) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	var known epochs.Book
	failing := false
	var garden types.UID
	r.State.Read(func(w *world.World) {
		ns := w.Hub.Namespaces[w.Rules.Garden]
		if r.needed.Store(len(w.Generating()) > 0); ns.Active() {
			known, garden, failing = w.Epochs, ns.UID, r.State.LockedEpochFailure().IsSet()
		}
	})
	if !r.needed.Load() || garden == "" || (known.Garden == garden && !failing && len(r.changes(known)) == 0) {
		return reconcile.Result{}, nil
	}
	book, stored, err := history.ReadEpochs(ctx, r.Client, r.State.Rules(), garden)
	if err == nil {
		// Deleting the Secret forgets the names that have gone, and must not bring a value back to one that is in use.
		lost := stored == nil && known.Garden == garden && len(known.Tenants) > 0
		if lost {
			book = known.In(garden)
			maps.DeleteFunc(book.Tenants, func(_ string, e epochs.Entry) bool { return e.Gone })
		}
		if changes := r.changes(book); len(changes) > 0 || lost {
			maps.Copy(book.Tenants, changes)
			err = history.WriteEpochs(ctx, r.Client, r.State.Rules(), book, stored)
		}
	}
	switch {
	case kube.LostRace(err):
	case err != nil:
		r.State.SetEpochFailure(text.Cause("waits, since its generated values cannot be recorded in the Secret %s/%s: %s", r.State.Rules().Garden, history.EpochsName, text.Line(kube.Cause(err), 300)))
	case known.Garden != garden || failing:
		r.State.SetEpochs(book, nil)
	default:
		r.State.SetEpochs(book, differing(known, book))
	}
	return reconcile.Result{}, err
}

// changes returns the entries that a book lacks.
func (r *Reconciler) changes(book epochs.Book) map[string]epochs.Entry {
	changes, refused := map[string]epochs.Entry{}, []*tenancy.Tenant{}
	var members []cluster.ID
	r.State.Read(func(w *world.World) {
		sources := w.Generating()
		members = w.MemberIDs()
		for t := range unrecorded(w, book, sources) {
			if e, allowed := book.Next(t.Tenant, false); allowed {
				changes[t.Name] = e
				continue
			}
			refused = append(refused, t)
			if e := book.Tenants[t.Name]; e.Previews != book.OfPreviews(t.Tenant) {
				e.Previews = book.OfPreviews(t.Tenant)
				changes[t.Name] = e
			}
		}
		for name, e := range book.Tenants {
			if w.Tree.Tenants[name] == nil && e.Holder != "" && !e.Gone {
				e.Gone = true
				changes[name] = e
			}
		}
	})
	r.refusing.Store(len(refused) > 0)
	if len(refused) == 0 {
		return changes
	}
	for _, id := range cluster.WithHub(members) {
		r.State.ReadCluster(id, func(w *world.World, cluster *world.Contents) {
			sources := w.Generating()
			for _, t := range refused {
				if e, allowed := book.Next(t.Tenant, copies.TakesUp(w, cluster, t, book.Tenants[t.Name].Holder, sources)); allowed {
					changes[t.Name] = e
				}
			}
		})
	}
	return changes
}

// unrecorded returns the tenants that get generated values and that the book does not describe. A team counts if one of
// its previews gets one, since their values go with its name.
func unrecorded(w *world.World, book epochs.Book, sources []*source.Source) sets.Set[*tenancy.Tenant] {
	found := sets.Set[*tenancy.Tenant]{}
	for _, t := range w.Tree.Tenants {
		for _, concerned := range []*tenancy.Tenant{t, w.Tree.Tenants[tenancy.TeamOf(t.Name)]} {
			if concerned != nil && !found.Has(concerned) && !book.Records(concerned.Tenant) && copies.GetsGenerated(w, t, sources) {
				found.Insert(concerned)
			}
		}
	}
	return found
}

// differing is never nil, which would stand for all tenants.
func differing(a, b epochs.Book) []string {
	names := []string{}
	for name, e := range b.Tenants {
		if was := a.Tenants[name]; was.Holder != e.Holder || was.Epoch != e.Epoch || was.Turn != e.Turn {
			names = append(names, name)
		}
	}
	return names
}
