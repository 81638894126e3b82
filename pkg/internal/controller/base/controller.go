// Package base has what all reconcilers share: how they are added to the manager, how their requests take turns,
// and how they record Events.
package base

import (
	"context"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	crsource "sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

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
	// GroupOf puts each request in a group. The groups take turns, so that one team's backlog delays no other team.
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

// onDemand is a source that counts as synced once it has made its first request. A controller starts its
// workers only then, so the controller of a feature that nobody uses takes no memory.
type onDemand[R comparable] struct {
	crsource.TypedFunc[R]
	requested <-chan struct{}
}

func (s onDemand[R]) WaitForSync(ctx context.Context) error {
	schedule.Await(ctx, s.requested)
	return nil
}
