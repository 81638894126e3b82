package delivery

import (
	"context"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
	"github.com/allotment-dev/allotment/pkg/internal/decide/deliverystatus"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// fixture stands in for all that the reconciler works with. It has one source, whose two copies are current.
type fixture struct {
	basetest.Calls
	State
	Progress
	Rotations
	r     *Reconciler
	clock *clocktesting.FakeClock
	cache *fakeCache
	rules *settings.Rules

	facts deliverystatus.Facts
	// latest is the source that the state has once the copies have been counted.
	latest     *source.Source
	counts     tally.Counts
	unreported bool
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{clock: clocktesting.NewFakeClock(time.Now()), rules: sourcetest.Rules(t, nil), counts: complete}
	f.cache = &fakeCache{calls: &f.Calls}
	f.facts.Kind = sourcetest.Secrets
	f.setVersion("1")
	f.r = New(Config{
		State: f, Cache: f.cache, Deliveries: f, Metadata: fakeMetadata{calls: &f.Calls}, Progress: f, Rotations: f, History: f,
		Events: basetest.Events{Calls: &f.Calls}, Clock: f.clock, Busy: idle,
		SuspectSecondController: func() { _ = f.Add("suspect") },
	})
	return f
}

// newDeliveredFixture has written the Delivery, long enough ago to write it again.
func newDeliveredFixture(t *testing.T) *fixture {
	t.Helper()
	f := newFixture(t)
	f.expectReconcile(t, 0, "remember names", "create Delivered")
	f.clock.Step(writeGap)
	return f
}

func (f *fixture) setVersion(version string) {
	f.latest = &source.Source{Version: version}
	f.facts.Source = f.latest
}

// expectReconcile reconciles the Delivery, and checks the calls and when it asks to be called again.
func (f *fixture) expectReconcile(t *testing.T, lookAgain time.Duration, calls ...string) {
	t.Helper()
	if result, err := f.r.Reconcile(t.Context(), reconcile.Request{NamespacedName: db}); err != nil || result.RequeueAfter != lookAgain {
		t.Errorf("got %+v and the error %v, want another look in %s", result, err, lookAgain)
	}
	f.Expect(t, calls...)
}

func (f *fixture) Rules() *settings.Rules                                           { return f.rules }
func (f *fixture) Source(object.Key) *source.Source                                 { return f.latest }
func (f *fixture) SeenAt(object.Key) time.Time                                      { return f.clock.Now() }
func (f *fixture) DeliveryFacts(cache.Key, *v1alpha1.Delivery) deliverystatus.Facts { return f.facts }
func (f *fixture) ConfirmGone(object.Key)                                           { _ = f.Add("confirm") }
func (f *fixture) KeepConfirming(object.Key)                                        { _ = f.Add("keep confirming") }
func (f *fixture) Forget(cache.Key, object.Key)                                     { _ = f.Add("forget") }

func (*fixture) WithAbsence(facts deliverystatus.Facts, _ *v1alpha1.Delivery, remains deliverystatus.Remains) deliverystatus.Facts {
	facts.RemovalHeld = remains.RemovalHeld
	return facts
}

func (*fixture) Sources() []object.Key                                      { return nil }
func (f *fixture) Counts(*source.Source, []cluster.ID) (tally.Counts, bool) { return f.counts, true }
func (f *fixture) Remains(object.Key, []cluster.ID) (tally.Counts, []cluster.ID) {
	return f.counts, nil
}
func (*fixture) HasObjects(object.Key) bool             { return false }
func (*fixture) Targets(object.Key) tally.ListedTargets { return tally.ListedTargets{} }
func (f *fixture) ReportOn(*source.Source) (rotation.Report, bool) {
	return rotation.Report{}, !f.unreported
}

func (*fixture) Workloads(*source.Source) (*v1alpha1.DeliveryWorkloads, health.WatchStatus) {
	return nil, health.WatchStatus{}
}

func (f *fixture) RememberNames(context.Context, *source.Source, ...string) error {
	return f.Add("remember names")
}

func (f *fixture) Create(_ context.Context, d *v1alpha1.Delivery) (*v1alpha1.Delivery, error) {
	return d, f.Add("create %s", condition.Ready(d.Status.Conditions).Reason)
}

func (f *fixture) Update(_ context.Context, d *v1alpha1.Delivery) (*v1alpha1.Delivery, error) {
	return d, f.Add("update %s", condition.Ready(d.Status.Conditions).Reason)
}

func (f *fixture) Delete(context.Context, string, string, types.UID, string) error {
	return f.Add("delete")
}

type fakeCache struct {
	Cache
	calls  *basetest.Calls
	stored *v1alpha1.Delivery
}

func (c *fakeCache) Get(cache.Key) (*v1alpha1.Delivery, bool) { return c.stored, c.stored != nil }
func (c *fakeCache) Put(d *v1alpha1.Delivery)                 { c.stored = d }
func (c *fakeCache) Forget(cache.Key, string)                 { c.stored = nil }

func (c *fakeCache) Reread(context.Context, cache.Key) (*v1alpha1.Delivery, bool, error) {
	return nil, false, c.calls.Add("reread")
}

type fakeMetadata struct {
	metadata.ResourceInterface
	calls *basetest.Calls
}

func (m fakeMetadata) Resource(schema.GroupVersionResource) metadata.Getter { return m }
func (m fakeMetadata) Namespace(string) metadata.ResourceInterface          { return m }

func (m fakeMetadata) Get(context.Context, string, metav1.GetOptions, ...string) (*metav1.PartialObjectMetadata, error) {
	return &metav1.PartialObjectMetadata{}, m.calls.Add("get source")
}

func TestRotationIsReportedOncePerGapUntilItIsDelivered(t *testing.T) {
	f := newDeliveredFixture(t)
	f.expectReconcile(t, 0, "remember names")
	f.setVersion("2")
	f.counts = behind
	f.expectReconcile(t, inProgressAfter)
	f.clock.Step(inProgressAfter)
	f.expectReconcile(t, writeGap, "remember names", "update InProgress")
	f.counts = complete
	f.expectReconcile(t, writeGap)
	f.clock.Step(writeGap)
	f.expectReconcile(t, 0, "remember names", "update Delivered")
}

func TestNothingIsWrittenFromFactsOfAnotherVersion(t *testing.T) {
	f := newFixture(t)
	f.latest = &source.Source{Version: "2"}
	f.expectReconcile(t, 0)
	f.setVersion("2")
	f.unreported = true
	f.expectReconcile(t, 0)
}

func TestEventFollowsOnlyAWriteThatIsStored(t *testing.T) {
	f := newDeliveredFixture(t)
	f.facts.Hold = invalid
	f.Fail("update InvalidSource", basetest.ErrConflict)
	f.expectReconcile(t, 0, "remember names", "update InvalidSource", "reread")

	f.clock.Step(writeGap)
	f.Fail("update InvalidSource", basetest.ErrInternal)
	if _, err := f.r.Reconcile(t.Context(), reconcile.Request{NamespacedName: db}); err == nil {
		t.Error("a failed write is not retried")
	}
	f.Expect(t, "remember names", "update InvalidSource")

	f.clock.Step(writeGap)
	f.Fail("update InvalidSource", nil)
	f.expectReconcile(t, 0, "remember names", "update InvalidSource", "warn InvalidSource")
}

func TestDeletedDeliveryIsMadeAgainOnlyIfAReadFindsItsSource(t *testing.T) {
	f := newDeliveredFixture(t)
	f.cache.stored = nil
	f.Fail("get source", basetest.ErrNotFound)
	f.expectReconcile(t, 0, "remember names", "get source")
	f.clock.Step(writeGap)
	f.Fail("get source", nil)
	f.expectReconcile(t, 0, "remember names", "get source", "create Delivered", "suspect")
}

func TestDeliveryOfAnAbsentSource(t *testing.T) {
	for name, c := range map[string]struct {
		absence deliverystatus.Absence
		held    int
		calls   []string
	}{
		"gone":                        {deliverystatus.Gone, 0, []string{"forget", "delete"}},
		"vanishing":                   {deliverystatus.Vanishing, 0, []string{"confirm", "update InProgress"}},
		"withdrawn":                   {deliverystatus.Withdrawn, 0, []string{"forget", "delete"}},
		"withdrawn, with held copies": {deliverystatus.Withdrawn, 1, []string{"keep confirming", "update RemovalHeld", "warn RemovalHeld"}},
		"unselected":                  {deliverystatus.Unselected, 0, []string{"keep confirming", "update Paused"}},
		"out of scope":                {deliverystatus.OutOfScope, 0, []string{"update Paused"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newDeliveredFixture(t)
			f.facts = deliverystatus.Facts{Kind: sourcetest.Secrets, Absence: c.absence, Remembered: []string{"tenants"}}
			f.counts = tally.Counts{RemovalHeld: c.held}
			f.expectReconcile(t, 0, c.calls...)
		})
	}
}

func TestSourceThatMayReturnIsRememberedWithoutADelivery(t *testing.T) {
	f := newFixture(t)
	f.facts = deliverystatus.Facts{Kind: sourcetest.Secrets, Absence: deliverystatus.Vanishing, Remembered: []string{"tenants"}}
	f.expectReconcile(t, 0, "confirm")
}

func TestOwnProbeIsNotDeleted(t *testing.T) {
	f := newDeliveredFixture(t)
	f.facts = deliverystatus.Facts{Absence: deliverystatus.Gone}
	f.r.Probe = db
	f.expectReconcile(t, 0)
}
