package chart

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const withPolicies = "kinds: [secrets, configmaps, networkpolicies]"

func TestInstallUpgradeUninstallAndInstallAgain(t *testing.T) {
	t.Parallel()
	in := installation{harness.NewFreshCluster(t, controlplane.Options{NoCRDs: true})}
	in.Create(harness.Labelled(harness.Namespace(systemNamespace), "pod-security.kubernetes.io/enforce=restricted"))

	t.Log("Install an older chart, and do what its notes say.")
	notes := in.helm("install", release, olderChart(t)).OK()
	in.Must(in.Plane.AwaitCRDs(in.Context()))
	in.assertPodIsAdmitted()
	first := in.startPod()
	in.followNotes(notes)
	in.AwaitData("tenant-demo", "hello", "greeting=hello")
	kept := in.useEveryRight()
	first.AwaitQuiet()
	first.Stop()

	t.Log("Upgrade: the CRDs follow, and the rights grow with the kinds.")
	account := in.AsServiceAccount(systemNamespace, "allotment")
	mayCopyPolicies := func() bool { return account.May("create", networkingv1.GroupName, "networkpolicies", "") }
	if mayCopyPolicies() || !in.tenantsHaveAShortName() {
		t.Fatal("the older release has the newer one's rights or CRDs")
	}
	in.install(withPolicies)
	if in.tenantsHaveAShortName() {
		t.Error("the upgrade left the CRDs as they were")
	}
	in.AwaitTrue("the rights to grow", mayCopyPolicies)
	second := in.startPod()
	policy := &networkingv1.NetworkPolicy{ObjectMeta: metav1.ObjectMeta{Name: "deny"}}
	in.Create(harness.WithRole(harness.In(harness.GardenNamespace, policy.DeepCopy()), "network"))
	kept = append(kept, harness.In("tenant-acme", policy), harness.Namespace(harness.GardenNamespace))
	in.AwaitPresent(kept...)
	second.AwaitQuiet()
	second.Stop()

	t.Log("Roll back and uninstall: everything stays, and so does the guard on the CRDs.")
	in.helm("rollback", release, "1").OK()
	in.helm("uninstall", release).OK()
	in.AwaitGone(&rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "allotment"}})
	in.Kubectl("delete", "crd", "tenants.allotment.dev").Fails("allotment release")
	in.AssertUnchanged(kept...)

	t.Log("Install again: nothing is written.")
	in.install(withPolicies)
	third := in.startPod()
	in.AwaitTrue("the lease", third.leads)
	in.AwaitTrue("the copies to be counted", func() bool {
		metrics := third.Controller.Metrics()
		return metrics.Sum("allotment_copies_wanted") > 0 && metrics.Sum("allotment_copies_wanted") == metrics.Sum("allotment_copies_current")
	})
	third.AwaitQuiet()
	if writes := third.writesTo("secrets", "configmaps", "networkpolicies", "rolebindings", "namespaces"); len(writes) > 0 {
		t.Errorf("the new installation wrote:\n%s", writes)
	}
	in.AssertUnchanged(kept...)

	helm(t, in.Env(), "", "install", "another", chartDir).Fails("cannot be imported into the current release")
}

// olderChart returns a copy of the chart whose Tenant CRD differs.
func olderChart(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	file := filepath.Join(dir, "files", "crds.yaml")
	harness.Must(t, os.CopyFS(dir, os.DirFS(chartDir)))
	crds, err := os.ReadFile(file)
	harness.Must(t, err)
	const plural = "    plural: tenants\n"
	harness.Must(t, os.WriteFile(file, []byte(strings.Replace(string(crds), plural, plural+"    shortNames: [old]\n", 1)), 0o600))
	return dir
}

func (in installation) tenantsHaveAShortName() bool {
	in.T.Helper()
	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: "tenants.allotment.dev"}}
	in.Get(crd)
	return len(crd.Spec.Names.ShortNames) > 0
}

// assertPodIsAdmitted creates the Deployment's pod in a namespace that enforces the restricted profile.
func (in installation) assertPodIsAdmitted() {
	in.T.Helper()
	template := in.deployment().Spec.Template
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: systemNamespace, Name: "allotment", Labels: template.Labels}, Spec: template.Spec}
	lax := pod.DeepCopy()
	lax.Spec.SecurityContext = nil
	in.Await("the pod to be admitted", func() error { return in.Client.Create(in.Context(), pod, client.DryRunAll) })
	assertRefused(in.T, in.Client.Create(in.Context(), lax, client.DryRunAll), "violates PodSecurity")
}

