package tenantstatus

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func acme() Facts {
	return Facts{
		Tenant:        &tenancy.Tenant{Tenant: &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: "acme", Generation: 2}}},
		NamespaceStep: provision.NamespaceStep{Name: "tenant-acme"},
	}
}

func TestStatusSaysWhatDeletingWouldDo(t *testing.T) {
	type policy = v1alpha1.DeletionPolicy
	const retain, remove, ofAcme = v1alpha1.DeletionPolicyRetain, v1alpha1.DeletionPolicyDelete, "tenant-acme"
	had := v1alpha1.TenantStatus{Namespace: ofAcme, DeletionPolicy: remove}
	for name, c := range map[string]struct {
		before    v1alpha1.TenantStatus
		spec      policy
		has, owns bool
		namespace string
		want      policy
	}{
		"no namespace yet":                       {spec: retain},
		"Retain is asked for, but not in force":  {spec: retain, has: true, owns: true, namespace: ofAcme, want: remove},
		"Delete is asked for, but not in force":  {spec: remove, has: true, namespace: ofAcme, want: retain},
		"the namespace is missing":               {before: had, spec: remove, namespace: ofAcme, want: remove},
		"it is missing, and Retain is asked for": {before: had, spec: retain, namespace: ofAcme, want: retain},
	} {
		o := acme()
		o.Status, o.Spec.DeletionPolicy, o.OwnsAnything = c.before, c.spec, c.owns
		if c.has {
			o.NamespaceStep.Have = &tenancy.Namespace{}
		}
		if got := Next(o, Synced); got.Namespace != c.namespace || got.DeletionPolicy != c.want {
			t.Errorf("%s: got %q and %q, want %q and %q", name, got.Namespace, got.DeletionPolicy, c.namespace, c.want)
		}
	}
}

func TestIsReadyOnlyWhenSyncedAtThisGeneration(t *testing.T) {
	o := acme()
	o.Status = Next(o, Synced)
	failing := o.DeepCopy()
	failing.Status = Next(o, condition.Condition{Reason: v1alpha1.ReasonCopyFailed})
	edited := o.DeepCopy()
	edited.Generation++
	if !IsReady(o.Tenant.Tenant) || IsReady(failing) || IsReady(edited) {
		t.Errorf("synced: %t, failing: %t, edited: %t", IsReady(o.Tenant.Tenant), IsReady(failing), IsReady(edited))
	}
}

func TestOnlyAmountsWait(t *testing.T) {
	using := func(pods string) *v1alpha1.QuotaStatus {
		return &v1alpha1.QuotaStatus{QuotaAmounts: v1alpha1.QuotaAmounts{Used: corev1.ResourceList{"pods": resource.MustParse(pods)}}}
	}
	for name, c := range map[string]struct {
		was, ready condition.Condition
		quota      *v1alpha1.QuotaStatus
		want       time.Duration
	}{
		"nothing":         {Synced, Synced, using("1"), 0},
		"the usage":       {Synced, Synced, using("2"), usageGap},
		"the shortfall":   {short(1), short(2), using("2"), shortfallGap},
		"the reason":      {short(1), Synced, using("2"), 0},
		"the budget goes": {Synced, Synced, nil, 0},
	} {
		f := acme()
		f.Quota.Status = using("1")
		f.Status = Next(f, c.was)
		f.Quota.Status = c.quota
		if got := WriteGap(f, c.ready); got != c.want {
			t.Errorf("%s: waits %s, want %s", name, got, c.want)
		}
	}
}

func short(by int) condition.Condition {
	return condition.New(v1alpha1.ReasonQuotaShort, "%d short", by)
}

func TestWhichChangesAreNewProblems(t *testing.T) {
	failed := condition.New(v1alpha1.ReasonCopyFailed, "refused")
	for name, c := range map[string]struct {
		was, ready condition.Condition
		want       bool
	}{
		"a problem":          {Synced, failed, true},
		"the same problem":   {failed, failed, false},
		"another message":    {failed, condition.New(v1alpha1.ReasonCopyFailed, "too large"), true},
		"another amount":     {short(1), short(2), false},
		"a recovery":         {failed, Synced, false},
		"slow writes":        {failed, condition.New(v1alpha1.ReasonProvisioning, "slow"), false},
		"a watch that fails": {Synced, condition.New(v1alpha1.ReasonUnobserved, "cannot list"), false},
	} {
		if got := IsNewProblem(c.was, c.ready); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
