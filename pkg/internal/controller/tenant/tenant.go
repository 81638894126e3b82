// Package tenant gives each Tenant its namespace in the hub, and writes its status.
package tenant

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/loop"
	"github.com/allotment-dev/allotment/pkg/internal/deliver"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

const workers = 8

// Run reconciles Tenants until ctx ends.
func Run(ctx context.Context, env loop.Env) error {
	return loop.Run(ctx, "tenant", workers, &reconciler{Env: env, waiting: map[string]time.Time{}})
}

type reconciler struct {
	loop.Env
	lock sync.Mutex
	// waiting has the Tenants whose status waits for writes, and since when.
	waiting map[string]time.Time
}

func (r *reconciler) Watch(ctx context.Context, enqueue loop.Enqueue) {
	r.Fleet.OnReport(func(t *plan.Tenant, newProblems bool) {
		if newProblems || !ready(t.Tenant) {
			enqueue("", t.Name)
		}
	})
	r.WatchTenants(ctx, func(_ *plan.World, name string) {
		enqueue("", name)
		// A parent's status says whether it owns its self-made children.
		if parent, _, selfMade := plan.CutSelfMade(name); selfMade {
			enqueue("", parent)
		}
	})
}

func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	f := r.observe(req.Name)
	if f.tenant == nil {
		r.stopWaiting(req.Name)
		return reconcile.Result{}, nil
	}
	var failure error
	if f.namespace.Action != plan.None {
		failure = r.writeNamespace(ctx, f.tenant, f.namespace)
		if failure == nil {
			return reconcile.Result{}, nil // The namespace's change brings the Tenant round again.
		}
		if errors.Is(failure, deliver.ErrOutdated) {
			return reconcile.Result{RequeueAfter: time.Second}, nil
		}
		f.refusal = deliver.NamespaceProblem(f.namespace.Name, failure)
	}
	result, err := r.report(ctx, f)
	if err = errors.Join(failure, err); err != nil {
		return reconcile.Result{}, err
	}
	return result, nil
}

func (r *reconciler) writeNamespace(ctx context.Context, t *v1alpha1.Tenant, step plan.NamespaceStep) error {
	// The cache may not show yet that the Tenant is being deleted. An owner reference put back
	// then would undo --cascade=orphan, and a namespace made again would outlive a retained Tenant.
	if step.AddsOwner || (step.Action == plan.Create && t.Status.Namespace != "") {
		live, err := r.Client.Tenants.Get(ctx, "", t.Name)
		if client.IgnoreNotFound(err) != nil {
			return err
		}
		if err != nil {
			return deliver.ErrOutdated
		}
		if r.View.WroteTenant(live); live.UID != t.UID || live.Generation != t.Generation || live.DeletionTimestamp != nil {
			return deliver.ErrOutdated
		}
	}
	if err := deliver.Namespace(ctx, r.View.Hub, step); err != nil {
		return err
	}
	reason, verb := "NamespaceUpdated", "Updated"
	if step.Action == plan.Create {
		reason, verb = "NamespaceCreated", "Created"
	} else if step.Have.Annotations[v1alpha1.AnnotationTenantUID] != string(t.UID) {
		reason, verb = "NamespaceAdopted", "Took up"
	}
	r.Events.Note(loop.About("Tenant", t), reason, fmt.Sprintf("%s namespace %q", verb, step.Name))
	return nil
}
