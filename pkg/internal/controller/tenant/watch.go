package tenant

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/tenantstatus"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// nameQueue enqueues Tenants by name.
type nameQueue struct{ requests base.Queue[reconcile.Request] }

func (q nameQueue) Add(name string) { q.requests.Add(base.Request("", name)) }

func (r *Reconciler) watch(ctx context.Context, requests base.Queue[reconcile.Request]) {
	queue := nameQueue{requests}
	r.Progress.FollowNamespaces(ctx, func(c progress.Notification) {
		for _, name := range r.State.TenantsRequesting(c.Namespace) {
			// A rotation passes through every namespace, and does not change the status of a Tenant that is Ready.
			if c.NewProblems || !r.isReady(name) {
				queue.Add(name)
			}
		}
	})
	r.Quotas.Subscribe(ctx, queue)
	base.FollowTenants(ctx, r.State, func(name string) {
		queue.Add(name)
		// A parent's status says whether it owns its self-made children.
		if parent, _, selfMade := tenancy.CutSelfMade(name); selfMade {
			queue.Add(parent)
		}
	})
	metrics.Serve(ctx, r.exportGauges, metrics.Tenants)
}

func (r *Reconciler) isReady(name string) bool {
	t := r.State.Tenant(name)
	return t != nil && tenantstatus.IsReady(t.Tenant)
}
