package vaultsecret

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

// fixture stands in for the hub and for a Vault that issues a new credential at each read. The garden has the
// VaultSecret db, and the token that it logs in with.
type fixture struct {
	State
	basetest.Calls
	rules      *settings.Rules
	reconciler *Reconciler
	clock      *clocktesting.FakePassiveClock
	// vs is nil once the VaultSecret has been deleted.
	vs      *v1alpha1.VaultSecret
	secrets map[string]*corev1.Secret
	version int
	// delivered says that every copy has the Secret's present version, and holder names a Secret that has an older one.
	delivered bool
	holder    string
	issued    atomic.Int32
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	// Vault's client counts the life of a lease by the real clock.
	f := &fixture{rules: sourcetest.Rules(t, nil), clock: clocktesting.NewFakePassiveClock(time.Now())}
	server := httptest.NewServer(http.HandlerFunc(f.serveVault))
	t.Cleanup(server.Close)
	f.secrets = map[string]*corev1.Secret{"token": {Data: map[string][]byte{"token": []byte("t")}}}
	f.vs = &v1alpha1.VaultSecret{ObjectMeta: metav1.ObjectMeta{Namespace: "garden", Name: "db", UID: "db"}, Spec: v1alpha1.VaultSecretSpec{
		Address: server.URL, Path: "database/creds/app", Auth: v1alpha1.VaultAuth{TokenSecretRef: &v1alpha1.VaultKeyRef{Name: "token"}},
		RevokeDelay: &metav1.Duration{Duration: revokeDelay},
	}}
	api := apis{secrets: fakeSecrets{f}, vaultSecrets: fakeVaultSecrets{f}, deliveries: fakeDeliveries{f}}
	f.reconciler = newReconciler(Config{State: f, Events: basetest.Events{Calls: &f.Calls}, Clock: f.clock}, api, f)
	f.reconciler.limiter = newLimiter(func(reconcile.Request) {})
	return f
}

const revokeDelay = 10 * time.Second

func (f *fixture) serveVault(w http.ResponseWriter, req *http.Request) {
	switch path := strings.TrimPrefix(req.URL.Path, "/v1/"); path {
	case "database/creds/app":
		n := f.issued.Add(1)
		_ = f.Add("issue lease-%d", n)
		fmt.Fprintf(w, `{"lease_id": "lease-%d", "lease_duration": 3600, "renewable": true, "data": {"password": "password-%[1]d"}}`, n)
	case "sys/leases/revoke":
		var body struct {
			ID string `json:"lease_id"`
		}
		_ = json.NewDecoder(req.Body).Decode(&body)
		_ = f.Add("revoke %s", body.ID)
		w.WriteHeader(http.StatusNoContent)
	default: // This serves for the look-ups of the mount, the token and a lease.
		fmt.Fprint(w, `{"data": {"type": "database"}}`)
	}
}

func (f *fixture) reconcile(t *testing.T, wantAgain time.Duration, wantCalls ...string) {
	t.Helper()
	result, err := f.reconciler.Reconcile(t.Context(), request("db"))
	if result.RequeueAfter != wantAgain || err != nil {
		t.Errorf("got %s and %v, want %s", result.RequeueAfter, err, wantAgain)
	}
	f.Expect(t, wantCalls...)
}

func (f *fixture) issueFirst(t *testing.T) {
	t.Helper()
	f.reconcile(t, defaultInterval, "issue lease-1", "write db.vault-lease", "write db", "report Synced")
}

func (f *fixture) Rules() *settings.Rules { return f.rules }

func (f *fixture) holders(_ context.Context, _ string, sought map[string]traces) map[string]string {
	held := map[string]string{}
	for id := range sought {
		if f.holder != "" {
			held[id] = f.holder
		}
	}
	return held
}

func (f *fixture) whyStillUsed(context.Context, object.Key, v1alpha1.DeliveryStatus) string {
	return ""
}

type fakeSecrets struct{ f *fixture }

func (s fakeSecrets) Get(_ context.Context, _, name string) (*corev1.Secret, error) {
	if s.f.secrets[name] == nil {
		return nil, basetest.ErrNotFound
	}
	return s.f.secrets[name].DeepCopy(), nil
}

func (s fakeSecrets) EachMatching(_ context.Context, _ string, _ metav1.ListOptions, visit func(*corev1.Secret)) (string, error) {
	for _, secret := range s.f.secrets {
		visit(secret)
	}
	return "", nil
}

func (s fakeSecrets) Create(ctx context.Context, secret *corev1.Secret) (*corev1.Secret, error) {
	return s.Update(ctx, secret)
}

func (s fakeSecrets) DryRunCreate(_ context.Context, secret *corev1.Secret) (*corev1.Secret, error) {
	return secret, nil
}

