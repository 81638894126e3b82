package tenant

import (
	"context"
	"errors"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/decide/tenantstatus"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/syncer"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// fixture stands in for all that the reconciler works with. It has one Tenant, acme, whose namespace exists.
type fixture struct {
	basetest.Calls
	State
	Progress
	Quotas
	r     *Reconciler
	clock *clocktesting.FakeClock

	facts  tenantstatus.Facts
	live   *v1alpha1.Tenant
	copies progress.Report
	quota  budget.Report
}

func newFixture() *fixture {
	f := &fixture{clock: clocktesting.NewFakeClock(time.Now()), live: &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: "acme", UID: "1"}}}
	f.facts.Tenant = &tenancy.Tenant{Tenant: f.live.DeepCopy(), NamespaceName: "tenant-acme"}
	f.facts.NamespaceStep = provision.NamespaceStep{Name: "tenant-acme", Have: &tenancy.Namespace{}}
	f.r = New(Config{
		State: f, Tenants: f, Syncer: f, Progress: f, Quotas: f, Events: basetest.Events{Calls: &f.Calls}, Clock: f.clock,
		SuspectSecondController: func() { _ = f.Add("suspect") },
	})
	return f
}

// expectReconcile reconciles acme, and checks the calls and when it asks to be called again.
func (f *fixture) expectReconcile(t *testing.T, lookAgain time.Duration, calls ...string) {
	t.Helper()
	if result, err := f.r.Reconcile(t.Context(), base.Request("", "acme")); err != nil || result.RequeueAfter != lookAgain {
		t.Errorf("got %+v and the error %v, want another look in %s", result, err, lookAgain)
	}
	f.Expect(t, calls...)
}

func (f *fixture) removeNamespace() {
	f.facts.NamespaceStep = provision.NamespaceStep{Name: "tenant-acme", Action: decide.Create}
}

func (f *fixture) use(pods string) {
	f.facts.HasBudget = true
	f.quota.Status = &v1alpha1.QuotaStatus{QuotaAmounts: v1alpha1.QuotaAmounts{Used: corev1.ResourceList{"pods": resource.MustParse(pods)}}}
}

func (f *fixture) TenantFacts(string) (tenantstatus.Facts, bool) {
	return f.facts, f.facts.Tenant != nil
}
func (*fixture) OverLimit(cluster.ID, string) (none condition.Condition) { return none }
func (f *fixture) QuotaInForce(context.Context, cluster.ID, string) bool {
	return f.Add("read quota") == nil
}

func (f *fixture) PutTenant(t *v1alpha1.Tenant) {
	f.facts.Tenant = &tenancy.Tenant{Tenant: t, NamespaceName: "tenant-acme"}
}
func (f *fixture) Namespace(cluster.ID, string) progress.Report             { return f.copies }
func (f *fixture) Report(*tenancy.Tenant, bool, []cluster.ID) budget.Report { return f.quota }
func (f *fixture) MakeWay()                                                 { _ = f.Add("make way") }
func (f *fixture) Sync(string, []cluster.ID)                                { _ = f.Add("sync") }
func (*fixture) Backlog() int                                               { return 0 }

func (f *fixture) WriteNamespace(context.Context, provision.NamespaceStep) error {
	err := f.Add("write namespace")
	if err == nil {
		f.facts.NamespaceStep = provision.NamespaceStep{Name: "tenant-acme", Have: &tenancy.Namespace{}}
	}
	return err
}

func (f *fixture) Get(context.Context, string, string) (*v1alpha1.Tenant, error) {
	return f.live, f.Add("get")
}

func (f *fixture) UpdateStatus(_ context.Context, t *v1alpha1.Tenant) (*v1alpha1.Tenant, error) {
	return t, f.Add("status %s", condition.Ready(t.Status.Conditions).Reason)
}

func TestNewTenantCostsOneWriteOfItsStatus(t *testing.T) {
	f := newFixture()
	f.removeNamespace()
	f.copies.Pending = 1
	f.expectReconcile(t, tenantstatus.Slow, "make way", "write namespace", "sync")
	f.copies.Pending = 0
	f.expectReconcile(t, 0, "sync", "status Synced")
	f.expectReconcile(t, 0, "sync")
}

