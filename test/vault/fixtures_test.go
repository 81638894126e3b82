package vault_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

const garden = harness.GardenNamespace

// A story has a garden with the tenant acme, a Vault, and a token for it in the Secret vault-token.
type story struct {
	*harness.Garden
	vault *vaults.Server
}

func newStory(t *testing.T) *story {
	t.Helper()
	t.Parallel()
	s := &story{vault: vaults.Start(t), Garden: harness.NewGarden(t)}
	s.Create(harness.Tenant("acme"), harness.Secret(garden, "vault-token", "token="+s.vault.Token("1h")))
	t.Cleanup(s.assertNothingLeaked)
	return s
}

// leak matches a value, a Vault token, a JWT, a lease ID or a database user.
var leak = regexp.MustCompile(harness.Canary + `|hv[sb]\.[\w-]{20}|eyJ[\w-]{20}|/creds/[\w-]+/\w{20}|v-(token|approle)-`)

func (s *story) assertNothingLeaked() {
	var (
		objects v1alpha1.VaultSecretList
		events  corev1.EventList
		secrets corev1.SecretList
	)
	s.List(&objects)
	s.List(&events)
	s.List(&secrets)
	for i := range secrets.Items {
		secrets.Items[i].Data = nil
	}
	shown, err := json.Marshal([]any{objects, events, secrets, s.Controller.Log()})
	s.Must(err)
	if at := leak.FindIndex(shown); at != nil {
		s.T.Errorf("status, Events, metadata or the log show a secret: %s", shown[max(0, at[0]-200):at[1]])
	}
}

// vaultSecret reads path with the story's token, and shares it under the role of its own name. A replaced lease is revoked without delay.
func (s *story) vaultSecret(name, path string) *v1alpha1.VaultSecret {
	return &v1alpha1.VaultSecret{
		ObjectMeta: metav1.ObjectMeta{Namespace: garden, Name: name},
		Spec: v1alpha1.VaultSecretSpec{
			Address: s.vault.Address, Path: path, RefreshInterval: harness.Duration(time.Second), RevokeDelay: harness.Duration(0),
			Auth:     v1alpha1.VaultAuth{TokenSecretRef: &v1alpha1.VaultKeyRef{Name: "vault-token"}},
			Template: v1alpha1.VaultTemplate{Labels: map[string]string{v1alpha1.LabelRole: name}},
		},
	}
}

// appRole makes an AppRole with the given token settings, and returns the spec.auth that logs in with it.
func (s *story) appRole(settings fields) v1alpha1.VaultAuth {
	s.T.Helper()
	const name = "approle"
	s.vault.Write("sys/auth/"+name, fields{"type": "approle"})
	settings["token_policies"] = "allotment"
	role := "auth/" + name + "/role/allotment"
	s.vault.Write(role, settings)
	s.vault.Write(role+"/role-id", fields{"role_id": "allotment"})
	secretID := harness.Value()
	s.vault.Write(role+"/custom-secret-id", fields{"secret_id": secretID})
	s.Create(harness.Secret(garden, name, "secret-id="+secretID+"\n"))
	return v1alpha1.VaultAuth{AppRole: &v1alpha1.VaultAppRole{
		RoleID: "allotment", SecretIDSecretRef: v1alpha1.VaultKeyRef{Name: name},
	}}
}

// awaitReason waits until a VaultSecret has the reason for its current generation, and a message with each of the parts.
func (s *story) awaitReason(vs *v1alpha1.VaultSecret, reason string, parts ...string) {
	s.T.Helper()
	s.Await(fmt.Sprintf("VaultSecret %s to be %s with %q", vs.Name, reason, parts), func() error {
		s.Get(vs)
		ready := harness.ReadyCondition(vs.Status.Conditions)
		wantReady := reason == v1alpha1.ReasonSynced || reason == v1alpha1.ReasonVaultTokenExpiring
		statusFitsReason := (ready.Status == metav1.ConditionTrue) == wantReady
		if ready.ObservedGeneration != vs.Generation || ready.Reason != reason || !statusFitsReason {
			return fmt.Errorf("the condition is %+v", ready)
		}
		for _, part := range parts {
			if !strings.Contains(ready.Message, part) {
				return fmt.Errorf("the message is %q", ready.Message)
			}
		}
		return nil
	})
}

// awaitShared waits until vs is Ready and acme has its Secret, and returns acme's copy.
func (s *story) awaitShared(vs *v1alpha1.VaultSecret) *corev1.Secret {
	s.T.Helper()
	s.awaitReason(vs, v1alpha1.ReasonSynced)
	source := s.secretOf(vs)
	s.AwaitCurrent(source, "acme")
	copied := harness.CopyOf(source, "acme")
	s.Get(copied)
	return copied
}

func (s *story) secretOf(vs *v1alpha1.VaultSecret) *corev1.Secret {
	s.T.Helper()
	secret := harness.Secret(garden, vs.Name)
	s.Get(secret)
	return secret
}

func (s *story) refresh(vs *v1alpha1.VaultSecret) {
	s.T.Helper()
	request := time.Now().Format(time.RFC3339Nano)
	s.Annotate(vs, v1alpha1.AnnotationRefresh+"="+request)
	s.AwaitObject(vs, "the refresh", func() bool { return vs.Status.ObservedRefresh == request })
}

func (s *story) metric(name string, labels ...string) int {
	s.T.Helper()
	return int(s.Controller.Metrics().Sum("allotment_vault_"+name, labels...))
}

// awaitCounterGrows waits until a counter has grown by n.
func (s *story) awaitCounterGrows(n int, name string, labels ...string) {
	s.T.Helper()
	want := s.metric(name, labels...) + n
	s.AwaitTrue(fmt.Sprintf("%s%v to reach %d", name, labels, want), func() bool { return s.metric(name, labels...) >= want })
}

func (s *story) assertMetric(want int, name string, labels ...string) {
	s.T.Helper()
	if got := s.metric(name, labels...); got != want {
		s.T.Errorf("%s%v = %d, want %d", name, labels, got, want)
	}
}

// awaitNewCredential waits until acme's copy holds another credential than old, and returns it.
func (s *story) awaitNewCredential(old *corev1.Secret) *corev1.Secret {
	s.T.Helper()
	next := harness.Secret(old.Namespace, old.Name)
	s.AwaitObject(next, "a new credential", func() bool { return !bytes.Equal(next.Data["username"], old.Data["username"]) })
	return next
}

func (s *story) awaitLeases(path string, n int) {
	s.T.Helper()
	s.AwaitTrue("the number of leases", func() bool { return len(s.vault.Leases(path)) == n })
}

func (s *story) assertLeases(path string, n int) {
	s.T.Helper()
	if got := len(s.vault.Leases(path)); got != n {
		s.T.Fatalf("%s has %d leases, want %d", path, got, n)
	}
}

// endLease deletes a VaultSecret and waits until its lease has ended. A story with a short lease ends with this, since the
// controller would otherwise go on renewing the lease and never settle.
func (s *story) endLease(vs *v1alpha1.VaultSecret) {
	s.T.Helper()
	s.assertNothingLeaked()
	s.Delete(vs)
	s.AwaitGone(recordOf(vs))
}

// recordOf returns an empty Secret with the name of the one in which the controller records a VaultSecret's leases.
func recordOf(vs *v1alpha1.VaultSecret) *corev1.Secret {
	return harness.Secret(garden, vs.Name+".vault-lease")
}