// followNotes runs the commands in the release's notes.
func (in installation) followNotes(notes string) {
	in.T.Helper()
	commands := slices.DeleteFunc(strings.Split(notes, "\n"), func(line string) bool { return !strings.HasPrefix(line, "  ") })
	if len(commands) != 3 {
		in.T.Fatalf("want three commands in:\n%s", notes)
	}
	env := append(in.Env(), "PATH="+in.Plane.Bin)
	harness.Run(in.T, env, "", "/bin/sh", "-ec", strings.Join(commands, "\n")).OK()
}

// useEveryRight makes the controller use each of its rights, and returns objects that must outlive the release.
func (in installation) useEveryRight() []client.Object {
	in.T.Helper()
	registry := harness.Annotated(harness.Source("registry"), v1alpha1.AnnotationImagePullSecretFor+"=default")
	withdrawn := harness.Source("withdrawn")
	settings := harness.WithRole(harness.ConfigMap(harness.GardenNamespace, "settings", "a=b"), "settings")
	acme := harness.TenantWith("acme", v1alpha1.TenantSpec{MaxSubtenants: 2, Access: adminAccess})
	in.Create(registry, withdrawn, settings, acme)
	in.AwaitReady("acme")
	in.AwaitCopies("acme", "hello", "registry", "withdrawn")
	account := harness.ServiceAccount("tenant-acme", "default")
	in.AwaitObject(account, "to list the pull secret", func() bool { return len(account.ImagePullSecrets) == 1 })

	in.Rotate(registry)
	in.AwaitCurrent(registry, "acme", "demo")
	in.AwaitDelivery(harness.GardenNamespace, "secret.registry", v1alpha1.ReasonDelivered)
	in.Annotate(withdrawn, v1alpha1.AnnotationTenants+"=((")
	in.AwaitEvent("withdrawn", v1alpha1.ReasonInvalidSource)
	in.Annotate(withdrawn, v1alpha1.AnnotationTenants+"=tier=gold")
	in.AwaitCopies("acme", "hello", "registry")
	in.Delete(withdrawn)

	lead := in.As(teamLead)
	in.AwaitTrue("the team lead's rights", func() bool { return lead.May("create", "allotment.dev", "subtenants", "tenant-acme") })
	preview := harness.Subtenant("acme", "preview")
	lead.Create(preview)
	in.AwaitReady("acme--preview")
	lead.Delete(preview)
	in.AwaitGone(harness.Tenant("acme--preview"))
	in.assertRightsOf(lead)

	in.Edit(acme, func() { acme.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain })
	in.AwaitReady("acme")
	in.Edit(acme, func() { acme.Spec.DeletionPolicy = v1alpha1.DeletionPolicyDelete })
	in.AwaitReady("acme")
	return []client.Object{
		acme, registry, harness.Namespace("tenant-acme"), harness.Namespace("tenant-demo"), harness.AccessBinding("acme", "acme", "admin"),
		harness.CopyOf(registry, "acme"), harness.CopyOf(registry, "demo"), harness.ConfigMap("tenant-acme", "settings"),
	}
}

// assertRightsOf checks what aggregation gives a namespace admin, and what it does not.
func (in installation) assertRightsOf(lead *harness.Cluster) {
	in.T.Helper()
	lead.Get(harness.PublishedSettings())
	in.Create(harness.ClusterRoleBinding("admin-everywhere", "admin"))
	admin := in.As("admin-everywhere")
	in.AwaitTrue("the binding", func() bool { return admin.May("list", "", "secrets", "") })
	var got []string
	for _, resource := range []string{"deliveries", "memberclusters", "subtenants", "tenants", "vaultsecrets"} {
		for _, verb := range []string{"get", "create", "override"} {
			if admin.May(verb, "allotment.dev", resource, "") {
				got = append(got, verb+" "+resource)
			}
		}
	}
	if diff := cmp.Diff([]string{"get deliveries", "get subtenants", "create subtenants"}, got); diff != "" {
		in.T.Errorf("the rights of the ClusterRole admin (-want +got):\n%s", diff)
	}
}

func TestInstallAfterARunOutsideTheCluster(t *testing.T) {
	t.Parallel()
	in := installation{harness.NewFreshCluster(t, controlplane.Options{NoCRDs: true})}
	garden := harness.Namespace(harness.GardenNamespace)
	in.Create(garden)
	in.KubectlWithInput(in.Allotment("crds").OK(), "apply", "--server-side", "--filename=-").OK()

	in.install("crds: {install: false}")
	in.install("", "--reset-values", "--take-ownership")
	in.helm("uninstall", release).OK()
	in.AssertUnchanged(garden)
	in.Kubectl("delete", "crd", "tenants.allotment.dev").Fails("allotment release")
}
