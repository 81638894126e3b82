// Package base has what the controllers share: their dependencies, their queue and their Events.
package base

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	crsource "sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/syncer"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// Deps is what every controller works with.
type Deps struct {
	Client   *kube.Client
	State    *state.State
	Syncer   *syncer.Syncer
	Progress *progress.Tracker
	Events   *Events
	History  *history.Keeper
	// SuspectRival reports a change that only another Allotment controller would make.
	SuspectRival func()
}

// Queue is a controller's work queue.
type Queue[R comparable] = workqueue.TypedRateLimitingInterface[R]

// Request returns the request for an object.
func Request(namespace, name string) reconcile.Request {
	return reconcile.Request{NamespacedName: types.NamespacedName{Namespace: namespace, Name: name}}
}

// Controller describes one controller, whose requests are of type R. They come from our own caches, not the manager's.
type Controller[R comparable] struct {
	Name    string
	Workers int
	// GroupOf says whose turn a request takes, so that one team's backlog delays no other.
	GroupOf func(R) string
	// LogFields returns the keys and values that say what a request is about. It is nil if R is reconcile.Request,
	// for which controller-runtime logs the object's namespace and name.
	LogFields func(R) []any
	// After is closed when the controller may begin.
	After <-chan struct{}
	// Watch arranges for changes to be enqueued until ctx ends, and enqueues what is there already.
	Watch func(ctx context.Context, queue Queue[R])
}

// Add has the manager run a reconciler while it leads.
func Add[R comparable](mgr manager.Manager, c Controller[R], r reconcile.TypedReconciler[R]) error {
	requested := make(chan struct{})
	request := sync.OnceFunc(func() { close(requested) })
	groupOf := func(req R) string {
		request()
		return c.GroupOf(req)
	}
	name := "allotment-" + c.Name
	added, err := controller.NewTyped(name, mgr, controller.TypedOptions[R]{
		Reconciler: r, MaxConcurrentReconciles: c.Workers, NeedLeaderElection: new(true), RateLimiter: schedule.ItemBackoff[R](),
		LogConstructor: c.logConstructor(mgr.GetControllerOptions().Logger.WithValues("controller", name)),
		NewQueue: func(name string, limiter workqueue.TypedRateLimiter[R]) Queue[R] {
			return schedule.NewFairRateLimitingWorkqueue(name, limiter, groupOf)
		},
		// A program that embeds Allotment may make several managers, one after the other.
		SkipNameValidation: new(true),
		// The first request may never come.
		CacheSyncTimeout: 100 * 365 * 24 * time.Hour,
	})
	if err != nil {
		return err
	}
	return added.Watch(onDemand[R]{requested: requested, TypedFunc: func(ctx context.Context, queue Queue[R]) error {
		go func() {
			if schedule.Await(ctx, c.After) {
				c.Watch(logr.NewContext(ctx, added.GetLogger()), queue)
			}
		}()
		return nil
	}})
}

// logConstructor returns nil for a controller without LogFields, so that controller-runtime uses its default.
func (c Controller[R]) logConstructor(log logr.Logger) func(*R) logr.Logger {
	if c.LogFields == nil {
		return nil
	}
	return func(req *R) logr.Logger {
		if req == nil {
			return log
		}
		return log.WithValues(c.LogFields(*req)...)
	}
}

// onDemand is a source that counts as synced once it has made its first request. A controller starts
// its workers only then, so that one for a feature which nobody uses takes no memory.
type onDemand[R comparable] struct {
	crsource.TypedFunc[R]
	requested <-chan struct{}
}

func (s onDemand[R]) WaitForSync(ctx context.Context) error {
	schedule.Await(ctx, s.requested)
	return nil
}

// Members returns every member in sorted order, whether or not it is online.
func (d Deps) Members() (members []cluster.ID) {
	d.State.Read(func(w *world.World) { members = w.MemberIDs() })
	return members
}

// ByTeamOfNamespace is the GroupOf of a namespaced kind.
func (d Deps) ByTeamOfNamespace(req reconcile.Request) string {
	return tenancy.TeamOfNamespace(d.State.Rules(), req.Namespace)
}

// ByTeamOfTenant is the GroupOf of Tenants. Those that administrators make share one turn, so
// that onboarding hundreds delays a team's preview no more than one busy neighbour would.
func ByTeamOfTenant(req reconcile.Request) string {
	if tenancy.SelfMade(req.Name) {
		return tenancy.TeamOf(req.Name)
	}
	return ""
}

// WatchTenants names every Tenant, now and whenever it or something that its status depends on changes.
func (d Deps) WatchTenants(ctx context.Context, changed func(name string)) {
	all := func() {
		var names []string
		d.State.Read(func(w *world.World) { names = slices.Collect(maps.Keys(w.Tree.Tenants)) })
		for _, name := range names {
			changed(name)
		}
	}
	d.State.FollowAll(ctx, func(c state.Change) {
		switch c.Type {
		case state.TenantChanged:
			changed(c.Key.Name)
		case state.EverythingChanged, state.WatchHealthChanged:
			all()
		default:
		}
	})
	all()
}
