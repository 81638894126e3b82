package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// In the scenario budget, the first tenant has a budget, and all others are its children with the default share.
const (
	changeShares = "change-shares"
	churnPods    = "churn-pods"
	growCluster  = "grow-cluster"
	budgetOff    = "budget-off"
	budgetOn     = "budget-on"

	// These are the conditions of the samples.
	largeCluster  = "in a cluster four times the size"
	withoutBudget = "without a budget"
	quotaWrites   = "quota writes"
	statusWrites  = "status writes"
	defaultCPUs   = 2
)

var budgetPhases = map[string]phase{
	changeShares: allotmentOnly((*run).changeShares),
	churnPods:    allotmentOnly((*run).churnPods),
	growCluster:  allotmentOnly((*run).growCluster),
	budgetOff:    allotmentOnly(func(r *run, ctx context.Context) error { return r.setBudget(ctx, withoutBudget) }),
	budgetOn:     allotmentOnly(func(r *run, ctx context.Context) error { return r.setBudget(ctx, "") }),
}

// allotmentOnly is for a phase whose target needs no baseline.
func allotmentOnly(do phase) phase {
	return func(r *run, ctx context.Context) error {
		if r.contenderName != allotmentName {
			return nil
		}
		return do(r, ctx)
	}
}

func shareOf(cpus int) v1alpha1.Quota {
	return v1alpha1.Quota{corev1.ResourceRequestsCPU: *resource.NewQuantity(int64(cpus), resource.DecimalSI), corev1.ResourcePods: *resource.NewQuantity(int64(10*cpus), resource.DecimalSI)}
}

// budgetCPUs leaves the first tenant as much as all others have together.
func (r *run) budgetCPUs() int { return 2 * defaultCPUs * (r.size.Tenants - 1) }

// awaitQuotas waits until every tenant's quota is in force, and returns when the last one took effect. The second
// tenant's share is given in CPUs, and the other children have the default share.
func (r *run) awaitQuotas(ctx context.Context, secondTenantCPUs int) (at time.Time, err error) {
	err = r.poll(ctx, func() error {
		r.quotas.lock.Lock()
		defer r.quotas.lock.Unlock()
		for i, name := range r.allTenants().names() {
			want := defaultCPUs
			switch i {
			case 0:
				want = r.budgetCPUs()/2 + defaultCPUs - secondTenantCPUs
			case 1:
				want = secondTenantCPUs
			}
			if q := r.quotas.seen[namespaceOf(name)]; q == nil || !maps.EqualFunc(q.Status.Hard, shareOf(want), resource.Quantity.Equal) {
				return fmt.Errorf("the quota of %s is not in force with %d CPUs", name, want)
			}
		}
		at = r.quotas.enforcedAt
		return nil
	})
	return at, err
}

// provisionUnderBudget ends with the last copy or the last quota, whichever is later.
func (r *run) provisionUnderBudget(ctx context.Context, tenants tenantRange) error {
	var took time.Duration
	if err := r.measure(ctx, provision, r.copiesOf(r.sources, tenants), func([]*goal) error {
		began := time.Now()
		if err := r.contender.createTenants(ctx, r, tenants); err != nil {
			return err
		}
		at, err := r.awaitQuotas(ctx, defaultCPUs)
		took = at.Sub(began)
		return err
	}); err != nil {
		return err
	}
	last := r.lastSample()
	last.Seconds = max(last.Seconds, took.Seconds())
	fmt.Fprintf(os.Stderr, "  %-36s %7.2f s\n", "quotas in force", took.Seconds())
	return nil
}

func (r *run) patchQuota(ctx context.Context, tenant int, quota v1alpha1.Quota) error {
	patch, err := json.Marshal(map[string]map[string]v1alpha1.Quota{"spec": {"quota": quota}})
	if err != nil {
		return err
	}
	return r.hub.Client.Patch(ctx, &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: tenantName(tenant)}}, client.RawPatch(types.MergePatchType, patch))
}

