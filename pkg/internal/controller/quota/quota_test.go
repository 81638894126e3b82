package quota

import (
	"context"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

var (
	paris  = cluster.Member("paris")
	inHub  = request{Top: "acme"}
	create = budget.QuotaStep{Namespace: "tenant-acme", Want: &budget.Limits{}}
	lower  = budget.QuotaStep{Namespace: "tenant-shop", Have: &budget.Quota{Version: "1"}, Want: &budget.Limits{}}
)

// fixture stands in for the state, the Tenants, the queue, and the ledger and the quotas of every cluster.
type fixture struct {
	basetest.Calls
	workqueue.TypedDelayingInterface[request]
	r     *Reconciler
	clock *clocktesting.FakeClock

	connections                      map[cluster.ID]*state.Connection
	watches                          []context.Context
	unlisted, unobserved, hasBudgets bool
	acme, liveAcme                   *v1alpha1.Tenant
	shares                           []*budget.TenantShare
	steps                            []budget.QuotaStep
	gone                             bool
	releasedActive                   []string
	enqueued                         []request
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{clock: clocktesting.NewFakeClock(time.Now()), connections: map[cluster.ID]*state.Connection{cluster.Hub: {}, paris: {}}}
	f.acme = &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: "acme"}}
	f.acme.Spec.Quota = v1alpha1.Quota{"pods": resource.MustParse("10")}
	f.liveAcme = f.acme.DeepCopy()
	f.r = New(Config{State: f, Tenants: tenantReader{f}, Clock: f.clock})
	f.r.open = func(*state.Connection) (ledger, quotaClient) { return f, f }
	f.r.leading, f.r.queue = t.Context(), f
	return f
}

// newWatchingFixture has the hub's quotas watched and listed.
func newWatchingFixture(t *testing.T) *fixture {
	t.Helper()
	f := newFixture(t)
	f.reconcile(t, inHub)
	f.Expect(t, "watch", "charge terminating")
	return f
}

