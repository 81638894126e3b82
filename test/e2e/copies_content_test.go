package e2e

import (
	"bytes"
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestCopyHasItsSourcesContentButNotItsOwnersOrFinalizers(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	owner := harness.ConfigMap(harness.GardenNamespace, "owner")
	g.Create(owner, harness.Tenant("acme"))
	source := harness.Source("registry", "empty=", "binary=\x00\xff\r\n")
	source.Data["large"] = bytes.Repeat([]byte("x"), 900<<10)
	source.Type, source.Immutable = "example.com/custom", new(true)
	source.Finalizers = []string{"example.com/keep"}
	source.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, corev1.SchemeGroupVersion.WithKind("ConfigMap"))}
	harness.Labelled(source, "team=ops", "argocd.argoproj.io/secret-type=repository", "app.kubernetes.io/managed-by=Helm")
	harness.Annotated(source, "note=héllo\n", "meta.helm.sh/release-name=base", corev1.LastAppliedConfigAnnotation+"={}", v1alpha1.AnnotationTenants+"=*")
	g.Create(source)
	g.AwaitCurrent(source, "acme")

	copied := harness.CopyOf(source, "acme")
	g.Get(copied)
	labels := map[string]string{
		"team": "ops", "argocd.argoproj.io/secret-type": "repository", v1alpha1.LabelRole: "registry", v1alpha1.LabelCopy: "true",
	}
	if diff := cmp.Diff(labels, copied.Labels); diff != "" {
		t.Errorf("labels (-want +got):\n%s", diff)
	}
	for key, want := range map[string]string{
		"note": "héllo\n", v1alpha1.AnnotationSource: "garden/registry", v1alpha1.AnnotationID: "tenant-acme/registry",
		"meta.helm.sh/release-name": "", corev1.LastAppliedConfigAnnotation: "", v1alpha1.AnnotationTenants: "",
	} {
		if got := copied.Annotations[key]; got != want {
			t.Errorf("the annotation %s is %q, want %q", key, got, want)
		}
	}
	hasOwnerOrFinalizer := len(copied.OwnerReferences) > 0 || len(copied.Finalizers) > 0
	immutable := copied.Immutable != nil && *copied.Immutable
	if hasOwnerOrFinalizer || !immutable {
		t.Errorf("the copy has %+v, and immutable is %v", copied.ObjectMeta, copied.Immutable)
	}
	g.AwaitQuiet()
	g.AssertUnchanged(source, copied)

	g.Withdraw(source)
	g.AwaitCopies("acme")
}

func TestKeysDroppedFromASourceGoAndOthersKeysStay(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source := harness.Annotated(harness.Labelled(harness.Source("registry", "kept=1", "dropped=2"), "dropped=yes"), "dropped=yes")
	copied := harness.CopyOf(source, "acme")
	g.Create(harness.Tenant("acme"), source)
	g.AwaitCurrent(source, "acme")
	g.Edit(copied, func() { harness.Annotated(harness.Labelled(copied, "theirs=1"), "theirs=1") })

	// The controller is stopped to show that the copy itself records which keys came from the source.
	g.Stop()
	g.Edit(source, func() { delete(harness.Annotated(harness.Labelled(source, "dropped-"), "dropped-").Data, "dropped") })
	g.Start()
	copied = g.AwaitData("tenant-acme", "registry", "kept=1")
	for _, keys := range []map[string]string{copied.Labels, copied.Annotations} {
		if keys["dropped"] != "" || keys["theirs"] != "1" {
			t.Errorf("the copy has %v", keys)
		}
	}
}

func TestTamperedCopyIsRepaired(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.Tenant("acme"))
	for name, tamper := range map[string]func(*corev1.Secret){
		"changed-data":  func(s *corev1.Secret) { s.Data["token"] = []byte("edited") },
		"added-key":     func(s *corev1.Secret) { s.Data["added"] = []byte("1") },
		"no-data":       func(s *corev1.Secret) { s.Data = nil },
		"changed-label": func(s *corev1.Secret) { s.Labels["team"] = "other" },
		"changed-role":  func(s *corev1.Secret) { s.Labels[v1alpha1.LabelRole] = "other" },
		"no-role-label": func(s *corev1.Secret) { delete(s.Labels, v1alpha1.LabelRole) },
		"no-copy-label": func(s *corev1.Secret) { delete(s.Labels, v1alpha1.LabelCopy) },
	} {
		source := harness.Labelled(harness.Source(name), "team=ops")
		intact, copied := harness.CopyOf(source, "acme"), harness.CopyOf(source, "acme")
		g.Create(source)
		g.AwaitPresent(intact)

		g.Edit(copied, func() { tamper(copied) })
		g.AwaitObject(copied, "to be repaired in place", func() bool {
			return copied.UID == intact.UID && cmp.Equal(copied.Data, intact.Data) && maps.Equal(copied.Labels, intact.Labels)
		})
		g.Delete(copied)
		g.AwaitCurrent(source, "acme")
	}
}

func TestChangesThatTheAPIForbidsReplaceTheCopyOnce(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	sources := func(certType corev1.SecretType) (cert, sealed *corev1.Secret) {
		cert, sealed = harness.Source("cert", "tls.crt=1", "tls.key=2"), harness.Source("sealed")
		cert.Type, sealed.Immutable = certType, new(true)
		return cert, sealed
	}
	cert, sealed := sources(corev1.SecretTypeOpaque)
	g.Create(harness.Tenant("acme"), cert, sealed)
	g.AwaitCopies("acme", "cert", "sealed")

	// An immutable Secret's labels can change in place.
	g.Label(sealed, "team=ops")
	copied := harness.CopyOf(sealed, "acme")
	g.AwaitObject(copied, "to get the label", func() bool { return copied.Labels["team"] == "ops" })

	g.Stop()
	g.Delete(cert, sealed)
	cert, sealed = sources(corev1.SecretTypeTLS)
	g.Create(cert, sealed)
	g.Start()
	g.AwaitCurrent(cert, "acme")
	g.AwaitCurrent(sealed, "acme")
	g.AwaitQuiet()
	if deletes := g.Proxy.Requests(harness.Match{Verb: "delete", Resource: "secrets"}); len(deletes) != 2 {
		t.Errorf("want one delete for each copy, got:\n%s", deletes)
	}
}

func TestSecretsThatBelongToOneNamespaceAreNeverCopied(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.Tenant("acme"))
	for name, secretType := range map[string]corev1.SecretType{
		"account": corev1.SecretTypeServiceAccountToken, "bootstrap": corev1.SecretTypeBootstrapToken, "release": "helm.sh/release.v1",
	} {
		source := harness.Annotated(harness.Source(name), corev1.ServiceAccountNameKey+"=default")
		source.Type = secretType
		g.Create(source)
		if event := g.AwaitEvent(name, v1alpha1.ReasonInvalidSource); event.Type != corev1.EventTypeWarning {
			t.Errorf("the Event is %+v", event)
		}
	}
	g.AwaitReady("acme")
	g.AwaitQuiet()
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "secrets"})
}
