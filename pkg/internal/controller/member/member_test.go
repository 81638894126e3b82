package member

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// fixture stands in for all that the reconciler works with. It has one member, paris, which answers.
type fixture struct {
	basetest.Calls
	State
	r     *Reconciler
	rules *settings.Rules

	clock *clocktesting.FakePassiveClock

	paris *v1alpha1.MemberCluster
	// server and token make up the kubeconfig, and ttl is the annotation on its Secret.
	server, token, ttl string
	clusterUID         string
	// grants is the longest lifetime that the member gives a token. Its clock is behind by lag.
	grants, lag time.Duration
	online      *state.Connection
	// probedWith is the token of the last probe.
	probedWith string
	// connected is the context of the last connection.
	connected context.Context
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{rules: sourcetest.Rules(t, nil), server: "https://127.0.0.1:1", token: "permanent", clusterUID: "paris"}
	f.clock = clocktesting.NewFakePassiveClock(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))
	f.paris = &v1alpha1.MemberCluster{ObjectMeta: metav1.ObjectMeta{Name: "paris", Annotations: map[string]string{}}}
	f.takeOver(t)
	return f
}

// takeOver starts a new leader, which remembers nothing.
func (f *fixture) takeOver(t *testing.T) {
	t.Helper()
	f.r = New(Config{State: f, Members: f, Dialer: f, History: f, Events: basetest.Events{Calls: &f.Calls}, Clock: f.clock})
	f.r.leading = t.Context()
	f.online = nil
}

func newConnectedFixture(t *testing.T) *fixture {
	t.Helper()
	f := newFixture(t)
	f.expectReconcile(t, "fetch", "probe", "claim", "connect", "online", "status Connected", "note Connected")
	return f
}

// expectReconcile reconciles paris, and checks the calls. Whatever happens, the next probe must follow in time.
func (f *fixture) expectReconcile(t *testing.T, calls ...string) {
	t.Helper()
	if result, err := f.r.Reconcile(t.Context(), base.Request("", "paris")); err != nil || result.RequeueAfter != probeEvery {
		t.Errorf("got %+v and the error %v", result, err)
	}
	f.Expect(t, calls...)
}

func (f *fixture) Rules() *settings.Rules                             { return f.rules }
func (*fixture) HubUID() string                                       { return "hub" }
func (*fixture) CopiedKinds() []kinds.ID                              { return nil }
func (*fixture) HasBudgets(cluster.ID) bool                           { return false }
func (f *fixture) MemberCluster(string) *v1alpha1.MemberCluster       { return f.paris }
func (*fixture) AllMemberClusters() []*v1alpha1.MemberCluster         { return nil }
func (f *fixture) PutMemberCluster(m *v1alpha1.MemberCluster)         { f.paris = m }
func (*fixture) HealthOfCluster(cluster.ID) health.WatchStatus        { return health.WatchStatus{} }
func (f *fixture) Connection(cluster.ID) *state.Connection            { return f.online }
func (*fixture) RememberMember(context.Context, history.Member) error { return nil }

func (*fixture) NewLogin(data []byte) (*kubeconfig.Login, condition.Condition) {
	return kubeconfig.NewLogin(data, false)
}

func (f *fixture) Connect(ctx context.Context, _ cluster.ID, _ string, _ *kube.Client) (*state.Connection, error) {
	f.connected = ctx
	return &state.Connection{}, f.Add("connect")
}

func (f *fixture) SetOnline(_ *v1alpha1.MemberCluster, c *state.Connection) {
	f.online = c
	_ = f.Add("online")
}

func (f *fixture) SetOffline(*v1alpha1.MemberCluster, condition.Condition) {
	f.online = nil
	_ = f.Add("offline")
}

func (f *fixture) Kubeconfig(context.Context, *v1alpha1.MemberCluster) (kubeconfig.Stored, condition.Condition, error) {
	data := fmt.Appendf(nil, `{contexts: [{name: c, context: {cluster: c, user: u}}], clusters: [{name: c, cluster: {server: %q}}], users: [{name: u, user: {token: %q}}], kind: Config}`, f.server, f.token)
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{v1alpha1.AnnotationTokenTTL: f.ttl}}, Data: map[string][]byte{"value": append([]byte("---\n"), data...)}}
	return kubeconfig.Stored{Secret: secret, Key: "value"}, condition.Condition{}, f.Add("fetch")
}

