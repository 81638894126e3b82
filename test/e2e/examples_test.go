package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

var (
	exampleCommand = regexp.MustCompile(`(?m)^# +allotment run (.*\\\n)*.*`)
	exampleFlag    = regexp.MustCompile(`--[a-z-]+=('[^']*'|\S*)`)
)

// exampleGarden returns the text of a file in examples/sharing, and a garden. If a comment in the file has an `allotment run`
// command, the garden's controller gets its flags.
func exampleGarden(t *testing.T, name string) (*harness.Garden, string) {
	t.Helper()
	example, err := os.ReadFile(filepath.Join("..", "..", "examples", "sharing", name))
	harness.Must(t, err)
	var flags []string
	for _, flag := range exampleFlag.FindAllString(exampleCommand.FindString(string(example)), -1) {
		flags = append(flags, strings.ReplaceAll(flag, "'", ""))
	}
	return harness.NewGarden(t, flags...), string(example)
}

func TestExamplePullSecretForEveryNamespace(t *testing.T) {
	t.Parallel()
	g, example := exampleGarden(t, "pull-secret.yaml")
	g.Create(harness.Tenant("acme"), harness.Namespace("before"))
	g.Apply(example).OK()
	g.AwaitCopies("acme", "pull-secret")
	g.Create(harness.Namespace("after"))

	for _, namespace := range []string{"tenant-acme", "before", "after", "default"} {
		g.Create(harness.ServiceAccount(namespace, "app"))
		awaitPullSecrets(g, namespace, "app", "pull-secret")
		copied := harness.Secret(namespace, "pull-secret")
		g.Get(copied)
		if copied.Type != corev1.SecretTypeDockerConfigJson {
			t.Errorf("the copy in %s has the type %s", namespace, copied.Type)
		}
	}
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Namespace: "kube-system"})
}

func TestExampleCertificateForSomeAndItsCAForAll(t *testing.T) {
	t.Parallel()
	g, example := exampleGarden(t, "certificate.yaml")
	g.Create(harness.Labelled(harness.Tenant("acme"), "tier=gold"), harness.Tenant("other"))
	g.InstallCRD("cert-manager.io", "Certificate", "")
	g.Apply(example).OK()

	// The test does cert-manager's part, and writes the Secret that the Certificate describes.
	var certificate struct {
		Spec struct {
			SecretName     string
			SecretTemplate metav1.ObjectMeta
		}
	}
	g.Must(yaml.Unmarshal([]byte(example), &certificate))
	issued := harness.Secret(harness.GardenNamespace, certificate.Spec.SecretName, "ca.crt=root", "tls.crt=leaf", "tls.key="+harness.Value())
	issued.Type, issued.Labels, issued.Annotations = corev1.SecretTypeTLS, certificate.Spec.SecretTemplate.Labels, certificate.Spec.SecretTemplate.Annotations
	g.Create(harness.Annotated(harness.Labelled(issued, "controller.cert-manager.io/fao=true"), "cert-manager.io/certificate-name=wildcard"))

	awaitDeliveryCounts(g, issued, v1alpha1.ReasonDelivered, 3, 3, 0)
	g.AwaitCopies("acme", "wildcard", "internal-ca")
	g.AwaitCopies("other", "internal-ca")
	ca, whole := g.AwaitData("tenant-other", "internal-ca", "ca.crt=root"), harness.CopyOf(issued, "acme")
	g.Get(whole)
	if whole.Labels["controller.cert-manager.io/fao"]+whole.Annotations["cert-manager.io/certificate-name"] != "" {
		t.Errorf("cert-manager would take the copy for its own: %+v", whole.ObjectMeta)
	}
	assertNeverSent(g, issued.Data["tls.key"], "tenant-other")

	g.Edit(issued, func() { issued.Data["tls.crt"], issued.Data["tls.key"] = []byte("renewed"), []byte(harness.Value()) })
	awaitDeliveryCounts(g, issued, v1alpha1.ReasonDelivered, 3, 3, 0)
	g.AwaitCurrent(issued, "acme")
	g.AssertUnchanged(ca)
}

