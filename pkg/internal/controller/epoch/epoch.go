// Package epoch keeps the book of epochs in step with the Tenants. It makes no request while no source generates values.
package epoch

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/advice"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/history"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/state"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/text"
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
	return base.Add(mgr, base.Controller{Name: "epoch", Workers: 1, GroupOf: deps.ByTeamOfNamespace, After: deps.Syncer.Started(), Watch: r.watch}, r)
}

func (r *Reconciler) watch(ctx context.Context, queue base.Queue) {
	book := base.Request(r.State.Rules().Garden, history.EpochsName)
	r.State.Subscribe(ctx, func(c state.Change) {
		concerned := r.needed.Load() && slices.Contains([]state.ChangeType{state.TargetChanged, state.CopiesListed, state.EverythingChanged}, c.Type)
		if c.Type == state.HolderChanged {
			concerned = r.refusing.Load()
		} else if c.Type == state.SourceChanged {
			r.State.Read(func(w *plan.World) { concerned = w.Sources[c.Key] != nil && w.Sources[c.Key].Generates() })
		}
		if concerned {
			queue.Add(book)
		}
	})
	queue.Add(book)
}

// Reconcile stores the entries that have changed, and only then lets the world have them.
func (r *Reconciler) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	var known plan.Epochs
	var garden types.UID
	r.State.Read(func(w *plan.World) {
		ns := w.Hub.Namespaces[w.Garden]
		if r.needed.Store(len(w.Generating()) > 0); ns.Active() {
			known, garden = w.Epochs, ns.UID
		}
	})
	if !r.needed.Load() || garden == "" || (known.Garden == garden && !known.Failure.IsSet() && len(r.changes(known.Book)) == 0) {
		return reconcile.Result{}, nil
	}
	book, stored, err := history.ReadEpochs(ctx, r.Client, r.State.Rules(), garden)
	var changes map[string]epochs.Entry
	if err == nil {
		if changes = r.changes(book); len(changes) > 0 {
			maps.Copy(book.Tenants, changes)
			err = history.WriteEpochs(ctx, r.Client, r.State.Rules(), book, stored)
		}
	}
	switch {
	case kube.LostRace(err):
	case err != nil:
		known.Failure = advice.New("waits, since its generated values cannot be recorded in the Secret %s/%s: %s", r.State.Rules().Garden, history.EpochsName, text.Line(kube.Cause(err), 300))
		r.State.SetEpochs(known, nil)
	case known.Garden != garden || known.Failure.IsSet():
		r.State.SetEpochs(plan.Epochs{Book: book}, nil)
	default:
		r.State.SetEpochs(plan.Epochs{Book: book}, differing(known.Book, book))
	}
	return reconcile.Result{}, err
}

// changes returns the entries that a book lacks.
func (r *Reconciler) changes(book epochs.Book) map[string]epochs.Entry {
	changes, refused := map[string]epochs.Entry{}, []*tenancy.Tenant{}
	members := []string{""}
	r.State.Read(func(w *plan.World) {
		sources := w.Generating()
		members = slices.AppendSeq(members, maps.Keys(w.Members))
		for name, t := range w.Tenants {
			if book.Records(t.Tenant) || !w.GetsGenerated(t, sources) {
				continue
			}
			if e, allowed := book.Next(t.Tenant, false); allowed {
				changes[name] = e
			} else {
				refused = append(refused, t)
			}
		}
		for name, e := range book.Tenants {
			if w.Tenants[name] == nil && e.Holder != "" && !e.Gone {
				e.Gone = true
				changes[name] = e
			}
		}
	})
	r.refusing.Store(len(refused) > 0)
	for _, member := range members {
		r.State.ReadCluster(member, func(w *plan.World, cluster *plan.Cluster) {
			sources := w.Generating()
			for _, t := range refused {
				if e, allowed := book.Next(t.Tenant, w.TakesUp(cluster, t, book.Tenants[t.Name].Holder, sources)); allowed {
					changes[t.Name] = e
				}
			}
		})
	}
	return changes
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