func (f *fixture) Probe(context.Context, *kube.Client) (string, string, error) {
	f.probedWith = f.r.connections["paris"].login.Token()
	return f.clusterUID, "v1.34.0", f.Add("probe")
}

func (f *fixture) Patch(_ context.Context, m *v1alpha1.MemberCluster, change func(*v1alpha1.MemberCluster)) (*v1alpha1.MemberCluster, error) {
	m = m.DeepCopy()
	change(m)
	return m, f.Add("claim")
}

func (f *fixture) UpdateStatus(_ context.Context, m *v1alpha1.MemberCluster) (*v1alpha1.MemberCluster, error) {
	return m, f.Add("status %s", condition.Ready(m.Status.Conditions).Reason)
}

func TestMemberGoesOfflineAfterTwoFailedProbesAndComesBack(t *testing.T) {
	f := newConnectedFixture(t)
	f.expectReconcile(t, "fetch", "probe")
	f.Fail("probe", context.DeadlineExceeded)
	f.expectReconcile(t, "fetch", "probe", "probe", "offline", "status Unreachable", "warn Unreachable")
	if f.connected.Err() == nil {
		t.Error("the watches of an offline member go on")
	}
	f.expectReconcile(t, "fetch", "probe", "offline")
	f.Fail("probe", nil)
	f.expectReconcile(t, "fetch", "probe", "connect", "online", "status Connected", "note Connected")
}

func TestFailureOfTheHubLeavesTheMemberOnline(t *testing.T) {
	f := newConnectedFixture(t)
	f.Fail("fetch", basetest.ErrInternal)
	f.expectReconcile(t, "fetch")
}

func TestMemberIsNotConnectedBeforeItsClaimIsStored(t *testing.T) {
	f := newFixture(t)
	f.Fail("claim", basetest.ErrConflict)
	f.expectReconcile(t, "fetch", "probe", "claim")
}

func TestKubeconfigThatLeadsToTheHubIsRefused(t *testing.T) {
	f := newFixture(t)
	f.clusterUID = "hub"
	f.expectReconcile(t, "fetch", "probe", "offline", "status MemberIsHub", "warn MemberIsHub")
}

func TestNewKubeconfigOrAnotherClusterIsConnectedAnew(t *testing.T) {
	f := newConnectedFixture(t)
	f.server = "https://127.0.0.1:2"
	f.expectReconcile(t, "fetch", "offline", "probe", "connect", "online")
	f.clusterUID = "rebuilt"
	f.expectReconcile(t, "fetch", "probe", "claim", "offline", "connect", "online")
}

func TestDeletedMemberIsDisconnectedAndNotProbedAgain(t *testing.T) {
	f := newConnectedFixture(t)
	f.paris = nil
	if result, err := f.r.Reconcile(t.Context(), base.Request("", "paris")); err != nil || !result.IsZero() || f.connected.Err() == nil {
		t.Errorf("got %+v and the error %v, and the connection ends with %v", result, err, f.connected.Err())
	}
}

func TestNewTokenIsSwappedInWithoutConnectingAnew(t *testing.T) {
	f := newConnectedFixture(t)
	f.token = "another"
	f.expectReconcile(t, "fetch", "probe")
	if f.probedWith != "another" || f.connected.Err() != nil {
		t.Errorf("the probe had the token %q, and the connection ends with %v", f.probedWith, f.connected.Err())
	}
}

func TestLeavingMemberIsLetGoBeforeItsStatusSaysSo(t *testing.T) {
	f := newConnectedFixture(t)
	f.paris.Annotations[v1alpha1.AnnotationLeaving] = v1alpha1.LeavingKeepsCopies
	f.expectReconcile(t, "offline", "status Leaving", "warn Leaving")
	if message := condition.Ready(f.paris.Status.Conditions).Message; f.connected.Err() == nil || !strings.Contains(message, "`allotment leave paris --keep-copies`") {
		t.Errorf("the connection ends with %v, and the status says %q", f.connected.Err(), message)
	}
	f.takeOver(t)
	f.expectReconcile(t, "offline")
}