func (s fakeSecrets) Update(_ context.Context, secret *corev1.Secret) (*corev1.Secret, error) {
	if err := s.f.Add("write %s", secret.Name); err != nil {
		return nil, err
	}
	s.f.version++
	secret.ResourceVersion = strconv.Itoa(s.f.version)
	s.f.secrets[secret.Name] = secret.DeepCopy()
	return secret, nil
}

func (s fakeSecrets) Delete(_ context.Context, _, name string, _ types.UID, _ string) error {
	delete(s.f.secrets, name)
	return s.f.Add("delete %s", name)
}

type fakeVaultSecrets struct{ f *fixture }

func (s fakeVaultSecrets) Get(context.Context, string, string) (*v1alpha1.VaultSecret, error) {
	if s.f.vs == nil {
		return nil, basetest.ErrNotFound
	}
	return s.f.vs.DeepCopy(), nil
}

func (s fakeVaultSecrets) UpdateStatus(_ context.Context, vs *v1alpha1.VaultSecret) (*v1alpha1.VaultSecret, error) {
	s.f.vs = vs.DeepCopy()
	return vs, s.f.Add("report %s", condition.Ready(vs.Status.Conditions).Reason)
}

type fakeDeliveries struct{ f *fixture }

func (d fakeDeliveries) Get(context.Context, string, string) (*v1alpha1.Delivery, error) {
	delivery := &v1alpha1.Delivery{}
	if d.f.delivered {
		delivery.Status.SourceVersion = d.f.secrets["db"].ResourceVersion
		condition.SetReady(&delivery.Status.Conditions, 0, condition.Condition{Reason: v1alpha1.ReasonDelivered})
	}
	return delivery, nil
}

func (d fakeDeliveries) Update(_ context.Context, delivery *v1alpha1.Delivery) (*v1alpha1.Delivery, error) {
	return delivery, d.f.Add("open all waves")
}

func TestLeaseIsOnRecordBeforeTheSecretHasItsCredential(t *testing.T) {
	f := newFixture(t)
	f.Fail("write db", basetest.ErrInternal)
	failed := v1alpha1.ReasonVaultKubernetesError
	f.reconcile(t, firstRetry, "issue lease-1", "write db.vault-lease", "write db", "report "+failed, "warn "+failed)
	f.Fail("write db", nil)
	f.reconcile(t, defaultInterval, "write db", "report Synced")
	f.reconcile(t, defaultInterval)
}

func TestLeaseIsRevokedIfItsRecordIsCertainlyNotStored(t *testing.T) {
	f := newFixture(t)
	f.Fail("write db.vault-lease", basetest.ErrConflict)
	f.reconcile(t, firstRetry, "issue lease-1", "write db.vault-lease", "revoke lease-1")
	// After an internal error the record may have been stored, and a later reconcile may publish the credential.
	f.Fail("write db.vault-lease", basetest.ErrInternal)
	failed := v1alpha1.ReasonVaultKubernetesError
	f.reconcile(t, 2*firstRetry, "issue lease-2", "write db.vault-lease", "report "+failed, "warn "+failed)
}

func TestReplacedLeaseIsRevokedAfterTheDeliveryAndTheDelay(t *testing.T) {
	f := newFixture(t)
	f.issueFirst(t)
	f.vs.Annotations = map[string]string{v1alpha1.AnnotationRefresh: "now"}
	f.reconcile(t, firstRetry, "issue lease-2", "write db.vault-lease", "write db", "report Synced")
	f.delivered = true
	f.reconcile(t, revokeDelay, "write db.vault-lease", "report Synced")
	f.clock.SetTime(f.clock.Now().Add(revokeDelay))
	f.reconcile(t, defaultInterval-revokeDelay, "write db.vault-lease", "revoke lease-1", "write db.vault-lease", "report Synced")
}

func TestLeaseOfADeletedVaultSecretIsKeptWhileACopyHasIt(t *testing.T) {
	f := newFixture(t)
	f.issueFirst(t)
	f.vs, f.holder = nil, "a retained copy"
	f.reconcile(t, firstRetry, "delete db", "note LeaseKept")
	f.reconcile(t, firstRetry)
	f.holder = ""
	f.reconcile(t, 0, "write db.vault-lease", "revoke lease-1", "delete db.vault-lease")
}

func TestVaultIsNotAskedWhileItsMountIsBusy(t *testing.T) {
	f := newFixture(t)
	for i := range slotsPerMount {
		f.reconciler.limiter.acquire(request(i), mountOf(f.vs))
	}
	f.reconcile(t, 0)
	f.reconciler.limiter.done(request(0))
	f.issueFirst(t)
}
