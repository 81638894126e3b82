package tenant

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/syncer"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// slow is how long a Tenant's own writes may take before its status says Provisioning.
const slow = 3 * time.Second

var synced = condition.Condition{Reason: v1alpha1.ReasonSynced, Message: "The namespace and its copies are in place"}

func isReady(t *v1alpha1.Tenant) bool {
	return t.Status.ObservedGeneration == t.Generation && condition.Ready(t.Status.Conditions).Reason == v1alpha1.ReasonSynced
}

// report writes the status, if it has changed. failure is from ensureNamespace, and is returned so that it is retried.
func (r *Reconciler) report(ctx context.Context, t observed, failure error) (reconcile.Result, error) {
	if errors.Is(failure, syncer.ErrOutdated) {
		return reconcile.Result{RequeueAfter: time.Second}, nil
	}
	ready, lookAgain := r.readiness(ctx, t, syncer.NamespaceProblem(t.namespace, failure))
	if ready.IsSet() {
		if pause := r.quotaPause(t, ready); pause > 0 {
			lookAgain = pause
		} else {
			failure = errors.Join(failure, r.writeStatus(ctx, t, ready))
		}
	}
	if failure != nil {
		return reconcile.Result{}, failure
	}
	return reconcile.Result{RequeueAfter: lookAgain}, nil
}

// readiness returns the Ready condition, or nothing if it is too early to say. A new Tenant whose
// copies arrive in good time therefore costs one write of its status.
func (r *Reconciler) readiness(ctx context.Context, t observed, refusal condition.Condition) (ready condition.Condition, lookAgain time.Duration) {
	problem, pending := r.outstanding(t, refusal)
	if !problem.IsSet() && pending == 0 && !isReady(t.Tenant.Tenant) && !r.confirmQuotas(ctx, t) {
		// No event follows a read that has failed, so it takes a timer to read again.
		t.quota.Pending, pending, lookAgain = true, 1, slow
	}
	switch {
	case problem.IsSet():
		r.stopWaiting(t.Name)
		return problem, 0
	case t.DeletionTimestamp != nil:
		return ready, 0
	case pending == 0 && !t.visibility.Loading, isReady(t.Tenant.Tenant) && t.namespace.Have != nil:
		r.stopWaiting(t.Name)
		return synced, 0
	// Waiting one's turn among many is not slow, and a write for each would only lengthen the queue.
	// The guard reads protection from the status, though, so a change to that on a Tenant in use cannot wait.
	case (time.Since(r.waitingSince(t.Name)) < slow || r.Syncer.Backlog() > pending) && (t.protected == t.Status.Protected || t.Status.Namespace == ""):
		return ready, slow
	case t.quota.Pending:
		return condition.New(v1alpha1.ReasonProvisioning, "ResourceQuota %q of namespace %q is not in force yet", v1alpha1.QuotaName, t.Home).
			WithRemedy("if that lasts, see that kube-controller-manager runs, which counts quotas"), lookAgain
	default:
		return condition.New(v1alpha1.ReasonProvisioning, "Namespace %q or its copies are still being written", t.Home), 0
	}
}

// outstanding returns the most pressing problem, and how many writes are still to be made.
func (r *Reconciler) outstanding(t observed, refusal condition.Condition) (problem condition.Condition, pending int) {
	if t.DeletionTimestamp != nil {
		offline := slices.DeleteFunc(t.memberProblems, func(p condition.Condition) bool { return p.Reason != v1alpha1.ReasonMemberNotReady })
		return condition.Summarise(offline), 1
	}
	if problem = cmp.Or(refusal, t.namespace.Problem); problem.IsSet() {
		return problem, 0
	}
	if t.namespace.Action != decide.None {
		return t.visibility.Lost, 1
	}
	if problem = cmp.Or(t.garden, t.visibility.Lost); problem.IsSet() {
		return problem, 0
	}
	problems := slices.Concat(t.memberProblems, t.quota.Problems)
	if t.quota.Pending {
		pending++
	}
	for _, id := range cluster.WithHub(t.members) {
		report := r.Progress.Namespace(id, t.Home)
		pending += report.Pending
		if over := r.State.OverLimit(id, t.Home); over.IsSet() {
			report.Problems = []condition.Condition{over}
		}
		for _, p := range report.Problems {
			problems = append(problems, world.InMember(id, p))
		}
	}
	return condition.Summarise(problems), pending
}

func statusOf(t observed, ready condition.Condition) v1alpha1.TenantStatus {
	status := *t.Status.DeepCopy()
	status.ObservedGeneration, status.Protected, status.Quota = t.Generation, t.protected, t.quota.Status
	if status.Remembered = t.Remembered; t.namespace.Have != nil {
		status.Namespace = t.namespace.Name
	}
	if t.owns {
		status.DeletionPolicy = v1alpha1.DeletionPolicyDelete
	} else if status.Namespace != "" && (t.namespace.Have != nil || t.Spec.DeletionPolicy == v1alpha1.DeletionPolicyRetain) {
		status.DeletionPolicy = v1alpha1.DeletionPolicyRetain
	}
	condition.SetReady(&status.Conditions, t.Generation, ready)
	return status
}

func (r *Reconciler) writeStatus(ctx context.Context, t observed, ready condition.Condition) error {
	status := statusOf(t, ready)
	if equality.Semantic.DeepEqual(t.Status, status) {
		return nil
	}
	next := t.DeepCopy()
	next.Status = status
	stored, err := r.Client.Tenants.UpdateStatus(ctx, next)
	written := err == nil
	if apierrors.IsConflict(err) {
		stored, err = r.Client.Tenants.Get(ctx, "", t.Name)
	}
	if err != nil {
		return client.IgnoreNotFound(err)
	}
	if r.State.PutTenant(stored); written {
		r.noteWrite(t.Name, status.Quota)
	}
	was := condition.Ready(t.Status.Conditions)
	if was.IsSet() && (was.Reason == v1alpha1.ReasonGardenNotFound) != (ready.Reason == v1alpha1.ReasonGardenNotFound) {
		r.SuspectRival()
	}
	// What cannot be seen concerns every Tenant at once, and is logged where it is noticed.
	if written && ready != synced && !ready.Equal(was) && !onlyAmountsDiffer(was, ready) && ready.Reason != v1alpha1.ReasonProvisioning && ready.Reason != v1alpha1.ReasonUnobserved {
		logr.FromContextOrDiscard(ctx).Info("A Tenant is not ready", "tenant", t.Name, "reason", ready.Reason, "cause", ready.Message)
		r.Events.Warn(base.About("Tenant", t), ready)
	}
	return nil
}

func (r *Reconciler) waitingSince(name string) time.Time {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.waiting[name].IsZero() {
		r.waiting[name] = time.Now()
	}
	return r.waiting[name]
}

func (r *Reconciler) stopWaiting(name string) {
	r.lock.Lock()
	defer r.lock.Unlock()
	delete(r.waiting, name)
}
