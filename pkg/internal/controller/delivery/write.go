package delivery

import (
	"context"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/loop"
	"github.com/allotment-dev/allotment/pkg/internal/deliver"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

const (
	writeGap = time.Second
	// brief is how long InProgress goes unsaid: a quick delivery then costs one write, and shows at once.
	brief = 300 * time.Millisecond
)

func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	have, _ := r.mirror.Get(req.Namespace, req.Name)
	r.lock.Lock()
	shared := r.byName[req.NamespacedName]
	var w wish
	if shared != nil {
		w = *shared
	}
	r.lock.Unlock()
	if shared == nil {
		return reconcile.Result{}, r.delete(ctx, have)
	}
	if wait := r.wait(w, have); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}

	next := &v1alpha1.Delivery{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	if have != nil {
		next = have.DeepCopy()
	}
	before := next.Status.DeepCopy()
	var stragglers deliver.Stragglers
	if w.reason() != v1alpha1.ReasonDelivered {
		stragglers = r.Fleet.Stragglers(w.source.Ref)
	}
	state := w.fill(&next.Status, stragglers)
	if equality.Semantic.DeepEqual(*before, next.Status) {
		return reconcile.Result{}, nil
	}
	written, err := r.write(ctx, w.facts, next)
	r.lock.Lock()
	shared.written = time.Now()
	r.lock.Unlock()
	if written {
		r.warn(ctx, w.facts, state, before)
	}
	return reconcile.Result{}, err
}

// wait says how long a Delivery must stay as it is, whatever it should say.
func (r *reconciler) wait(w wish, have *v1alpha1.Delivery) time.Duration {
	wait := time.Until(w.written.Add(writeGap))
	if w.reason() == v1alpha1.ReasonInProgress {
		wait = max(wait, time.Until(w.behindSince.Add(brief)))
	}
	if wait > 0 || have == nil || have.Status.SourceVersion != w.source.Version {
		return wait
	}
	// After a restart, members that are still connecting are no news.
	if w.Unknown > 0 && w.Pending == 0 {
		return writeGap
	}
	if loop.Ready(have.Status.Conditions).Reason == w.reason() && r.Fleet.Busy() && !r.progress.Allow() {
		return writeGap
	}
	return 0
}

func (r *reconciler) write(ctx context.Context, f facts, next *v1alpha1.Delivery) (bool, error) {
	about := f.about()
	next.OwnerReferences = []metav1.OwnerReference{{APIVersion: about.APIVersion, Kind: about.Kind, Name: about.Name, UID: about.UID}}
	send := r.Client.Deliveries.Update
	if next.UID == "" {
		send = r.Client.Deliveries.Create
	}
	stored, err := send(ctx, next)
	if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || (apierrors.IsNotFound(err) && next.UID != "") {
		_, _, err = r.mirror.Reread(ctx, next.Namespace, next.Name)
		return false, err
	}
	if err == nil {
		r.mirror.Wrote(stored)
	}
	return err == nil, err
}

func (r *reconciler) delete(ctx context.Context, d *v1alpha1.Delivery) error {
	if d == nil || d.DeletionTimestamp != nil {
		return nil
	}
	err := client.IgnoreNotFound(r.Client.Deliveries.Delete(ctx, d.Namespace, d.Name, d.UID, d.ResourceVersion))
	if err == nil {
		r.mirror.Deleted(d)
	}
	return err
}

func (f facts) about() *corev1.ObjectReference {
	return &corev1.ObjectReference{
		APIVersion: f.kind.GVK.GroupVersion().String(), Kind: f.kind.GVK.Kind, Namespace: f.source.Namespace, Name: f.source.Name, UID: f.source.UID,
	}
}

// warn goes by what the Delivery said before, so that a restart repeats nothing.
func (r *reconciler) warn(ctx context.Context, f facts, state plan.Problem, before *v1alpha1.DeliveryStatus) {
	was := loop.Ready(before.Conditions)
	if (state.Reason == v1alpha1.ReasonInvalidSource && state != was) || (state.Reason == v1alpha1.ReasonShadowed && state.Reason != was.Reason) {
		logr.FromContextOrDiscard(ctx).Info("A source is not delivered", "source", f.source.Path(), "reason", state.Reason, "cause", state.Message)
		r.Events.Warn(f.about(), state)
	}
	if !was.Exists() && f.source.Kind == kinds.RoleBindings && f.source.Namespace == r.View.Rules().Garden {
		r.Events.Warn(f.about(), plan.Problem{
			Reason:  "RoleBindingInGarden",
			Message: "This RoleBinding is in force in the garden too, where all sources are; to grant rights in tenants' namespaces only, use spec.access on a Tenant",
		})
	}
}
