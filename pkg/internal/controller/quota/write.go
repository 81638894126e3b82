package quota

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// writers is how many quotas of one subtree are written at once.
const writers = 16

// quotaClient writes the ResourceQuotas of one cluster.
type quotaClient interface {
	Create(context.Context, *corev1.ResourceQuota) (*corev1.ResourceQuota, error)
	Patch(ctx context.Context, have *corev1.ResourceQuota, change func(*corev1.ResourceQuota)) (*corev1.ResourceQuota, error)
	Delete(ctx context.Context, namespace, name string, uid types.UID, version string) error
}

// confirmBudgets reads the Tenants whose budgets a raise draws on. If any of them has changed, the raises are left out:
// a watch that lags must not let us spend a budget that was cut before.
func (r *Reconciler) confirmBudgets(ctx context.Context, steps []budget.QuotaStep) ([]budget.QuotaStep, error) {
	raises := func(step budget.QuotaStep) bool { return step.RaisesUnder != nil }
	budgets := sets.Set[*tenancy.Tenant]{}
	for _, step := range steps {
		for _, t := range step.RaisesUnder {
			if len(t.Spec.Quota) > 0 {
				budgets.Insert(t)
			}
		}
	}
	var group errgroup.Group
	group.SetLimit(writers)
	for t := range budgets {
		group.Go(func() error {
			live, err := r.Tenants.Get(ctx, "", t.Name)
			if apierrors.IsNotFound(err) || (err == nil && (live.UID != t.UID || live.Generation != t.Generation)) {
				return errOutdated
			}
			return err
		})
	}
	switch err := group.Wait(); {
	case err == nil:
		return steps, nil
	case errors.Is(err, errOutdated):
		return slices.DeleteFunc(steps, raises), nil // The change will arrive through the watch, and enqueue the subtree again.
	default:
		return slices.DeleteFunc(steps, raises), fmt.Errorf("reading a budget before spending it: %w", err)
	}
}

var errOutdated = errors.New("the Tenant has changed")

// writeAll returns the first failure. One failure stops no other write.
func (c *watchedCluster) writeAll(ctx context.Context, steps []budget.QuotaStep) error {
	var group errgroup.Group
	group.SetLimit(writers)
	for _, step := range steps {
		group.Go(func() error {
			err := client.IgnoreNotFound(c.write(ctx, step))
			// Another write, or the deletion of the namespace, came first. It will arrive through the watch.
			if kube.LostRace(err) || apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
				err = nil
			}
			c.attempts.made(step, err)
			return err
		})
	}
	return group.Wait()
}

func (c *watchedCluster) write(ctx context.Context, step budget.QuotaStep) (err error) {
	have := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: step.Namespace, Name: v1alpha1.QuotaName}}
	apply := func(obj *corev1.ResourceQuota) { step.Want.Apply(obj, c.ledger.HubID()) }
	switch q := step.Have; {
	case q == nil:
		apply(have)
		_, err = c.api.Create(ctx, have)
		metrics.CountWrite(c.id, "create", err)
	case step.Want == nil:
		err = c.api.Delete(ctx, have.Namespace, have.Name, q.UID, q.Version)
		metrics.CountWrite(c.id, "delete", err)
	default:
		have.UID, have.ResourceVersion = q.UID, q.Version
		q.Apply(have, c.ledger.HubID())
		_, err = c.api.Patch(ctx, have, apply)
		metrics.CountWrite(c.id, "patch", err)
	}
	return err
}
