package subtenant

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
)

func (r *Reconciler) writeTenant(ctx context.Context, step provision.SubtenantStep) error {
	if step.AddsOwner {
		// As for a namespace: putting the owner back must not undo --cascade=orphan.
		parent, err := r.Client.Tenants.Get(ctx, "", step.Parent.Name)
		if err != nil {
			return client.IgnoreNotFound(err)
		}
		if parent.UID != step.Parent.UID || parent.Generation != step.Parent.Generation {
			return nil
		}
	}
	var stored *v1alpha1.Tenant
	var err error
	if step.Action == decide.Create {
		stored, err = r.Client.Tenants.Create(ctx, step.Want)
	} else {
		stored, err = r.Client.Tenants.Patch(ctx, step.Have, step.Want.DeepCopyInto)
	}
	if err == nil {
		err = r.State.AwaitTenant(ctx, stored)
	}
	r.unsure = err != nil
	return err
}

// deleteTenant deletes a self-made Tenant if its team has deleted the Subtenant. A read has shown that to be gone,
// but a Subtenant also goes with its namespace or its CRD, so those are read too, and after it.
func (r *Reconciler) deleteTenant(ctx context.Context, namespace string, t *v1alpha1.Tenant) error {
	ns, err := r.Client.Namespaces.Get(ctx, "", namespace)
	if err != nil || ns.DeletionTimestamp != nil || string(ns.UID) != t.Annotations[v1alpha1.AnnotationSourceNamespaceUID] {
		return client.IgnoreNotFound(err)
	}
	crd, err := r.Client.CRD(ctx, "subtenants")
	if err != nil || crd.DeletionTimestamp != nil {
		return client.IgnoreNotFound(err)
	}
	// A CRD that is younger than the Subtenant has been deleted and made again.
	if crd.CreationTimestamp.UTC().Format(time.RFC3339) > t.Annotations[v1alpha1.AnnotationSubtenantCreated] {
		return nil
	}
	return client.IgnoreNotFound(r.Client.Tenants.Delete(ctx, "", t.Name, t.UID, t.ResourceVersion))
}
