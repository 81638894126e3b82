// Package enrolment keeps a Tenant until its namespaces in members are dealt with. No owner
// reference reaches across clusters, so a finalizer and a list of members stand in for one.
package enrolment

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/loop"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

const (
	workers = 8
	// memberTimeout keeps a member that has just died from holding the workers.
	memberTimeout = 5 * time.Second
)

// Run reconciles the Tenants' finalizers until ctx ends.
func Run(ctx context.Context, env loop.Env) error {
	return loop.Run(ctx, "enrolment", workers, reconciler{env})
}

type reconciler struct{ loop.Env }

func (r reconciler) Watch(ctx context.Context, enqueue loop.Enqueue) {
	r.WatchTenants(ctx, func(w *plan.World, name string) {
		if t := w.Tenants[name]; t != nil && (len(w.Members) > 0 || len(t.Finalizers) > 0) {
			enqueue("", name)
		}
	})
}

func (r reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	var t *plan.Tenant
	var members []string
	var hubWaits bool
	r.View.Read(func(w *plan.World) {
		if t = w.Tenants[req.Name]; t != nil {
			ns := w.Hub.Namespaces[t.Home]
			members, hubWaits = enrolled(w, t), ns.OwnedBy(t.Tenant) && !ns.Terminating
		}
	})
	if t == nil {
		return reconcile.Result{}, nil
	}
	var err error
	if t.DeletionTimestamp != nil {
		if !slices.Contains(t.Finalizers, v1alpha1.FinalizerMembers) {
			return reconcile.Result{}, nil
		}
		members, err = r.withdraw(ctx, t, members, hubWaits)
	}
	return reconcile.Result{}, errors.Join(err, r.record(ctx, t.Tenant, members))
}

// enrolled returns the members where a tenant may have a namespace: those on record, and those about to get one.
func enrolled(w *plan.World, t *plan.Tenant) []string {
	members := slices.DeleteFunc(plan.ListIn(t.Annotations, v1alpha1.AnnotationMembers), func(name string) bool { return w.Members[name] == nil })
	for name, m := range w.Members {
		if target := w.Target(m.Cluster, t.Home); !m.Cluster.Offline && target.Role != plan.Ignored && target.Chain[0] == t &&
			(!target.Hold.Exists() || target.Open()) {
			members = append(members, name)
		}
	}
	slices.Sort(members)
	return slices.Compact(members)
}

func (r reconciler) record(ctx context.Context, t *v1alpha1.Tenant, members []string) error {
	list := strings.Join(members, ",")
	if list == t.Annotations[v1alpha1.AnnotationMembers] && slices.Contains(t.Finalizers, v1alpha1.FinalizerMembers) == (list != "") {
		return nil
	}
	patch := kube.PatchFor(t.UID, t.ResourceVersion)
	patch.Metadata.Annotations = kube.SetOrRemove(v1alpha1.AnnotationMembers, list)
	patch.Metadata.Finalizers = slices.DeleteFunc(append([]string{}, t.Finalizers...), func(f string) bool { return f == v1alpha1.FinalizerMembers })
	if list != "" {
		patch.Metadata.Finalizers = append(patch.Metadata.Finalizers, v1alpha1.FinalizerMembers)
	}
	stored, err := r.Client.Tenants.Patch(ctx, "", t.Name, patch)
	if apierrors.IsConflict(err) {
		stored, err = r.Client.Tenants.Get(ctx, "", t.Name)
	}
	if err == nil {
		r.View.WroteTenant(stored)
	}
	return client.IgnoreNotFound(err)
}

// withdraw deletes a deleted Tenant's namespaces in members, and returns the members that are still to do.
func (r reconciler) withdraw(ctx context.Context, t *plan.Tenant, members []string, hubWaits bool) (left []string, err error) {
	if len(members) == 0 {
		return nil, nil
	}
	if keep, err := r.keeps(ctx, t); err != nil {
		return members, err
	} else if keep {
		return nil, nil
	}
	for _, member := range members {
		done, failure := r.deleteIn(ctx, member, t)
		if !done {
			left = append(left, member)
		}
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("deleting namespace %q in member %q: %w", t.Home, member, failure))
		}
	}
	// The finalizer would keep the hub's namespace, and the team's rights there, for as long
	// as a member is down. In a foreground deletion the garbage collector does not wait for it.
	if len(left) > 0 && hubWaits && !slices.Contains(t.Finalizers, metav1.FinalizerDeleteDependents) {
		err = errors.Join(err, client.IgnoreNotFound(r.Client.Tenants.DeleteWith(ctx, metav1.DeletePropagationForeground, "", t.Name, t.UID, t.ResourceVersion)))
	}
	return left, err
}

// keeps says whether the namespaces outlive the Tenant: it is retained, orphaned, or goes with its CRD.
// The garbage collector drops the orphan finalizer once it has taken the owner reference off the hub's
// namespace, so with the Tenant read first, one of the two shows an orphan delete however late we look.
func (r reconciler) keeps(ctx context.Context, t *plan.Tenant) (bool, error) {
	live, err := r.Client.Tenants.Get(ctx, "", t.Name)
	if err != nil || live.UID != t.UID || live.Spec.DeletionPolicy == v1alpha1.DeletionPolicyRetain ||
		slices.Contains(live.Finalizers, metav1.FinalizerOrphanDependents) {
		return true, client.IgnoreNotFound(err)
	}
	crd, err := r.Client.CRD(ctx, "tenants")
	if err != nil || crd.DeletionTimestamp != nil {
		return true, client.IgnoreNotFound(err)
	}
	ns, err := r.Client.Namespaces.Get(ctx, "", t.Home)
	if err != nil || ns.DeletionTimestamp != nil {
		return live.Status.DeletionPolicy == v1alpha1.DeletionPolicyRetain, client.IgnoreNotFound(err)
	}
	return !plan.ReadNamespace(ns).OwnedBy(live), nil
}

func (r reconciler) deleteIn(ctx context.Context, member string, t *plan.Tenant) (done bool, err error) {
	site := r.Fleet.Site(member)
	if site == nil {
		return false, nil // Its coming back, or its deletion, brings the Tenant round again.
	}
	ctx, cancel := context.WithTimeout(ctx, memberTimeout)
	defer cancel()
	obj, err := site.Client.Namespaces.Get(ctx, "", t.Home)
	if err == nil {
		ns := plan.ReadNamespace(obj)
		if ns.Terminating || ns.Annotations[v1alpha1.AnnotationHub] != site.Cluster.Hub || ns.Annotations[v1alpha1.AnnotationTenantUID] != string(t.UID) ||
			plan.PolicyFor(t.Tenant, ns) != v1alpha1.DeletionPolicyDelete {
			return true, nil
		}
		err = site.Client.Namespaces.Delete(ctx, "", t.Home, ns.UID, ns.Version)
		metrics.CountWrite(member, "delete", err)
	}
	err = client.IgnoreNotFound(err)
	return err == nil, err
}
