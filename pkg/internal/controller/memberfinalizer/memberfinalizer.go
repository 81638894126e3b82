// Package memberfinalizer keeps a Tenant until its namespaces in members are dealt with. No owner
// reference reaches across clusters, so a finalizer and a list of members stand in for one.
package memberfinalizer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

const (
	workers = 8
	// memberTimeout keeps a member that has just died from holding the workers.
	memberTimeout = 5 * time.Second
)

// Reconciler reconciles the Tenants' finalizers.
type Reconciler struct{ base.Deps }

// Add has the manager reconcile the Tenants' finalizers.
func Add(mgr manager.Manager, deps base.Deps) error {
	r := &Reconciler{deps}
	return base.Add(mgr, base.Controller[reconcile.Request]{Name: "member-finalizer", Workers: workers, GroupOf: base.ByTeamOfTenant, After: deps.Syncer.Started(), Watch: r.watch}, r)
}

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	r.WatchTenants(ctx, func(name string) {
		concerned := false
		r.State.Read(func(w *world.World) {
			t := w.Tree.Tenants[name]
			concerned = t != nil && (len(w.Members) > 0 || len(t.Finalizers) > 0)
		})
		if concerned {
			queue.Add(base.Request("", name))
		}
	})
}

// Reconcile records where a Tenant may have namespaces, and deletes those once the Tenant is deleted.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	var t *tenancy.Tenant
	var all []cluster.ID
	var hubWaits bool
	r.State.Read(func(w *world.World) {
		if t = w.Tree.Tenants[req.Name]; t != nil {
			ns := w.Hub.Namespaces[t.Home]
			all, hubWaits = w.MemberIDs(), ns.OwnedBy(t.Tenant) && !ns.Terminating
		}
	})
	if t == nil {
		return reconcile.Result{}, nil
	}
	members := slices.DeleteFunc(all, func(id cluster.ID) bool { return !r.mayHaveNamespace(t, id) })
	var err error
	if t.DeletionTimestamp != nil {
		if !slices.Contains(t.Finalizers, v1alpha1.FinalizerMembers) {
			return reconcile.Result{}, nil
		}
		members, err = r.withdraw(ctx, t, members, hubWaits)
	}
	return reconcile.Result{}, errors.Join(err, r.record(ctx, t.Tenant, members))
}

// mayHaveNamespace holds for the members that are on record, and for those in which the tenant is about to get one.
func (r *Reconciler) mayHaveNamespace(t *tenancy.Tenant, id cluster.ID) bool {
	may := slices.Contains(object.ListIn(t.Annotations, v1alpha1.AnnotationMembers), id.MemberName())
	if !may {
		r.State.ReadCluster(id, func(w *world.World, cluster *world.Contents) { may = provision.MustRecord(w, cluster, t) })
	}
	return may
}

func (r *Reconciler) record(ctx context.Context, t *v1alpha1.Tenant, members []cluster.ID) error {
	names := make([]string, len(members))
	for i, id := range members {
		names[i] = id.MemberName()
	}
	list := strings.Join(names, ",")
	if list == t.Annotations[v1alpha1.AnnotationMembers] && slices.Contains(t.Finalizers, v1alpha1.FinalizerMembers) == (list != "") {
		return nil
	}
	stored, err := r.Client.Tenants.Patch(ctx, t, func(t *v1alpha1.Tenant) {
		if t.Annotations[v1alpha1.AnnotationMembers] = list; list != "" {
			controllerutil.AddFinalizer(t, v1alpha1.FinalizerMembers)
		} else {
			delete(t.Annotations, v1alpha1.AnnotationMembers)
			controllerutil.RemoveFinalizer(t, v1alpha1.FinalizerMembers)
		}
	})
	if apierrors.IsConflict(err) {
		stored, err = r.Client.Tenants.Get(ctx, "", t.Name)
	}
	if err == nil {
		r.State.PutTenant(stored)
	}
	return client.IgnoreNotFound(err)
}

