// Package loop has what the controllers share: their surroundings, their queue and their Events.
package loop

import (
	"context"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/deliver"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// Env is what every controller works with.
type Env struct {
	Client *kube.Client
	View   *observe.View
	Fleet  *deliver.Fleet
	Events *Events
}

// Enqueue asks for one object to be reconciled. It does not block.
type Enqueue func(namespace, name string)

// Reconciler is a controller whose requests come from our own caches, not the manager's.
type Reconciler interface {
	reconcile.Reconciler
	// Watch arranges for changes to be enqueued until ctx ends, and enqueues what is there already.
	Watch(ctx context.Context, enqueue Enqueue)
}

// Run runs a controller-runtime controller until ctx ends.
func Run(ctx context.Context, name string, workers int, r Reconciler) error {
	log := logr.FromContextOrDiscard(ctx).WithValues("controller", name)
	c, err := controller.NewUnmanaged("allotment-"+name, controller.Options{
		// controller-runtime would build a logger for every request, which costs more than most requests do.
		LogConstructor: func(*reconcile.Request) logr.Logger { return logr.Discard() },
		Reconciler: reconcile.Func(func(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
			// A controller that is stopped while it starts runs its workers, although Watch has not returned.
			if ctx.Err() != nil {
				return reconcile.Result{}, nil //nolint:nilerr // Being stopped is no failure.
			}
			result, err := r.Reconcile(logr.NewContext(ctx, log), req)
			if err != nil && ctx.Err() == nil {
				log.Error(err, "Reconciling failed, and will be tried again", "namespace", req.Namespace, "name", req.Name)
			}
			return result, err
		}),
		// A panic would go unlogged; a restart is safe at any moment.
		RecoverPanic: new(false), UsePriorityQueue: new(false), MaxConcurrentReconciles: workers, SkipNameValidation: new(true),
		RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](observe.Backoff(0).Delay(), observe.MaxBackoff),
		// Loading a cache may take any time; it is logged, and the ready probe shows it.
		CacheSyncTimeout: 24 * time.Hour,
	})
	if err != nil {
		return err
	}
	err = c.Watch(source.Func(func(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
		r.Watch(ctx, func(namespace, name string) {
			queue.Add(reconcile.Request{NamespacedName: types.NamespacedName{Namespace: namespace, Name: name}})
		})
		return ctx.Err()
	}))
	if err == nil {
		err = c.Start(ctx)
	}
	if ctx.Err() != nil {
		return nil //nolint:nilerr // Being stopped while starting is no failure.
	}
	return err
}

// WatchTenants names every Tenant, now and whenever it or its surroundings change.
func (e Env) WatchTenants(ctx context.Context, enqueue func(w *plan.World, name string)) {
	e.View.Listen(ctx, func(c observe.Change) {
		if c.What == observe.TenantChanged {
			enqueue(c.World, c.Name)
		}
	})
	e.View.Read(func(w *plan.World) {
		for name := range w.Tenants {
			enqueue(w, name)
		}
	})
}

// SetReady sets the Ready condition, which is True only for the given reason, and says whether that changed it.
func SetReady(conditions *[]metav1.Condition, generation int64, state plan.Problem, good string) bool {
	status := metav1.ConditionFalse
	if state.Reason == good {
		status = metav1.ConditionTrue
	}
	return meta.SetStatusCondition(conditions, metav1.Condition{
		Type: v1alpha1.ConditionReady, Status: status, Reason: state.Reason, Message: state.Message, ObservedGeneration: generation,
	})
}

// Ready returns the reason and message of the Ready condition; both are empty if there is none.
func Ready(conditions []metav1.Condition) plan.Problem {
	if c := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady); c != nil {
		return plan.Problem{Reason: c.Reason, Message: c.Message}
	}
	return plan.Problem{}
}
