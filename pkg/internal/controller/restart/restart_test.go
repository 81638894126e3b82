package restart

import (
	"context"
	"errors"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

var changedAt = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// fixture stands in for the state, the progress and the workloads of a hub that has one restart slot.
type fixture struct {
	State
	foreignCluster
	basetest.Calls
	reconciler *Reconciler
	rules      *settings.Rules
	clock      *clocktesting.FakePassiveClock
	labelled   map[string]*rotation.LabelledWorkload
	rolling    sets.Set[string]
	health     health.WatchStatus
	podCreated time.Time
	pending    bool
	// duringList is what happens while pods are being listed.
	duringList func()
}

// newFixture gives the namespaces a and b each a Deployment whose copy changed an hour ago, and whose pod is older.
func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{
		rules: sourcetest.Rules(t, func(s *settings.Settings) { s.MaxConcurrentRestarts = 1 }), clock: clocktesting.NewFakePassiveClock(changedAt.Add(time.Hour)),
		labelled: map[string]*rotation.LabelledWorkload{}, rolling: sets.Set[string]{}, podCreated: changedAt.Add(-time.Hour),
	}
	for _, namespace := range []string{"a", "b"} {
		f.labelled[namespace] = &rotation.LabelledWorkload{
			Workload: &rotation.Workload{Key: object.Key{Kind: kinds.Deployments, Namespace: namespace, Name: "api"}, OnRotation: v1alpha1.OnRotationRestart, RolledOut: true},
			Copies: []rotation.UsedCopy{{Use: rotation.Use{Name: object.Name{Kind: kinds.Secrets, Name: "db"}}, Copy: &world.Object{
				Metadata: &object.Metadata{}, Stamps: world.Stamps{ChangedAt: world.StampOf(changedAt), Change: world.Updated},
			}}},
		}
	}
	config := Config{State: f, Progress: f, Events: basetest.Events{Calls: &f.Calls}, Clock: f.clock}
	f.reconciler = newReconciler(config, func(cluster.ID) (clusterWorkloads, bool) { return f, true })
	f.reconciler.enqueue = func(req Request) { _ = f.Add("enqueue %s", req.Namespace) }
	f.reconciler.memories.Sync(t.Context())
	return f
}

func (f *fixture) Rules() *settings.Rules                  { return f.rules }
func (f *fixture) Members() []cluster.ID                   { return nil }
func (f *fixture) Connection(cluster.ID) *state.Connection { return &state.Connection{} }
func (f *fixture) Reference(object.Key) *corev1.ObjectReference {
	return &corev1.ObjectReference{UID: "source"}
}
func (f *fixture) ToFollow(string) sets.Set[object.Name] { return nil }
func (f *fixture) WhatIsLacking(context.Context, rotation.LabelledWorkload) (rotation.Lack, error) {
	return rotation.Lack{}, nil
}
func (f *fixture) IsPending(cluster.ID, object.Key) bool { return f.pending }
func (f *fixture) Health() health.WatchStatus            { return f.health }
func (f *fixture) RollingNamespaces() sets.Set[string]   { return f.rolling.Clone() }
func (f *fixture) Announce(namespace string, _ []rotation.LabelledWorkload) {
	_ = f.Add("announce %s", namespace)
}

func (f *fixture) InNamespace(namespace string) []rotation.LabelledWorkload {
	return []rotation.LabelledWorkload{*f.labelled[namespace]}
}

func (f *fixture) SetNotes(w *rotation.Workload, notes rotation.RestartNotes) {
	f.labelled[w.Namespace].RestartNotes = notes
}

func (f *fixture) EachPod(_ context.Context, w *rotation.Workload, visit func(*corev1.Pod, rotation.PodJudge)) error {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.NewTime(f.podCreated)}, Spec: corev1.PodSpec{
		NodeName: "node", Containers: []corev1.Container{{EnvFrom: []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "db"}}}}}},
	}}
	visit(pod, rotation.PodJudge{Rules: f.rules, Now: f.clock.Now()})
	if f.duringList != nil {
		f.duringList()
	}
	return f.Add("list pods in %s", w.Namespace)
}

func (f *fixture) Restart(_ context.Context, w *rotation.Workload, stamp world.Stamp) error {
	err := f.Add("restart in %s", w.Namespace)
	if err == nil {
		w.RestartedFor = stamp
		f.rolling.Insert(w.Namespace)
	}
	return err
}