func TestSlowCopiesShowAsProvisioning(t *testing.T) {
	f := newFixture()
	f.copies.Pending = 1
	f.expectReconcile(t, tenantstatus.Slow, "sync")
	f.clock.Step(tenantstatus.Slow)
	f.expectReconcile(t, 0, "sync", "status Provisioning")
}

func TestTenantThatIsMadeAgainStartsAfresh(t *testing.T) {
	f := newFixture()
	f.copies.Pending = 1
	f.expectReconcile(t, tenantstatus.Slow, "sync")
	f.clock.Step(tenantstatus.Slow)
	f.facts.Tenant = nil
	f.expectReconcile(t, 0)
	f.PutTenant(f.live)
	f.expectReconcile(t, tenantstatus.Slow, "sync")
}

func TestRefusedNamespaceIsReportedAndRetried(t *testing.T) {
	f := newFixture()
	f.removeNamespace()
	refusal := apierrors.NewForbidden(schema.GroupResource{}, "", errors.New("a policy says no"))
	f.Fail("write namespace", refusal)
	if _, err := f.r.Reconcile(t.Context(), base.Request("", "acme")); !errors.Is(err, refusal) {
		t.Errorf("got the error %v", err)
	}
	reason := syncer.NamespaceProblem(f.facts.NamespaceStep, refusal).Reason
	f.Expect(t, "make way", "write namespace", "status "+reason, "warn "+reason)
}

func TestNamespaceIsNotMadeAgainForATenantThatIsBeingDeleted(t *testing.T) {
	f := newFixture()
	f.removeNamespace()
	f.facts.Status.Namespace = "tenant-acme"
	f.live.DeletionTimestamp = new(metav1.Now())
	f.expectReconcile(t, time.Second, "get")
}

func TestNamespaceThatIsMadeAgainGetsAnEvent(t *testing.T) {
	f := newFixture()
	f.removeNamespace()
	f.facts.Status.Namespace = "tenant-acme"
	f.expectReconcile(t, 0, "get", "make way", "write namespace", "note NamespaceCreated", "sync", "status Synced")
}

func TestConflictRereadsTheTenantAndRecordsNoEvent(t *testing.T) {
	f := newFixture()
	f.copies.Problems = []condition.Condition{condition.New(v1alpha1.ReasonCopyFailed, "refused")}
	f.Fail("status CopyFailed", basetest.ErrConflict)
	f.expectReconcile(t, 0, "sync", "status CopyFailed", "get")
	f.Fail("status CopyFailed", nil)
	f.expectReconcile(t, 0, "sync", "status CopyFailed", "warn CopyFailed")
}

func TestTenantTurnsReadyOnlyOnceAReadShowsItsQuota(t *testing.T) {
	f := newFixture()
	f.use("1")
	f.Fail("read quota", basetest.ErrInternal)
	f.expectReconcile(t, tenantstatus.Slow, "sync", "read quota")
	f.clock.Step(tenantstatus.Slow)
	f.expectReconcile(t, tenantstatus.Slow, "sync", "read quota", "status Provisioning")
	f.Fail("read quota", nil)
	f.expectReconcile(t, 0, "sync", "read quota", "status Synced")
}

func TestChangeOfUsageWaitsForTheGapSinceTheLastWrite(t *testing.T) {
	f := newFixture()
	f.use("1")
	f.expectReconcile(t, 0, "sync", "read quota", "status Synced")
	f.use("2")
	f.clock.Step(time.Second)
	f.expectReconcile(t, 9*time.Second, "sync")
	f.clock.Step(9 * time.Second)
	f.expectReconcile(t, 0, "sync", "status Synced")
}

func TestStatusThatMissesAnotherGardenRaisesSuspicion(t *testing.T) {
	f := newFixture()
	f.facts.Status = tenantstatus.Next(f.facts, condition.New(v1alpha1.ReasonGardenNotFound, "no orchard"))
	f.expectReconcile(t, 0, "sync", "status Synced", "suspect")
}

func TestIgnoredProtectionIsWarnedOfOnce(t *testing.T) {
	f := newFixture()
	f.facts.Annotations = map[string]string{v1alpha1.AnnotationProtected: "true"}
	f.expectReconcile(t, 0, "warn NotProtected", "sync", "status Synced")
	f.expectReconcile(t, 0, "sync")
}
