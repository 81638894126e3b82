package subtenant

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

var (
	created    = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	previewKey = cache.Key{Namespace: "tenant-acme", Name: "pr"}
)

// fixture stands in for the state and the API server. The team acme has one Subtenant, and the test sets its plan.
type fixture struct {
	State
	basetest.Calls
	reconciler *Reconciler
	clock      *clocktesting.FakePassiveClock
	step       provision.SubtenantStep
	// planned is called just after the state has made a plan.
	planned func()
	// live is the Subtenant as the API server has it, or nil.
	live      *v1alpha1.Subtenant
	tenant    *v1alpha1.Tenant
	namespace corev1.Namespace
}

func newFixture() *fixture {
	f := &fixture{clock: clocktesting.NewFakePassiveClock(created), planned: func() {}}
	f.tenant = &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: "acme--pr", UID: "tenant", Annotations: map[string]string{
		v1alpha1.AnnotationSubtenantCreated: formatTime(created),
	}}}
	condition.SetReady(&f.tenant.Status.Conditions, 0, condition.New(v1alpha1.ReasonSynced, "All is well"))
	f.step.Parent = &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: "acme"}}
	f.reconciler = newReconciler(Config{State: f, Hub: noLimit{}, Events: basetest.Events{Calls: &f.Calls}, Clock: f.clock}, apis{
		subtenants: fakeSubtenants{f: f}, tenants: fakeTenants{f},
		getNamespace: func(context.Context, string, string) (*corev1.Namespace, error) {
			return &f.namespace, f.Add("read the namespace")
		},
		getCRD: func(context.Context, string) (*metav1.PartialObjectMetadata, error) {
			return &metav1.PartialObjectMetadata{}, f.Add("read the CRD")
		},
	})
	f.reconciler.enqueue = func(cache.Key) {}
	f.live = &v1alpha1.Subtenant{ObjectMeta: metav1.ObjectMeta{
		Namespace: previewKey.Namespace, Name: previewKey.Name, ResourceVersion: "1", CreationTimestamp: metav1.NewTime(created),
	}}
	f.reconciler.subtenants.Put(f.live)
	return f
}

func (f *fixture) reconcile(t *testing.T, wantAgain time.Duration, wantErr error, wantCalls ...string) {
	t.Helper()
	result, err := f.reconciler.Reconcile(t.Context(), reconcile.Request{NamespacedName: previewKey})
	if result.RequeueAfter != wantAgain || !errors.Is(err, wantErr) {
		t.Errorf("got %s and %v, want %s and %v", result.RequeueAfter, err, wantAgain, wantErr)
	}
	f.Expect(t, wantCalls...)
}

func (f *fixture) SubtenantStep(cache.Key, *v1alpha1.Subtenant) provision.SubtenantStep {
	defer f.planned()
	return f.step
}

func (f *fixture) SubtenantsBehind(string) []cache.Key { return nil }
func (f *fixture) NamespacesOfSubtree(string) []string { return nil }
func (f *fixture) IsSelfMadeNamespace(string) bool     { return false }
func (f *fixture) AwaitTenant(context.Context, *v1alpha1.Tenant) error {
	return f.Add("await the Tenant")
}
func (f *fixture) CatchUpTenants(context.Context) error { return f.Add("catch up") }

type noLimit struct{ base.Hub }

func (noLimit) TeamLimit() *cache.Limit { return nil }

type fakeSubtenants struct {
	cache.Client[*v1alpha1.Subtenant]
	f *fixture
}

func (s fakeSubtenants) Get(context.Context, string, string) (*v1alpha1.Subtenant, error) {
	err := s.f.Add("read the Subtenant")
	if s.f.live == nil {
		return nil, basetest.ErrNotFound
	}
	return s.f.live, err
}

func (s fakeSubtenants) UpdateStatus(_ context.Context, sub *v1alpha1.Subtenant) (*v1alpha1.Subtenant, error) {
	if err := s.f.Add("report %s", condition.Ready(sub.Status.Conditions).Reason); err != nil {
		return nil, err
	}
	s.f.live = sub.DeepCopy()
	s.f.live.ResourceVersion += "0"
	return s.f.live, nil
}

