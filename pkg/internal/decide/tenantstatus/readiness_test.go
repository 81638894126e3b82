package tenantstatus

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func TestDecide(t *testing.T) {
	ready := func(f *Facts) {
		f.NamespaceStep.Have = &tenancy.Namespace{}
		f.Status = Next(*f, Synced)
	}
	failed := []condition.Condition{condition.New(v1alpha1.ReasonCopyFailed, "refused")}
	const provisioning = v1alpha1.ReasonProvisioning
	for name, c := range map[string]struct {
		change          func(*Facts)
		reason, message string
		completes       bool
	}{
		"all is in place":           {func(*Facts) {}, Synced.Reason, Synced.Message, true},
		"it was Ready already":      {ready, Synced.Reason, Synced.Message, false},
		"the namespace is missing":  {func(f *Facts) { f.NamespaceStep.Action = decide.Create }, provisioning, "still being written", false},
		"a copy is missing":         {func(f *Facts) { f.PendingCopies = 1 }, provisioning, "still being written", false},
		"a list is outstanding":     {func(f *Facts) { f.WatchHealth.Loading = true }, provisioning, "still being written", true},
		"the quota is not in force": {func(f *Facts) { f.Quota.Pending = true }, provisioning, "not in force yet", false},
		"a rotation passes through": {func(f *Facts) { ready(f); f.PendingCopies = 1 }, Synced.Reason, Synced.Message, false},
		"a copy fails":              {func(f *Facts) { ready(f); f.CopyProblems = failed }, v1alpha1.ReasonCopyFailed, "refused", false},
		"the budget is short":       {func(f *Facts) { f.Quota.Problems = []condition.Condition{short(1)} }, v1alpha1.ReasonQuotaShort, "1 short", false},
		"a quota key is ignored":    {func(f *Facts) { f.RefusedQuotaKey = short(2) }, v1alpha1.ReasonQuotaShort, "2 short", false},
	} {
		f := acme()
		c.change(&f)
		got := Decide(f)
		if got.Reason != c.reason || !strings.Contains(got.Message, c.message) || got.Completes != c.completes || got.Waiting != (c.reason == provisioning) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestProblemStaysWhileAListIsUnderWay(t *testing.T) {
	f, failed := acme(), condition.New(v1alpha1.ReasonCopyFailed, "refused")
	f.Status, f.WatchHealth.Loading = Next(f, failed), true
	if got := Decide(f); !got.Equal(failed) || got.Waiting {
		t.Errorf("during the list: got %+v", got)
	}
	offline := condition.New(v1alpha1.ReasonMemberNotReady, "eu does not answer")
	f.MemberProblems = []condition.Condition{offline}
	if got := Decide(f); !got.Equal(offline) {
		t.Errorf("with a new problem: got %+v", got)
	}
	both := condition.Summarise([]condition.Condition{failed, offline})
	f.Status = Next(f, both)
	if got := Decide(f); !got.Equal(both) {
		t.Errorf("with one of two problems known: got %+v", got)
	}
	f.MemberProblems = nil
	f.Generation++
	if got := Decide(f); got.Reason != v1alpha1.ReasonProvisioning {
		t.Errorf("with a new spec: got %+v", got)
	}
	f.Status, f.WatchHealth.Loading = Next(f, failed), false
	if got := Decide(f); !got.Equal(Synced) {
		t.Errorf("after the list: got %+v", got)
	}
}

// Each step adds a problem that matters more than all before it.
func TestReadinessNamesTheMostPressingProblem(t *testing.T) {
	f := acme()
	f.Status = Next(f, Synced)
	for _, step := range []struct {
		where  *condition.Condition
		reason string
	}{
		{&f.WatchHealth.Problem, v1alpha1.ReasonUnobserved},
		{&f.GardenProblem, v1alpha1.ReasonGardenNotFound},
		{&f.NamespaceStep.Problem, v1alpha1.ReasonNamespaceConflict},
		{&f.NamespaceRefusal, v1alpha1.ReasonNamespaceInvalid},
	} {
		step.where.Reason = step.reason
		if got := Decide(f); got.Reason != step.reason {
			t.Errorf("got %q, want %q", got.Reason, step.reason)
		}
	}
}

func TestDeletedTenantReportsOnlyMembersThatAreNotReady(t *testing.T) {
	offline := condition.Condition{Reason: v1alpha1.ReasonMemberNotReady, Message: "eu"}
	conflict := condition.Condition{Reason: v1alpha1.ReasonNamespaceConflict, Message: "asia"}
	for want, problems := range map[condition.Condition][]condition.Condition{offline: {conflict, offline}, {}: {conflict}} {
		f := acme()
		f.DeletionTimestamp, f.MemberProblems = new(metav1.Now()), problems
		if got := Decide(f); got != (Readiness{Condition: want}) {
			t.Errorf("got %+v, want %v and no wait", got, want)
		}
	}
}

func TestWhenItIsTooEarlyToSay(t *testing.T) {
	for name, c := range map[string]struct {
		waited                        time.Duration
		backlog                       int
		inUse, becomesProtected, want bool
	}{
		"at first":                          {want: true},
		"its own writes are slow":           {waited: Slow, backlog: 2},
		"it waits behind other tenants":     {waited: Slow, backlog: 3, want: true},
		"a new Tenant is protected":         {becomesProtected: true, want: true},
		"a Tenant in use becomes protected": {inUse: true, becomesProtected: true},
	} {
		f := acme()
		f.Protected = c.becomesProtected
		if c.inUse {
			f.Status.Namespace = "tenant-acme"
		}
		if got := TooEarlyToSay(f, Readiness{PendingWrites: 2}, c.waited, c.backlog); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