// changeShares raises and lowers one share in turn. It also records the greatest number of quotas that were written for
// one change.
func (r *run) changeShares(ctx context.Context) error {
	const times = 20
	most := 0
	r.quotas.takeWritten()
	if err := r.measure(ctx, changeShares, nil, func([]*goal) error {
		return repeat(ctx, times, 0, func(i int) error {
			cpus := defaultCPUs + (i+1)%2
			if err := r.patchQuota(ctx, 1, shareOf(cpus)); err != nil {
				return err
			}
			_, err := r.awaitQuotas(ctx, cpus)
			most = max(most, len(r.quotas.takeWritten()))
			return err
		})
	}); err != nil {
		return err
	}
	r.lastSample().Copies = times
	r.addSample(sample{Phase: changeShares, Condition: quotaWrites, Writes: most})
	return r.patchQuota(ctx, 1, nil)
}

// churnPods starts a pod in each namespace in turn, and deletes it a moment later.
func (r *run) churnPods(ctx context.Context) error {
	const lasting = 30 * time.Second
	statuses := func() (int, error) {
		m, err := r.hub.Metrics(ctx)
		return m.Writes("resource=tenants", "subresource=status"), err
	}
	podIn := func(i int) *corev1.Pod {
		template := standin.Template("churn", "none")
		template.Spec.Containers[0].Resources.Requests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(fmt.Sprint(100+i%7, "m"))}
		return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespaceOf(tenantName(i % r.tenants)), Name: "churn"}, Spec: template.Spec}
	}
	if err := r.awaitLongIdle(ctx); err != nil {
		return err
	}
	r.quotas.takeWritten()
	before, err := statuses()
	if err != nil {
		return err
	}
	times, alive := 2*r.tenants, r.tenants/2
	if err := r.measure(ctx, churnPods, nil, func([]*goal) error {
		return repeat(ctx, times+alive, lasting/time.Duration(times+alive), func(i int) (err error) {
			if i < times {
				err = r.hub.Client.Create(ctx, podIn(i))
			}
			if i >= alive {
				err = errors.Join(err, r.hub.Client.Delete(ctx, podIn(i-alive)))
			}
			return err
		})
	}); err != nil {
		return err
	}
	after, err := statuses()
	took := r.lastSample().Seconds
	r.addSample(sample{Phase: churnPods, Condition: quotaWrites, Writes: len(r.quotas.takeWritten())})
	r.addSample(sample{Phase: churnPods, Condition: statusWrites, Writes: after - before, Seconds: took})
	return err
}

// growCluster adds tenants that are under no budget, and that take no copies.
func (r *run) growCluster(ctx context.Context) error {
	err := createMany(ctx, r.hub, 3*r.size.Tenants, func(name string) *v1alpha1.Tenant {
		return &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.TenantSpec{Roles: v1alpha1.Roles{}}}
	})
	if err != nil {
		return err
	}
	r.condition = largeCluster
	return errors.Join(r.awaitLongIdle(ctx), r.prepareForPhase(ctx))
}

// setBudget adds or removes the budget. It then restarts the controller, so that the next peak of memory belongs to
// that condition alone.
func (r *run) setBudget(ctx context.Context, condition string) (err error) {
	if condition == withoutBudget {
		err = r.patchQuota(ctx, 0, nil)
	} else if err = r.patchQuota(ctx, 0, shareOf(r.budgetCPUs())); err == nil {
		_, err = r.awaitQuotas(ctx, defaultCPUs)
		err = errors.Join(err, r.poll(ctx, func() error { return r.sharesAreReported(ctx) }))
	}
	if err := errors.Join(err, r.awaitLongIdle(ctx), r.prepareForPhase(ctx)); err != nil {
		return err
	}
	return r.restartWith(ctx, condition)
}

// sharesAreReported passes once each Tenant's status has its share. The controller puts those writes off by up to 10 s,
// and they must not fall into the next phase.
func (r *run) sharesAreReported(ctx context.Context) error {
	var tenants v1alpha1.TenantList
	if err := r.hub.Client.List(ctx, &tenants); err != nil {
		return err
	}
	for _, t := range tenants.Items {
		if t.Spec.Parent != "" && (t.Status.Quota == nil || !maps.EqualFunc(t.Status.Quota.Granted, shareOf(defaultCPUs), resource.Quantity.Equal)) {
			return fmt.Errorf("the status of %s does not have its share", t.Name)
		}
	}
	return nil
}