func (f *fixture) reconcile(t *testing.T, req request) time.Duration {
	t.Helper()
	result, err := f.r.Reconcile(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return result.RequeueAfter
}

func (f *fixture) tenant() *tenancy.Tenant {
	return &tenancy.Tenant{Tenant: f.acme, NamespaceName: "tenant-acme"}
}

func (f *fixture) grant(pods string) {
	f.shares = []*budget.TenantShare{{Tenant: f.tenant(), KeyShares: []*budget.KeyShare{{Key: "pods", Hard: resource.MustParse(pods)}}}}
}

func (f *fixture) Add(req request)                       { f.enqueued = append(f.enqueued, req) }
func (f *fixture) AddAfter(req request, _ time.Duration) { f.Add(req) }

func (*fixture) Members() []cluster.ID                                           { return []cluster.ID{paris} }
func (f *fixture) Connection(id cluster.ID) *state.Connection                    { return f.connections[id] }
func (*fixture) Follow(context.Context, func(state.Change), ...state.ChangeType) {}
func (*fixture) TenantNames() []string                                           { return nil }
func (f *fixture) HasBudgets(cluster.ID) bool                                    { return f.hasBudgets }
func (*fixture) BudgetTop(tenant string) string                                  { return tenant }
func (*fixture) BudgetClusters(string) []cluster.ID                              { return nil }

func (*fixture) HubID() string                      { return "" }
func (f *fixture) QuotasListed() bool               { return !f.unlisted }
func (*fixture) QuotaOwners() []string              { return nil }
func (f *fixture) ChargeTerminating()               { _ = f.Calls.Add("charge terminating") }
func (f *fixture) ChargeOf(string) ([]string, bool) { return []string{"acme"}, f.gone }

func (f *fixture) ReleaseActive(context.Context) ([]string, error) { return f.releasedActive, nil }

func (f *fixture) WatchQuotas(ctx context.Context) {
	f.watches = append(f.watches, ctx)
	_ = f.Calls.Add("watch")
}

func (f *fixture) Allocate(string) ([]*budget.TenantShare, []budget.QuotaStep, bool) {
	return f.shares, f.steps, !f.unobserved
}

func (f *fixture) ReleaseGone() []string {
	if !f.gone {
		return nil
	}
	_ = f.Calls.Add("release")
	return []string{"acme"}
}

func (f *fixture) Create(_ context.Context, q *corev1.ResourceQuota) (*corev1.ResourceQuota, error) {
	return q, f.Calls.Add("create %s", q.Namespace)
}

func (f *fixture) Patch(_ context.Context, q *corev1.ResourceQuota, _ func(*corev1.ResourceQuota)) (*corev1.ResourceQuota, error) {
	return q, f.Calls.Add("patch %s at %s", q.Namespace, q.ResourceVersion)
}

func (f *fixture) Delete(_ context.Context, namespace, _ string, _ types.UID, version string) error {
	return f.Calls.Add("delete %s at %s", namespace, version)
}

type tenantReader struct{ f *fixture }

func (r tenantReader) Get(_ context.Context, _, name string) (*v1alpha1.Tenant, error) {
	return r.f.liveAcme, r.f.Calls.Add("get %s", name)
}

type reportQueue struct{ calls *basetest.Calls }

func (q reportQueue) Add(tenant string) { _ = q.calls.Add("report %s", tenant) }

func TestNothingIsWrittenUntilAllCanBeSeen(t *testing.T) {
	f := newFixture(t)
	f.steps, f.unlisted = []budget.QuotaStep{create}, true
	f.reconcile(t, inHub)
	f.Expect(t, "watch")
	f.unlisted, f.unobserved = false, true
	f.reconcile(t, inHub)
	f.Expect(t, "charge terminating")
	f.unobserved = false
	f.reconcile(t, inHub)
	f.Expect(t, "create tenant-acme")
}

func TestWriteIsNotRepeatedWhileTheCacheIsBehind(t *testing.T) {
	f := newWatchingFixture(t)
	f.steps = []budget.QuotaStep{{Namespace: "tenant-acme", Have: &budget.Quota{Version: "7"}}}
	f.reconcile(t, inHub)
	f.Expect(t, "delete tenant-acme at 7")
	f.clock.Step(firstPause / 4)
	if again := f.reconcile(t, inHub); again != firstPause*3/4 {
		t.Errorf("looks again in %s", again)
	}
	f.Expect(t)
	f.clock.Step(firstPause)
	f.reconcile(t, inHub)
	f.Expect(t, "delete tenant-acme at 7")
}

func TestRaiseIsMadeOnlyIfAReadShowsItsBudgetUnchanged(t *testing.T) {
	f := newWatchingFixture(t)
	raise := create
	raise.RaisesUnder = tenancy.Chain{f.tenant()}
	f.steps = []budget.QuotaStep{raise, lower}
	f.liveAcme.Generation++
	f.reconcile(t, inHub)
	f.Expect(t, "get acme", "patch tenant-shop at 1")

	f.liveAcme = f.acme
	f.Fail("get acme", basetest.ErrInternal)
	if _, err := f.r.Reconcile(t.Context(), inHub); err == nil {
		t.Error("a failed read is not retried")
	}
	f.Expect(t, "get acme")

	f.Fail("get acme", nil)
	f.reconcile(t, inHub)
	f.Expect(t, "get acme", "create tenant-acme")
}

func TestRefusalIsReportedButALostRaceIsNot(t *testing.T) {
	for failure, reported := range map[error]bool{basetest.ErrInternal: true, basetest.ErrConflict: false, basetest.ErrNotFound: false} {
		f := newWatchingFixture(t)
		f.grant("5")
		f.steps = []budget.QuotaStep{create}
		f.Fail("create tenant-acme", failure)
		_, err := f.r.Reconcile(t.Context(), inHub)
		problem := condition.Summarise(f.r.Report(f.tenant(), true, nil).Problems)
		if (err != nil) != reported || (problem.Reason == v1alpha1.ReasonCopyFailed) != reported {
			t.Errorf("%v: got the error %v and the problem %v", failure, err, problem)
		}
	}
}

func TestTenantIsToldOnlyWhenItsReportChanges(t *testing.T) {
	f := newWatchingFixture(t)
	f.r.Subscribe(t.Context(), reportQueue{&f.Calls})
	f.grant("5")
	f.reconcile(t, inHub)
	f.Expect(t, "report acme")
	f.grant("5")
	f.reconcile(t, inHub)
	f.Expect(t)
	f.grant("6")
	f.reconcile(t, inHub)
	f.Expect(t, "report acme")
	f.shares = nil
	f.reconcile(t, inHub)
	f.Expect(t, "report acme")
}

func TestReportIsPendingUntilEveryClusterIsAllocated(t *testing.T) {
	f := newWatchingFixture(t)
	f.grant("5")
	f.reconcile(t, inHub)
	if report := f.r.Report(f.tenant(), true, []cluster.ID{paris}); !report.Pending || report.Status != nil {
		t.Errorf("without the member, got %+v", report)
	}
	f.reconcile(t, request{Cluster: paris, Top: "acme"})
	if report := f.r.Report(f.tenant(), true, []cluster.ID{paris}); report.Pending || len(report.Status.Members) != 1 {
		t.Errorf("with the member, got %+v", report)
	}
	f.acme = f.acme.DeepCopy()
	f.acme.Generation++
	if report := f.r.Report(f.tenant(), true, nil); !report.Pending {
		t.Errorf("after an edit, got %+v", report)
	}
}

func TestSubtreeIsAllocatedAgainWhenATenantJoinsOrMayHaveLeft(t *testing.T) {
	f := newWatchingFixture(t)
	oldSubtree := request{Top: "holding"}
	f.grant("5")
	f.reconcile(t, oldSubtree)
	f.reconcile(t, oldSubtree)
	f.r.tenantChanged("acme")
	if want := []request{oldSubtree, oldSubtree}; !slices.Equal(f.enqueued, want) {
		t.Errorf("enqueued %v, want %v", f.enqueued, want)
	}

	f.reconcile(t, inHub)
	f.shares = nil
	f.reconcile(t, oldSubtree)
	if last := f.r.resultOf(cluster.Hub, "acme"); last == nil || last.top != "acme" {
		t.Errorf("the old subtree has changed the result from the new one to %+v", last)
	}
}

// The handler of the move runs late here, and finds only the result from the new subtree.
func TestOldSubtreeIsAllocatedAgainIfTheNewOneWasFirst(t *testing.T) {
	f := newWatchingFixture(t)
	oldSubtree := request{Top: "holding"}
	f.grant("5")
	f.reconcile(t, oldSubtree)
	f.enqueued = nil

	f.reconcile(t, inHub)
	f.r.tenantChanged("acme")
	if !slices.Contains(f.enqueued, oldSubtree) {
		t.Errorf("enqueued only %v", f.enqueued)
	}
}

// A namespace may be made again, for another team, before a review has seen that it was gone.
func TestSubtreeIsAllocatedAgainWhenAnotherEndsItsCharge(t *testing.T) {
	f := newWatchingFixture(t)
	f.releasedActive = []string{"holding"}
	f.reconcile(t, inHub)
	if want := []request{{Top: "holding"}}; !slices.Equal(f.enqueued, want) {
		t.Errorf("enqueued %v, want %v", f.enqueued, want)
	}
}

func TestChargeOfAGoneNamespaceIsEndedByAWorker(t *testing.T) {
	f := newWatchingFixture(t)
	f.gone = true
	f.r.namespaceChanged("tenant-shop")
	f.Expect(t)
	f.reconcile(t, f.enqueued[0])
	f.Expect(t, "release")
	if want := []request{{Review: true}, inHub}; !slices.Equal(f.enqueued, want) {
		t.Errorf("enqueued %v, want %v", f.enqueued, want)
	}
}

func TestWhenAWatchEnds(t *testing.T) {
	for name, c := range map[string]struct {
		unlisted, hasBudgets, offline, ends bool
	}{
		"it works, and the last budget has gone":  {},
		"it has never worked, and is needed":      {unlisted: true, hasBudgets: true},
		"it has never worked, and is not needed":  {unlisted: true, ends: true},
		"it is needed, but the member is offline": {hasBudgets: true, offline: true, ends: true},
	} {
		f := newFixture(t)
		f.unlisted, f.hasBudgets = c.unlisted, c.hasBudgets
		f.reconcile(t, request{Cluster: paris, Top: "acme"})
		if c.offline {
			delete(f.connections, paris)
		}
		f.reconcile(t, request{Cluster: paris, Review: true})
		if len(f.watches) != 1 || (f.watches[0].Err() != nil) != c.ends {
			t.Errorf("%s: got the watches %v", name, f.watches)
		}
	}
}

func TestNewConnectionGetsANewWatch(t *testing.T) {
	f := newFixture(t)
	inParis := request{Cluster: paris, Top: "acme"}
	f.reconcile(t, inParis)
	f.connections[paris] = &state.Connection{}
	f.reconcile(t, inParis)
	f.Expect(t, "watch", "charge terminating", "watch", "charge terminating")
	if f.watches[0].Err() == nil || f.watches[1].Err() != nil {
		t.Errorf("got the watches %v", f.watches)
	}
}