// withdraw deletes a deleted Tenant's namespaces in members, and returns the members that are still to do.
func (r *Reconciler) withdraw(ctx context.Context, t *tenancy.Tenant, members []cluster.ID, hubWaits bool) (left []cluster.ID, err error) {
	if len(members) == 0 {
		return nil, nil
	}
	if keep, err := r.keeps(ctx, t); err != nil {
		return members, err
	} else if keep {
		return nil, nil
	}
	for _, id := range members {
		done, failure := r.deleteIn(ctx, id, t)
		if !done {
			left = append(left, id)
		}
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("deleting namespace %q in member %q: %w", t.Home, id.MemberName(), failure))
		}
	}
	// The finalizer would keep the hub's namespace, and the team's rights there, for as long
	// as a member is down. In a foreground deletion the garbage collector does not wait for it.
	if len(left) > 0 && hubWaits && !slices.Contains(t.Finalizers, metav1.FinalizerDeleteDependents) {
		err = errors.Join(err, client.IgnoreNotFound(r.Client.Tenants.DeleteWith(ctx, metav1.DeletePropagationForeground, "", t.Name, t.UID, t.ResourceVersion)))
	}
	return left, err
}

// keeps says whether the namespaces outlive the Tenant: it is retained, protected, orphaned, or goes with its CRD.
// The garbage collector drops the orphan finalizer once it has taken the owner reference off the hub's
// namespace. The Tenant is therefore read first, so that one of the two shows an orphan delete however late we look.
func (r *Reconciler) keeps(ctx context.Context, t *tenancy.Tenant) (bool, error) {
	live, err := r.Client.Tenants.Get(ctx, "", t.Name)
	if err != nil || live.UID != t.UID {
		return true, client.IgnoreNotFound(err)
	}
	crd, err := r.Client.CRD(ctx, "tenants")
	if err != nil || crd.DeletionTimestamp != nil {
		return true, client.IgnoreNotFound(err)
	}
	var home *tenancy.Namespace
	if ns, err := r.Client.Namespaces.Get(ctx, "", t.Home); err == nil {
		home = tenancy.ReadNamespace(ns)
	} else if !apierrors.IsNotFound(err) {
		return true, err
	}
	return !provision.TakesMembersAlong(live, home), nil
}

func (r *Reconciler) deleteIn(ctx context.Context, id cluster.ID, t *tenancy.Tenant) (done bool, err error) {
	cluster := r.State.Cluster(id)
	if cluster == nil {
		return false, nil // Its coming back, or its deletion, brings the Tenant round again.
	}
	ctx, cancel := context.WithTimeout(ctx, memberTimeout)
	defer cancel()
	obj, err := cluster.Client.Namespaces.Get(ctx, "", t.Home)
	if err == nil {
		ns := tenancy.ReadNamespace(obj)
		if ns.Terminating || !provision.GoesInMember(cluster.Rules(), t.Tenant, cluster.HubID(), ns) {
			return true, nil
		}
		err = deleteNamespace(ctx, id, cluster.Client, obj)
	}
	err = client.IgnoreNotFound(err)
	return err == nil, err
}

// deleteNamespace first takes off a mark of protection that is out of date, as it is in a member that was down or
// deselected when the protection ended. The member's guard would refuse the deletion for ever.
func deleteNamespace(ctx context.Context, id cluster.ID, api *kube.Client, ns *corev1.Namespace) (err error) {
	if metav1.HasLabel(ns.ObjectMeta, v1alpha1.LabelProtected) {
		ns, err = api.Namespaces.Patch(ctx, ns, func(ns *corev1.Namespace) { delete(ns.Labels, v1alpha1.LabelProtected) })
		if metrics.CountWrite(id, "patch", err); err != nil {
			return err
		}
	}
	err = api.Namespaces.Delete(ctx, "", ns.Name, ns.UID, ns.ResourceVersion)
	metrics.CountWrite(id, "delete", err)
	return err
}
