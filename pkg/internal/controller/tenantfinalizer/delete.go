package tenantfinalizer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// memberTimeout keeps a member that has just died from holding the workers.
const memberTimeout = 5 * time.Second

// deleteNamespaces deletes a deleted Tenant's namespaces in members, and returns the members that are still to do.
func (r *Reconciler) deleteNamespaces(ctx context.Context, t *tenancy.Tenant, members []cluster.ID) (left []cluster.ID, err error) {
	if len(members) == 0 {
		return nil, nil
	}
	stay, err := r.namespacesStay(ctx, t)
	if err != nil {
		return members, err
	}
	if stay {
		return nil, nil
	}
	for _, id := range members {
		done, failure := r.deleteIn(ctx, id, t)
		if !done {
			left = append(left, id)
		}
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("deleting namespace %q in member %q: %w", t.NamespaceName, id.MemberName(), failure))
		}
	}
	if len(left) > 0 {
		err = errors.Join(err, r.releaseHubNamespace(ctx, t))
	}
	return left, err
}

// releaseHubNamespace turns the Tenant's deletion into a foreground deletion, in which the garbage collector does not
// wait for finalizers. Otherwise the hub's namespace, and the team's rights there, would stay while a member is down.
func (r *Reconciler) releaseHubNamespace(ctx context.Context, t *tenancy.Tenant) error {
	if !r.State.OwnsActiveNamespace(t) || slices.Contains(t.Finalizers, metav1.FinalizerDeleteDependents) {
		return nil
	}
	return client.IgnoreNotFound(r.Tenants.DeleteWith(ctx, metav1.DeletePropagationForeground, "", t.Name, t.UID, t.ResourceVersion))
}

// namespacesStay says whether the namespaces outlive the Tenant. They do if the Tenant is retained, protected or
// deleted with --cascade=orphan, or if it goes with its CRD.
//
// In an orphan delete, the garbage collector first takes the owner reference off the hub's namespace, and then drops
// the orphan finalizer. We read the Tenant before the namespace, so one of the two shows such a delete however late we look.
func (r *Reconciler) namespacesStay(ctx context.Context, t *tenancy.Tenant) (bool, error) {
	live, err := r.Tenants.Get(ctx, "", t.Name)
	if err != nil || live.UID != t.UID {
		return true, client.IgnoreNotFound(err)
	}
	crd, err := r.CRDs.CRD(ctx, "tenants")
	if err != nil || crd.DeletionTimestamp != nil {
		return true, client.IgnoreNotFound(err)
	}
	var inHub *tenancy.Namespace
	if ns, err := r.HubNamespaces.Get(ctx, "", t.NamespaceName); err == nil {
		inHub = tenancy.ReadNamespace(ns)
	} else if !apierrors.IsNotFound(err) {
		return true, err
	}
	return !provision.TakesMembersAlong(live, inHub), nil
}

func (r *Reconciler) deleteIn(ctx context.Context, id cluster.ID, t *tenancy.Tenant) (done bool, err error) {
	member, online := r.Member(id)
	if !online {
		return false, nil // The Tenant is enqueued again when the member comes back or is deleted.
	}
	ctx, cancel := context.WithTimeout(ctx, memberTimeout)
	defer cancel()
	obj, err := member.Namespaces.Get(ctx, "", t.NamespaceName)
	if err == nil {
		ns := tenancy.ReadNamespace(obj)
		if ns.Terminating || !provision.GoesInMember(r.State.Rules(), t.Tenant, member.HubID, ns) {
			return true, nil
		}
		err = deleteNamespace(ctx, id, member.Namespaces, obj)
	}
	err = client.IgnoreNotFound(err)
	return err == nil, err
}

// deleteNamespace first takes off a mark of protection that is out of date, as it is in a member that was down or
// deselected when the protection ended. Otherwise the member's admission guard would refuse the deletion for ever.
func deleteNamespace(ctx context.Context, id cluster.ID, api NamespaceClient, ns *corev1.Namespace) (err error) {
	if metav1.HasLabel(ns.ObjectMeta, v1alpha1.LabelProtected) {
		ns, err = api.Patch(ctx, ns, func(ns *corev1.Namespace) { delete(ns.Labels, v1alpha1.LabelProtected) })
		metrics.CountWrite(id, "patch", err)
		if err != nil {
			return err
		}
	}
	err = api.Delete(ctx, "", ns.Name, ns.UID, ns.ResourceVersion)
	metrics.CountWrite(id, "delete", err)
	return err
}
