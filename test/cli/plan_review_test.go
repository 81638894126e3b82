package cli_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// runPod creates a pod that the restricted level of Pod Security would refuse.
func runPod(g *harness.Garden, namespace string) {
	g.T.Helper()
	g.AwaitPresent(harness.ServiceAccount(namespace, "default"))
	g.Create(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "web"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: "web"}}}})
}

func TestPlanShowsAReviewerWhatAChangeMeans(t *testing.T) {
	t.Parallel()
	g := newGarden(t, "--kinds=secrets,configmaps,resourcequotas")
	shop := func(group, level string) string {
		return tenantYAML("shop", "env: prod", fmt.Sprintf(
			"access: [{clusterRole: edit, subjects: [%s]}], namespaceMetadata: {labels: {pod-security.kubernetes.io/enforce: %s}}", group, level))
	}
	const team, everyone = "{kind: Group, name: shop}", `{kind: Group, name: "system:authenticated"}`
	g.Apply(shop(team, "baseline") + sourceYAML("garden", "db", "allotment.dev/tenants: env=prod, checksum: sum-of-1", "1")).OK()
	g.Create(harness.Namespace("billing"))
	g.AwaitReady("shop")
	runPod(g, "tenant-shop")
	runPod(g, "billing")
	g.Apply(quotaYAML(`pods: "10", limits.cpu: "4"`)).OK()
	quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: "tenant-shop", Name: "limits"}}
	g.AwaitPresent(quota)
	// This control plane runs no quota controller, so the story counts the usage itself.
	quota.Status = corev1.ResourceQuotaStatus{Hard: quota.Spec.Hard, Used: corev1.ResourceList{corev1.ResourcePods: resource.MustParse("5")}}
	g.Must(g.Client.Status().Update(g.Context(), quota))
	g.AwaitQuiet()

	adoption := "---\n{apiVersion: v1, kind: Namespace, metadata: {name: billing, labels: {allotment.dev/tenant: billing}}}\n" +
		tenantYAML("billing", "", "namespace: billing, namespaceMetadata: {labels: {pod-security.kubernetes.io/enforce: restricted}}")
	for _, c := range []struct {
		name, manifests string
		// failsOn has the values of --fail-on with which the command must exit with 1.
		fails string
		says  []string
	}{
		{"a grant to everyone", shop(team+", "+everyone, "baseline"), "widening", []string{
			"Widened access ~ RoleBinding allotment:shop:edit tenant-shop gives ClusterRole edit to Group system:authenticated",
			"spec.access[0].subjects[1].name: (none) -> system:authenticated",
		}},
		{"another group", shop("{kind: Group, name: other}", "baseline"), "loss widening", []string{"takes ClusterRole edit from Group shop; gives ClusterRole edit to Group other"}},
		{"stricter Pod Security", shop(team, "restricted"), "", []string{
			"~ Namespace tenant-shop metadata.labels[pod-security.kubernetes.io/enforce]: baseline -> restricted",
			`! Namespace tenant-shop existing pods in namespace "tenant-shop" violate the new PodSecurity enforce level`, "web: allowPrivilegeEscalation",
		}},
		{"laxer Pod Security", shop(team, "privileged"), "widening", []string{"Widened access ~ Namespace tenant-shop admits pods"}},
		{"a misspelt level", shop(team, "strict"), "widening", []string{"! tenant-shop the API server would refuse the namespace"}},
		{"a lower quota", quotaYAML(`pods: "2", limits.cpu: "4"`), "", []string{
			"~ ResourceQuota limits from garden/limits tenant-shop spec.hard.pods: 10 -> 2", `In tenant-shop, ResourceQuota "limits" would limit pods to 2, with 5 in use`,
		}},
		{"an adoption", adoption, "widening", []string{
			"~ Namespace billing is taken up; will outlive its Tenant metadata.labels[pod-security.kubernetes.io/enforce]: (none) -> restricted",
			`existing pods in namespace "billing" violate`, "spec.hard[limits.cpu]: (none) -> 4", "would refuse new pods that do not state limits.cpu",
		}},
		{"a rotation", sourceYAML("garden", "db", "allotment.dev/tenants: env=prod, checksum: sum-of-2", "2"), "", []string{
			"data.token: (hidden) -> (hidden) metadata.annotations.checksum: (hidden) -> (hidden)",
		}},
		{"a misspelt audience", sourceYAML("garden", "db", "allotment.dev/tenants: env=production", "1"), "loss", []string{
			"Removals - Secret db from garden/db tenant-shop", "the audience of Secret garden/db selects nobody", "env=prod -> env=production",
		}},
		{"a VaultSecret", vaultSecretYAML("garden", "api", "secret/api", "allotment.dev/keys: key"), "", []string{
			"+ Secret api from garden/api tenant-shop", "+ VaultSecret garden/api", "Vault, which was not asked: VaultSecret garden/api",
		}},
		{"VaultSecrets that would write nothing", vaultSecretYAML("garden", "db", "secret/db", "") + vaultSecretYAML("billing", "api", "secret/api", ""), "", []string{
			`Secret "db" is not managed by this VaultSecret`, `honoured only in namespace "garden"`,
		}},
		{"the server's own warning", strings.Replace(sourceYAML("garden", "tls", "", "1"), "stringData: {", "type: kubernetes.io/tls\nstringData: {tls.crt: crt, tls.key: key, ", 1), "", []string{
			"The server's warnings ! Secret garden/tls tls: failed to find any PEM data",
		}},
	} {
		t.Log(c.name)
		harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(c.manifests, "plan", "-f", "-")), c.says...)
		for risk, format := range map[string]string{"loss": "json", "widening": "markdown"} {
			result := g.AllotmentWithInput(c.manifests, "plan", "-f", "-", "--fail-on", risk, "-o", format)
			if fails := result.ExitCode == 1; fails != strings.Contains(c.fails, risk) || result.ExitCode > 1 {
				t.Errorf("--fail-on=%s exits with %d:\n%s%s", risk, result.ExitCode, result.Stdout, result.Stderr)
			}
			// The harness already looks for the plain value in every output, so this looks for its encoded forms.
			assertOmits(t, result.Stdout, "sum-of", corev1.LastAppliedConfigAnnotation, base64.StdEncoding.EncodeToString([]byte(harness.Canary))[:16])
		}
	}

	harness.AssertSays(t, g.AllotmentWithInput("{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}", "plan", "-f", "-", "-o", "markdown").OK(),
		"was not judged. ``` ### Not judged ```diff ? standard input:1 a kind that is not copied: Deployment web ```")

	// The controller finds no token, and so never calls Vault. The story itself writes the Secret that the controller would have
	// written.
	api := vaultSecretYAML("garden", "api", "secret/api", "")
	g.Apply(api).OK()
	owner := &v1alpha1.VaultSecret{ObjectMeta: metav1.ObjectMeta{Namespace: "garden", Name: "api"}}
	g.Get(owner)
	secret := harness.Source("api")
	secret.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, v1alpha1.GroupVersion.WithKind("VaultSecret"))}
	g.Create(secret)
	g.AwaitCopies("shop", "api", "db")
	g.AwaitQuiet()
	rest := shop(team, "baseline") + sourceYAML("garden", "db", "allotment.dev/tenants: env=prod, checksum: sum-of-1", "1") + quotaYAML(`pods: "10", limits.cpu: "4"`)
	prune := []string{"plan", "-f", "-", "--prune", "--all"}
	harness.AssertSays(t, g.AllotmentWithInput(rest+api, prune...).OK(), "No changes.")
	harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(rest, prune...)), "- Secret api from garden/api tenant-shop - VaultSecret garden/api is missing from the files; its Secret is deleted")
	harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(rest+vaultSecretYAML("garden", "api", "secret/api", "allotment.dev/tenants: env=dev"), prune...)), "- Secret api from garden/api tenant-shop")
	harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(rest+vaultSecretYAML("garden", "api", "secret/other", ""), prune...)), "~ Secret api from garden/api tenant-shop", "secret/api -> secret/other")
}
