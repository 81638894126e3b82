package tenant

import (
	"cmp"
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/tenantstatus"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/syncer"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// ensureNamespace makes, adopts or repairs the tenant's namespace in the hub, and returns the tenant as it is afterwards.
func (r *Reconciler) ensureNamespace(ctx context.Context, t tenantstatus.Facts) (tenantstatus.Facts, error) {
	step := t.NamespaceStep
	if step.Action == decide.None {
		return t, nil
	}
	// The cache may not show yet that the Tenant is being deleted. An owner reference put back
	// then would undo --cascade=orphan, and a namespace made again would outlive a retained Tenant.
	makesAgain := step.Action == decide.Create && t.Status.Namespace != ""
	if step.AddsOwner || makesAgain {
		if err := r.confirmUnchanged(ctx, t); err != nil {
			return t, err
		}
	}
	if step.Action == decide.Create && !tenancy.SelfMade(t.Name) {
		r.Syncer.MakeWay()
	}
	if err := r.Syncer.WriteNamespace(ctx, step); err != nil {
		return t, err
	}
	r.noteNamespaceWrite(t)
	if now, exists := r.observe(t.Name); exists {
		return now, nil
	}
	return t, syncer.ErrOutdated
}

// noteNamespaceWrite records an Event for a write of the namespace. A new Tenant's first namespace gets none: its
// status says the same, and the Event would be one more write for every Tenant.
func (r *Reconciler) noteNamespaceWrite(t tenantstatus.Facts) {
	step, about := t.NamespaceStep, base.About("Tenant", t.Tenant)
	switch {
	case step.Action == decide.Create && t.Status.Namespace == "":
	case step.Action == decide.Create:
		r.Events.Note(about, "NamespaceCreated", fmt.Sprintf("Created namespace %q again", step.Name))
	case step.Have.Annotations[v1alpha1.AnnotationTenantUID] != string(t.UID):
		r.Events.Note(about, "NamespaceAdopted", fmt.Sprintf("Took up namespace %q", step.Name))
	default:
		r.Events.Note(about, "NamespaceUpdated", fmt.Sprintf("Updated namespace %q", step.Name))
	}
}

// confirmUnchanged returns syncer.ErrOutdated if the API server has a Tenant that differs from the cached one.
func (r *Reconciler) confirmUnchanged(ctx context.Context, t tenantstatus.Facts) error {
	live, err := r.Tenants.Get(ctx, "", t.Name)
	if err != nil {
		return cmp.Or(client.IgnoreNotFound(err), syncer.ErrOutdated)
	}
	r.State.PutTenant(live)
	if live.UID != t.UID || live.Generation != t.Generation || live.DeletionTimestamp != nil {
		return syncer.ErrOutdated
	}
	return nil
}
