package vault_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestFieldThatGuardsSomethingCannotBeDropped(t *testing.T) {
	s := newStory(t)
	s.Stop()
	vs := s.vaultSecret("app", "secret/app")
	vs.Spec.VaultNamespace, vs.Spec.RevokeDelay, vs.Spec.RevokeWhenUnused = "team", harness.Duration(time.Hour), true
	s.Create(vs)
	for field, off := range map[string]string{"vaultNamespace": `"/"`, "revokeDelay": `"0s"`, "revokeWhenUnused": "false"} {
		set := func(value string) harness.Result {
			return s.Kubectl("patch", "vaultsecret", "app", "-n", garden, "--type=merge", "-p", `{"spec": {"`+field+`": `+value+`}}`)
		}
		set("null").Fails(field + " cannot be removed")
		set(off).OK()
		set("null").OK()
	}
}

func TestRetainEndsOnlyByDelete(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": harness.Value()})
	vs := s.vaultSecret("app", "secret/app")
	s.Create(vs)
	s.awaitShared(vs)
	s.Stop()
	s.Allotment("release", "--all", "--yes").OK()
	s.Annotate(vs, v1alpha1.AnnotationDeletionPolicy+"-")
	s.Start()
	s.awaitReason(vs, v1alpha1.ReasonSynced, "deletion-policy: Delete")
	secret := s.secretOf(vs)
	if len(secret.OwnerReferences) > 0 {
		t.Errorf("the released Secret has the owners %v", secret.OwnerReferences)
	}
	s.Annotate(vs, v1alpha1.AnnotationDeletionPolicy+"=Delete")
	s.AwaitObject(secret, "its owner", func() bool { return metav1.IsControlledBy(secret, vs) })
}

func TestMisplacedAudienceAndDroppedTypeHold(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"username": "robot", "password": harness.Value()})
	vs := harness.Annotated(s.vaultSecret("app", "secret/app"), v1alpha1.AnnotationTenants+"=tier=gold")
	vs.Spec.Template.DockerConfig = &v1alpha1.VaultDockerConfig{Registry: "registry.example.com"}
	s.Create(vs)
	s.awaitReason(vs, v1alpha1.ReasonVaultInvalidSpec, v1alpha1.AnnotationTenants, "spec.template.annotations")
	if s.Exists(harness.Secret(garden, "app")) {
		t.Error("the Secret was written without its audience")
	}
	s.Annotate(vs, v1alpha1.AnnotationTenants+"-")
	copied := s.awaitShared(vs)

	s.Edit(vs, func() { vs.Spec.Template.DockerConfig = nil })
	s.awaitReason(vs, v1alpha1.ReasonVaultInvalidSpec, "spec.template.type", "Opaque")
	s.AssertUnchanged(copied)
	s.Edit(vs, func() { vs.Spec.Template.Type = corev1.SecretTypeOpaque })
	s.AwaitObject(copied, "the new type", func() bool { return copied.Type == corev1.SecretTypeOpaque })
}

func TestReplacedLeaseOutlastsTheKubeletsSyncByDefault(t *testing.T) {
	s := newStory(t)
	db := s.vault.MountDatabase()
	vs := s.vaultSecret("db", s.vault.Role("app", "1h", "2h"))
	vs.Spec.RevokeDelay = nil
	s.Create(vs)
	first := s.awaitShared(vs)
	s.refresh(vs)
	s.awaitReason(vs, v1alpha1.ReasonSynced, "the previous lease is revoked at")
	db.AssertAccepts(first)
}
