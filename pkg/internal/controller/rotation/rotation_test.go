package rotation

import (
	"context"
	"errors"
	"strconv"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/observe/workloads"
)

// fixture stands in for all that the reconciler reads and writes. Its source has two waves and one recipient in each.
type fixture struct {
	State
	basetest.Calls
	reconciler *Reconciler
	rules      *settings.Rules
	clock      *clocktesting.FakePassiveClock
	secrets    *fakeSecrets
	copies     *fakeProgress
	workloads  *fakeWorkloads
	key        object.Key
	source     *source.Source
}

// newFixture returns a source whose first content has reached every wave.
func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{rules: sourcetest.Rules(t, nil), clock: clocktesting.NewFakePassiveClock(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))}
	f.secrets, f.copies, f.workloads = &fakeSecrets{calls: &f.Calls}, &fakeProgress{}, &fakeWorkloads{}
	f.reconciler = newReconciler(Config{
		State: f, Deliveries: noDeliveries{}, Progress: f.copies, Workloads: f.workloads, Events: basetest.Events{Calls: &f.Calls}, Clock: f.clock,
	}, f.secrets)
	f.reconciler.records.watch = func() {}
	f.reconciler.records.markRead()
	f.rotate("1")
	f.reconcile(t, 0, nil, "create the record", "let out the stable content")
	f.copies.counts.Waiting = 1
	return f
}

func (f *fixture) rotate(version string) {
	secret := sourcetest.Secret("/waves=env=dev", "/soak=10m")
	secret.ResourceVersion = version
	secret.Data["tls.key"] = []byte(version)
	f.source = source.Read(f.rules, sourcetest.Secrets, secret)
	f.key = f.source.Key
}

func (f *fixture) reconcile(t *testing.T, wantAgain time.Duration, wantErr error, wantCalls ...string) {
	t.Helper()
	result, err := f.reconciler.Reconcile(t.Context(), f.key)
	if result.RequeueAfter != wantAgain || !errors.Is(err, wantErr) {
		t.Errorf("got %s and %v, want %s and %v", result.RequeueAfter, err, wantAgain, wantErr)
	}
	f.Expect(t, wantCalls...)
}

func (f *fixture) expectReport(t *testing.T, open int32, reason string) {
	t.Helper()
	if report, ready := f.reconciler.ReportOn(f.source); !ready || report.Wave.Open != open || report.Reason != reason {
		t.Errorf("got the report %+v with %+v, want wave %d and %q", report.Condition, report.Wave, open, reason)
	}
}

func (f *fixture) Rules() *settings.Rules                       { return f.rules }
func (f *fixture) Members() []cluster.ID                        { return nil }
func (f *fixture) Source(object.Key) *source.Source             { return f.source }
func (f *fixture) GoesInWaves(object.Key) bool                  { return true }
func (f *fixture) IsKnownToBeAbsent(object.Key) bool            { return f.source == nil }
func (f *fixture) WaveFacts(*source.Source) state.WaveFacts     { return state.WaveFacts{LastWave: 2} }
func (f *fixture) DeliveryKey(object.Key) cache.Key             { return cache.Key{} }
func (f *fixture) Reference(object.Key) *corev1.ObjectReference { return nil }
func (f *fixture) GatesRead()                                   {}

func (f *fixture) SetGate(_ object.Key, gate *copies.Gate) {
	switch {
	case gate == nil:
		_ = f.Add("remove the gate")
	case gate.Order == "":
		_ = f.Add("let out the stable content")
	default:
		_ = f.Add("open up to wave %d", gate.Open)
	}
}

type noDeliveries struct{ Deliveries }

func (noDeliveries) Get(cache.Key) (*v1alpha1.Delivery, bool) { return nil, false }
func (noDeliveries) IsListed() bool                           { return true }

type fakeProgress struct {
	Progress
	counts     tally.Counts
	hasObjects bool
	counted    func()
}

func (p *fakeProgress) Counts(*source.Source, []cluster.ID) (tally.Counts, bool) {
	if p.counted != nil {
		p.counted()
	}
	p.counts.Wanted = 2
	return p.counts, true
}

func (p *fakeProgress) EachBehind(object.Key, func(cluster.ID, string, tally.Entry)) {}
func (p *fakeProgress) Remains(object.Key, []cluster.ID) (tally.Counts, []cluster.ID) {
	return tally.Counts{}, nil
}
func (p *fakeProgress) HasObjects(object.Key) bool { return p.hasObjects }

