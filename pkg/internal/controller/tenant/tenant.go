// Package tenant gives each Tenant its namespace, has its copies synced, and writes its status.
package tenant

import (
	"context"
	"slices"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/controller/quota"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

const workers = 8

// Reconciler reconciles Tenants.
type Reconciler struct {
	base.Deps
	quotas *quota.Reconciler
	lock   sync.Mutex
	// waiting has the Tenants whose status waits for writes, and since when.
	waiting map[string]time.Time
	// written has the Tenants under a budget, and when their status was last written.
	written map[string]time.Time
	// warned has the UID, by name, of each Tenant that has been told that its mark of protection is ignored.
	warned sync.Map
}

// Add has the manager reconcile Tenants.
func Add(mgr manager.Manager, deps base.Deps, quotas *quota.Reconciler) error {
	r := &Reconciler{Deps: deps, quotas: quotas, waiting: map[string]time.Time{}, written: map[string]time.Time{}}
	return base.Add(mgr, base.Controller[reconcile.Request]{Name: "tenant", Workers: workers, GroupOf: base.ByTeamOfTenant, After: deps.Syncer.Started(), Watch: r.watch}, r)
}

// Reconcile is Allotment's main job.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	t, exists := r.observe(req.Name)
	if !exists {
		r.stopWaiting(req.Name)
		r.noteWrite(req.Name, nil)
		r.warned.Delete(req.Name)
		return reconcile.Result{}, nil
	}
	r.warnOfIgnoredProtection(t)
	t, err := r.ensureNamespace(ctx, t)
	if err != nil {
		return r.report(ctx, t, err)
	}
	r.Syncer.Sync(t.Home, t.members) // Creates and updates the wanted copies in parallel, and removes the stale ones.
	return r.report(ctx, t, nil)
}

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	r.Progress.FollowNamespaces(ctx, func(c progress.Change) {
		if c.Namespace == "" {
			return
		}
		// A rotation passes through every namespace, and is no news for a Tenant that is Ready.
		var names []string
		r.State.Read(func(w *world.World) {
			names = slices.DeleteFunc(w.Tree.Claimants(c.Namespace), func(name string) bool { return !c.NewProblems && isReady(w.Tree.Tenants[name].Tenant) })
		})
		for _, name := range names {
			queue.Add(base.Request("", name))
		}
	})
	r.quotas.OnChange(func(name string) { queue.Add(base.Request("", name)) })
	r.WatchTenants(ctx, func(name string) {
		queue.Add(base.Request("", name))
		// A parent's status says whether it owns its self-made children.
		if parent, _, selfMade := tenancy.CutSelfMade(name); selfMade {
			queue.Add(base.Request("", parent))
		}
	})
	metrics.Serve(ctx, r.count, metrics.Tenants)
}