func TestExampleGuardRailsThatNoTenantCanRefuse(t *testing.T) {
	t.Parallel()
	g, example := exampleGarden(t, "guard-rails.yaml")
	g.Create(harness.TenantWith("acme", v1alpha1.TenantSpec{Roles: []string{}}), harness.Child("shop", "acme"), harness.Source("registry"))
	g.Apply(example).OK()

	quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Name: "tenant-quota"}}
	policy := &networkingv1.NetworkPolicy{ObjectMeta: metav1.ObjectMeta{Name: "default-deny"}}
	for _, tenant := range []string{"acme", "shop"} {
		g.AwaitPresent(harness.In(harness.NamespaceOf(tenant), quota), harness.In(harness.NamespaceOf(tenant), policy))
		g.AwaitCopies(tenant)
	}
	if quota.Spec.Hard.Pods().Value() != 50 {
		t.Errorf("the quota is %v", quota.Spec.Hard)
	}
	g.Edit(policy, func() { policy.Spec.Ingress = []networkingv1.NetworkPolicyIngressRule{{}} })
	g.AwaitObject(policy, "to deny again", func() bool { return len(policy.Spec.Ingress) == 0 })
	g.Delete(quota)
	g.AwaitPresent(quota)
}

func TestExampleTakingOverFromReflector(t *testing.T) {
	t.Parallel()
	g, example := exampleGarden(t, "reflector.yaml")
	mirror := func(namespace, data string) *corev1.Secret {
		secret := harness.Annotated(harness.Secret(namespace, "api-token", data),
			reflectorPrefix+"auto-reflects=True", reflectorPrefix+"reflects=base/api-token", reflectorPrefix+"reflected-version=7")
		g.Create(harness.Namespace(namespace), secret)
		return secret
	}
	mirrors := []*corev1.Secret{mirror("staging", "token=change-me"), mirror("team-a", "token=change-me")}
	edited, unlisted := mirror("team-b", "token=theirs"), mirror("staging-2", "token=change-me")
	g.Apply(example).OK()

	source := harness.Source("api-token")
	g.Get(source)
	harness.AssertContains(t, harness.DeliveryMessage(awaitDeliveryCounts(g, source, v1alpha1.ReasonCopyConflict, 3, 2, 1)), "team-b", "differs")
	g.Edit(source, func() { source.Data["token"] = []byte("rotated") })
	for _, before := range mirrors {
		after := g.AwaitData(before.Namespace, before.Name, "token=rotated")
		if after.UID != before.UID {
			t.Errorf("the copy in %s was replaced", before.Namespace)
		}
		for key := range after.Annotations {
			if strings.HasPrefix(key, reflectorPrefix) {
				t.Errorf("the copy in %s still has %s", before.Namespace, key)
			}
		}
	}
	g.AssertUnchanged(edited, unlisted)
}

func TestExampleGardenersConventions(t *testing.T) {
	t.Parallel()
	g, example := exampleGarden(t, "gardener.yaml")
	const role = "gardener.cloud/role"
	earlier := harness.Labelled(harness.Secret("seed-old", "internal-domain", "accessKeyID=change-me", "secretAccessKey=change-me"), role+"=internal-domain")
	g.Create(harness.Labelled(harness.Namespace("seed-old"), v1alpha1.LabelTenant+"=old"), earlier, harness.Tenant("old"))
	g.Create(harness.Source("default-label"))
	for _, withheld := range []string{"kubeconfig", "ssh-keypair", "monitoring", "helm-pull-secret", "oci-ca-bundle", "resource-reference"} {
		g.Create(harness.Labelled(harness.Secret(harness.GardenNamespace, withheld), role+"="+withheld))
	}
	g.Apply(example).OK()

	g.AwaitCopiesIn("seed-aws-eu1", "internal-domain")
	g.AwaitCopiesIn("seed-old", "internal-domain")
	seed, copied := harness.Namespace("seed-aws-eu1"), harness.Secret("seed-old", "internal-domain")
	g.AwaitPresent(seed, copied)
	if seed.Labels[role] != "seed" || copied.UID != earlier.UID || copied.Annotations["dns.gardener.cloud/domain"] != "internal.example.com" {
		t.Errorf("the namespace has %v, and the copy %+v", seed.Labels, copied.ObjectMeta)
	}
	if diff := cmp.Diff(map[string]string{role: "internal-domain", v1alpha1.LabelCopy: "true"}, copied.Labels); diff != "" {
		t.Errorf("labels (-want +got):\n%s", diff)
	}
}