type fakeWorkloads struct {
	Workloads
	using  []workloads.WorkloadWithLister
	health health.WatchStatus
}

func (w *fakeWorkloads) WorkloadsUsing(*source.Source, bool) ([]workloads.WorkloadWithLister, health.WatchStatus) {
	return w.using, w.health
}

// fakeSecrets is an API server with at most one Secret.
type fakeSecrets struct {
	gardenSecrets
	calls   *basetest.Calls
	stored  *corev1.Secret
	version int
}

func (s *fakeSecrets) write(verb string, secret *corev1.Secret) (*corev1.Secret, error) {
	if err := s.calls.Add("%s the record", verb); err != nil {
		return nil, err
	}
	s.version++
	s.stored = secret.DeepCopy()
	s.stored.ResourceVersion = strconv.Itoa(s.version)
	return s.stored, nil
}

func (s *fakeSecrets) Create(_ context.Context, secret *corev1.Secret) (*corev1.Secret, error) {
	return s.write("create", secret)
}

func (s *fakeSecrets) Update(_ context.Context, secret *corev1.Secret) (*corev1.Secret, error) {
	return s.write("update", secret)
}

func (s *fakeSecrets) Get(context.Context, string, string) (*corev1.Secret, error) {
	return s.stored, s.calls.Add("read the record")
}

func (s *fakeSecrets) Delete(context.Context, string, string, types.UID, string) error {
	return s.calls.Add("delete the record")
}

const soak = 10 * time.Minute

func TestWaveOpensAfterItsSoakAndOnlyOnceThatIsStored(t *testing.T) {
	f := newFixture(t)
	f.rotate("2")
	if _, ready := f.reconciler.ReportOn(f.source); ready {
		t.Error("there is a report on a version that has not been reconciled")
	}
	f.reconcile(t, soak, nil, "update the record", "open up to wave 1")
	f.expectReport(t, 1, v1alpha1.ReasonInProgress)
	f.reconcile(t, soak, nil)

	f.clock.SetTime(f.clock.Now().Add(soak))
	f.Fail("update the record", basetest.ErrInternal)
	f.reconcile(t, 0, basetest.ErrInternal, "update the record")
	f.expectReport(t, 1, v1alpha1.ReasonHalted)

	f.Fail("update the record", nil)
	f.reconcile(t, time.Millisecond, nil, "update the record", "let out the stable content", "note WaveOpened")
	f.expectReport(t, 2, "")
}

func TestOutdatedRecordIsReadAgainAndNothingIsReported(t *testing.T) {
	f := newFixture(t)
	f.rotate("2")
	f.Fail("update the record", basetest.ErrConflict)
	f.reconcile(t, batchDelay, nil, "update the record", "read the record")
	if _, ready := f.reconciler.ReportOn(f.source); ready {
		t.Error("a decision that was not stored has been reported")
	}
}

func TestNothingIsDecidedWhileWorkloadsAreBeingListed(t *testing.T) {
	f := newFixture(t)
	f.rotate("2")
	f.workloads.health.Loading = true
	f.reconcile(t, 0, nil)
}

func TestWorkloadOfACopyThatHasJustBeenCountedHoldsItsWave(t *testing.T) {
	f := newFixture(t)
	f.rotate("2")
	// The copy is written just before it is counted as current, and from then on its workload waits for a restart.
	f.copies.counted = func() {
		evidence := rotation.WorkloadEvidence{WorkloadStatus: rotation.WorkloadStatus{State: rotation.Waiting, Why: "is still to be restarted"}, Wave: 1, Affected: true, HasTrial: true}
		f.workloads.using = []workloads.WorkloadWithLister{{SourceWorkload: state.SourceWorkload{WorkloadEvidence: evidence}}}
	}
	f.reconcile(t, 0, nil, "update the record", "open up to wave 1")
	if report, _ := f.reconciler.ReportOn(f.source); len(report.Pending) != 1 {
		t.Errorf("the wave does not wait for the workload: %s", report.Message)
	}
}

func TestRecordIsDeletedOnlyAfterTheLastCopy(t *testing.T) {
	f := newFixture(t)
	f.source, f.copies.hasObjects = nil, true
	f.reconcile(t, 0, nil)
	f.copies.hasObjects = false
	f.reconcile(t, 0, nil, "delete the record", "remove the gate")
	if len(f.reconciler.tracked) != 0 {
		t.Error("the source is still tracked")
	}
}
