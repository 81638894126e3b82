package subtenant

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

func (r *Reconciler) writeTenant(ctx context.Context, step provision.SubtenantStep) error {
	if step.AddsOwner {
		// A delete of the parent with --cascade=orphan removes the owner reference, and the cache may not show that
		// delete yet. Putting the reference back would have the Tenant deleted after all.
		parent, err := r.api.tenants.Get(ctx, "", step.Parent.Name)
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
		stored, err = r.api.tenants.Create(ctx, step.Want)
	} else {
		stored, err = r.api.tenants.Patch(ctx, step.Have, step.Want.DeepCopyInto)
	}
	if err == nil {
		err = r.state.AwaitTenant(ctx, stored)
	}
	r.cacheMayLag = err != nil
	return err
}

// deleteWithdrawn deletes a self-made Tenant if its team has deleted the Subtenant. A read has shown that to be gone,
// but a Subtenant also goes with its namespace or its CRD, so those two are read as well, after the Subtenant.
func (r *Reconciler) deleteWithdrawn(ctx context.Context, namespace string, t *v1alpha1.Tenant) error {
	ns, err := r.api.getNamespace(ctx, "", namespace)
	if err != nil || ns.DeletionTimestamp != nil || string(ns.UID) != t.Annotations[v1alpha1.AnnotationSourceNamespaceUID] {
		return client.IgnoreNotFound(err)
	}
	crd, err := r.api.getCRD(ctx, "subtenants")
	if err != nil || crd.DeletionTimestamp != nil {
		return client.IgnoreNotFound(err)
	}
	// A CRD that is younger than the Subtenant has been deleted and made again.
	if crd.CreationTimestamp.UTC().Format(time.RFC3339) > t.Annotations[v1alpha1.AnnotationSubtenantCreated] {
		return nil
	}
	return client.IgnoreNotFound(r.api.tenants.Delete(ctx, "", t.Name, t.UID, t.ResourceVersion))
}

// deleteExpired deletes the Tenant of a Subtenant that says Expired, unless a renewal is on its way to the cache.
func (r *Reconciler) deleteExpired(ctx context.Context, sub *v1alpha1.Subtenant, t *v1alpha1.Tenant) error {
	live, exists, err := r.subtenants.Reread(ctx, cache.KeyOf(sub))
	if !exists || live.ResourceVersion != sub.ResourceVersion {
		return err
	}
	return client.IgnoreNotFound(r.api.tenants.Delete(ctx, "", t.Name, t.UID, t.ResourceVersion))
}