func (f *fixture) reconcile(t *testing.T, namespace string, wantAgain time.Duration, wantErr error, wantCalls ...string) {
	t.Helper()
	result, err := f.reconciler.Reconcile(t.Context(), Request{Namespace: namespace})
	if result.RequeueAfter != wantAgain || !errors.Is(err, wantErr) {
		t.Errorf("got %s and %v, want %s and %v", result.RequeueAfter, err, wantAgain, wantErr)
	}
	f.Expect(t, wantCalls...)
}

func TestWorkloadIsRestartedOnceAfterTheDelay(t *testing.T) {
	f := newFixture(t)
	f.clock.SetTime(changedAt)
	due := f.labelled["a"].DueAt(f.rules, world.StampOf(changedAt))
	f.reconcile(t, "a", due.Sub(changedAt), nil, "announce a")
	f.clock.SetTime(due)
	f.reconcile(t, "a", recheck, nil, "list pods in a", "restart in a", "announce a")
	f.reconcile(t, "a", 0, nil, "announce a")
}

func TestNamespaceWithoutASlotIsEnqueuedWhenOneIsFree(t *testing.T) {
	f := newFixture(t)
	f.reconcile(t, "a", recheck, nil, "list pods in a", "restart in a", "announce a")
	f.reconcile(t, "b", 0, nil, "announce b")
	f.rolling.Delete("a")
	f.reconcile(t, "a", 0, nil, "announce a", "enqueue b")
	f.reconcile(t, "b", recheck, nil, "list pods in b", "restart in b", "announce b")
}

func TestWorkloadWithOnlyNewPodsIsNotRestarted(t *testing.T) {
	f := newFixture(t)
	f.podCreated = changedAt.Add(time.Minute)
	f.reconcile(t, "a", 0, nil, "list pods in a", "announce a")
	f.reconcile(t, "a", 0, nil, "announce a")
}

func TestNothingIsRestartedWhileTheCacheMayBeBehind(t *testing.T) {
	f := newFixture(t)
	f.health.Loading = true
	f.reconcile(t, "a", 0, nil)
	f.health.Loading, f.pending = false, true
	f.reconcile(t, "a", recheck, nil, "announce a")
}

func TestFailedRestartIsNotedAndFreesItsSlot(t *testing.T) {
	f := newFixture(t)
	expectRefusal := func(want bool) {
		t.Helper()
		if refusal := f.labelled["a"].LastTry.Refusal; (refusal != "") != want {
			t.Errorf("the refusal is %q", refusal)
		}
	}
	f.Fail("restart in a", basetest.ErrConflict)
	f.reconcile(t, "a", recheck, nil, "list pods in a", "restart in a", "announce a")
	expectRefusal(false)
	f.Fail("restart in a", basetest.ErrInternal)
	f.reconcile(t, "a", 0, basetest.ErrInternal, "list pods in a", "restart in a", "announce a")
	expectRefusal(true)

	f.reconcile(t, "b", recheck, nil, "list pods in b", "restart in b", "announce b")
	f.rolling.Delete("b")
	f.Fail("restart in a", nil)
	f.reconcile(t, "a", recheck, nil, "list pods in a", "restart in a", "announce a")
	expectRefusal(false)
}

func TestSkippedWorkloadIsReportedOnceForEachChange(t *testing.T) {
	f := newFixture(t)
	f.labelled["a"].Unrestartable = "it is paused"
	f.reconcile(t, "a", 0, nil, "warn NotRestarted", "announce a")
	f.reconcile(t, "a", 0, nil, "announce a")
	f.labelled["a"].Copies[0].Copy.ChangedAt = world.StampOf(changedAt.Add(time.Minute))
	f.reconcile(t, "a", 0, nil, "warn NotRestarted", "announce a")
}

func TestCopyThatChangesWhileThePodsAreReadSharesTheRestart(t *testing.T) {
	f := newFixture(t)
	f.duringList = func() { f.pending = true }
	f.reconcile(t, "a", recheck, nil, "list pods in a", "announce a")

	f.pending = false
	f.duringList = func() {
		changed := *f.labelled["a"].Copies[0].Copy
		changed.ChangedAt = world.StampOf(f.clock.Now())
		f.labelled["a"].Copies = []rotation.UsedCopy{{Use: f.labelled["a"].Copies[0].Use, Copy: &changed}}
	}
	f.reconcile(t, "a", recheck, nil, "list pods in a", "announce a")
}