type fakeTenants struct{ f *fixture }

func (a fakeTenants) Get(context.Context, string, string) (*v1alpha1.Tenant, error) {
	return a.f.tenant, a.f.Add("read the Tenant")
}

func (a fakeTenants) Create(_ context.Context, t *v1alpha1.Tenant) (*v1alpha1.Tenant, error) {
	return t, a.f.Add("create the Tenant")
}

func (a fakeTenants) Patch(_ context.Context, t *v1alpha1.Tenant, _ func(*v1alpha1.Tenant)) (*v1alpha1.Tenant, error) {
	return t, a.f.Add("patch the Tenant")
}

func (a fakeTenants) Delete(context.Context, string, string, types.UID, string) error {
	return a.f.Add("delete the Tenant")
}

func TestTenantIsInTheCacheBeforeTheNextOneIsCounted(t *testing.T) {
	f := newFixture()
	f.step.Action, f.step.Want = decide.Create, f.tenant
	f.Fail("create the Tenant", basetest.ErrInternal)
	f.reconcile(t, 0, basetest.ErrInternal, "create the Tenant")
	f.Fail("create the Tenant", nil)
	f.reconcile(t, 0, nil, "catch up", "create the Tenant", "await the Tenant")

	f.step.Action, f.step.Have = decide.None, f.tenant
	f.reconcile(t, 0, nil, "report Synced")
	f.reconcile(t, 0, nil)
}

func TestPreviewIsWarnedThenMarkedExpiredThenDeleted(t *testing.T) {
	const ttl, notice = 100 * time.Minute, 10 * time.Minute
	f := newFixture()
	f.step.Have, f.step.TTL = f.tenant, ttl
	f.reconcile(t, ttl-notice-2*time.Second, nil, "report Synced")

	f.clock.SetTime(created.Add(ttl - notice))
	f.Fail("warn now Expiring", basetest.ErrInternal)
	f.reconcile(t, 0, basetest.ErrInternal, "warn now Expiring", "report Synced")
	f.Fail("warn now Expiring", nil)
	f.reconcile(t, notice, nil, "warn now Expiring", "report Synced")
	f.reconcile(t, notice, nil)

	f.clock.SetTime(created.Add(ttl))
	f.Fail("report Expired", basetest.ErrConflict)
	f.reconcile(t, 0, nil, "report Expired", "read the Subtenant")
	f.Fail("report Expired", nil)
	f.reconcile(t, 0, nil, "report Expired", "warn Expired")

	f.step.Action = decide.Delete
	// The API server has a newer version than the cache, which may be a renewal.
	f.live = f.live.DeepCopy()
	f.live.ResourceVersion += "0"
	f.reconcile(t, 0, nil, "read the Subtenant")
	f.reconcile(t, 0, nil, "read the Subtenant", "delete the Tenant")
}

func TestTenantStaysIfItsSubtenantWentWithTheNamespace(t *testing.T) {
	f := newFixture()
	f.reconciler.subtenants.Forget(previewKey, f.live.ResourceVersion)
	f.live = nil
	f.step.Action, f.step.Have = decide.Delete, f.tenant
	f.namespace.DeletionTimestamp = new(metav1.NewTime(created))
	f.reconcile(t, 0, nil, "read the Subtenant", "read the namespace")
	f.namespace.DeletionTimestamp = nil
	f.reconcile(t, 0, nil, "read the Subtenant", "read the namespace", "read the CRD", "delete the Tenant")
}

func TestRoomThatIsMadeJustAfterARefusalFindsTheSubtenant(t *testing.T) {
	f := newFixture()
	f.step.Problem = condition.New(v1alpha1.ReasonLimitReached, "There is no room")
	found := make(chan []cache.Key, 1)
	f.planned = func() {
		go func() { found <- f.reconciler.mayFitAfter("tenant-acme--old") }()
		time.Sleep(20 * time.Millisecond) // Lets the handler look before the refusal is noted, if it can.
	}
	f.reconcile(t, 0, nil, "report LimitReached", "warn LimitReached")
	if got := <-found; !slices.Equal(got, []cache.Key{previewKey}) {
		t.Errorf("the handler found %v", got)
	}
}
