// Package stalledstart takes Ready off the statuses while a new leader cannot begin its work. The reconcilers start only
// once the cluster has been read, so the last leader's statuses would otherwise stay green for as long as a read fails.
package stalledstart

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/deliverystatus"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// lookEvery is how often the problem is asked for, and how often a pass that has failed is repeated.
const lookEvery = 5 * time.Second

// Report puts what problem returns into the statuses, until started is closed. It first waits as long as any outage may
// last unreported, so that an ordinary start costs nothing.
//
// It reads the objects from the server, because the caches are what is missing. Each kind goes its own way, since the
// list that hangs may be one of theirs.
func Report(ctx context.Context, hub *kube.Client, problem func() condition.Condition, started <-chan struct{}) {
	select {
	case <-ctx.Done():
		return
	case <-started:
		return
	case <-time.After(health.UnobservedAfter):
	}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for _, kind := range markers(hub) {
		running.Go(func() { follow(ctx, problem, kind) })
	}
	schedule.Await(ctx, started)
}

// marker puts a problem into the statuses of one kind.
type marker func(context.Context, condition.Condition) error

func markers(hub *kube.Client) []marker {
	return []marker{
		markerFor(hub.Tenants, hub.Tenants.UpdateStatus, func(t *v1alpha1.Tenant) *[]metav1.Condition { return &t.Status.Conditions }),
		markerFor(hub.Subtenants, hub.Subtenants.UpdateStatus, func(s *v1alpha1.Subtenant) *[]metav1.Condition { return &s.Status.Conditions }),
		markerFor(hub.Members, hub.Members.UpdateStatus, func(m *v1alpha1.MemberCluster) *[]metav1.Condition { return &m.Status.Conditions }),
		markerFor(hub.Deliveries, func(ctx context.Context, d *v1alpha1.Delivery) (*v1alpha1.Delivery, error) {
			deliverystatus.ClearCounts(&d.Status)
			return hub.Deliveries.Update(ctx, d)
		}, func(d *v1alpha1.Delivery) *[]metav1.Condition { return &d.Status.Conditions }),
	}
}

// follow makes one whole pass for each new problem. Nothing turns Ready before the start, so one is enough.
func follow(ctx context.Context, problem func() condition.Condition, mark marker) {
	var marked condition.Condition
	for {
		if now := problem(); now.IsSet() && !now.Equal(marked) {
			if err := mark(ctx, now); err == nil {
				marked = now
			} else if ctx.Err() == nil {
				logr.FromContextOrDiscard(ctx).Error(err, "Some statuses still say Ready, although the controller cannot start its work")
			}
		}
		if !schedule.Sleep(ctx, lookEvery) {
			return
		}
	}
}

func markerFor[T client.Object](api *kube.Resource[T], write func(context.Context, T) (T, error), conditionsOf func(T) *[]metav1.Condition) marker {
	return func(ctx context.Context, problem condition.Condition) error {
		var firstErr error
		_, listErr := api.Each(ctx, metav1.NamespaceAll, "", func(obj T) {
			if replaceReady(conditionsOf(obj), problem) {
				_, err := write(ctx, obj)
				firstErr = cmp.Or(firstErr, client.IgnoreNotFound(err))
			}
		})
		return cmp.Or(listErr, firstErr)
	}
}

// replaceReady says whether it has changed the conditions. It leaves other problems in place: they claim no success,
// and some are the only memory of a hold.
func replaceReady(conditions *[]metav1.Condition, problem condition.Condition) bool {
	ready := meta.FindStatusCondition(*conditions, v1alpha1.ConditionReady)
	if ready == nil || condition.Ready(*conditions).Equal(problem) {
		return false
	}
	if ready.Status != metav1.ConditionTrue && ready.Reason != v1alpha1.ReasonUnobserved {
		return false
	}
	// The spec has not been looked at, so the condition stays about the generation that it was about.
	condition.SetReady(conditions, ready.ObservedGeneration, problem)
	return true
}
