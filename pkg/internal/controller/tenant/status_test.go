package tenant

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func acme() observed {
	return observed{
		Tenant:    &tenancy.Tenant{Tenant: &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: "acme", Generation: 2}}},
		namespace: provision.NamespaceStep{Name: "tenant-acme"},
	}
}

func TestStatusSaysWhatDeletingWouldDo(t *testing.T) {
	type policy = v1alpha1.DeletionPolicy
	const retain, remove, home = v1alpha1.DeletionPolicyRetain, v1alpha1.DeletionPolicyDelete, "tenant-acme"
	had := v1alpha1.TenantStatus{Namespace: home, DeletionPolicy: remove}
	for name, c := range map[string]struct {
		before    v1alpha1.TenantStatus
		spec      policy
		has, owns bool
		namespace string
		want      policy
	}{
		"no namespace yet":                       {spec: retain},
		"Retain is asked for, but not in force":  {spec: retain, has: true, owns: true, namespace: home, want: remove},
		"Delete is asked for, but not in force":  {spec: remove, has: true, namespace: home, want: retain},
		"the namespace is missing":               {before: had, spec: remove, namespace: home, want: remove},
		"it is missing, and Retain is asked for": {before: had, spec: retain, namespace: home, want: retain},
	} {
		o := acme()
		o.Status, o.Spec.DeletionPolicy, o.owns = c.before, c.spec, c.owns
		if c.has {
			o.namespace.Have = &tenancy.Namespace{}
		}
		if got := statusOf(o, synced); got.Namespace != c.namespace || got.DeletionPolicy != c.want {
			t.Errorf("%s: got %q and %q, want %q and %q", name, got.Namespace, got.DeletionPolicy, c.namespace, c.want)
		}
	}
}

func TestIsReadyOnlyWhenSyncedAtThisGeneration(t *testing.T) {
	o := acme()
	o.Status = statusOf(o, synced)
	failing := o.DeepCopy()
	failing.Status = statusOf(o, condition.Condition{Reason: v1alpha1.ReasonCopyFailed})
	edited := o.DeepCopy()
	edited.Generation++
	if !isReady(o.Tenant.Tenant) || isReady(failing) || isReady(edited) {
		t.Errorf("synced: %t, failing: %t, edited: %t", isReady(o.Tenant.Tenant), isReady(failing), isReady(edited))
	}
}

// Each step adds a problem that matters more than all before it.
func TestReadinessNamesTheMostPressingProblem(t *testing.T) {
	o, r := acme(), &Reconciler{}
	o.Status = statusOf(o, synced)
	var refusal condition.Condition
	for _, step := range []struct {
		where  *condition.Condition
		reason string
	}{
		{&o.visibility.Lost, v1alpha1.ReasonUnobserved},
		{&o.garden, v1alpha1.ReasonGardenNotFound},
		{&o.namespace.Problem, v1alpha1.ReasonNamespaceConflict},
		{&refusal, v1alpha1.ReasonNamespaceInvalid},
	} {
		step.where.Reason = step.reason
		if got, _ := r.readiness(t.Context(), o, refusal); got.Reason != step.reason {
			t.Errorf("got %q, want %q", got.Reason, step.reason)
		}
	}
}

func TestDeletedTenantReportsOnlyMembersThatAreNotReady(t *testing.T) {
	offline := condition.Condition{Reason: v1alpha1.ReasonMemberNotReady, Message: "eu"}
	conflict := condition.Condition{Reason: v1alpha1.ReasonNamespaceConflict, Message: "asia"}
	for want, problems := range map[condition.Condition][]condition.Condition{offline: {conflict, offline}, {}: {conflict}} {
		o := acme()
		o.DeletionTimestamp, o.memberProblems = new(metav1.Now()), problems
		if got, again := (&Reconciler{}).readiness(t.Context(), o, condition.Condition{}); got != want || again != 0 {
			t.Errorf("got %v and another look in %s, want %v", got, again, want)
		}
	}
}
