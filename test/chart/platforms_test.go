package chart

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// ownNamespaces has, for each values file, some of the namespaces that the platform makes for itself.
var ownNamespaces = map[string][]string{
	"aks":       {"aks-istio-system", "gatekeeper-system", "app-routing-system"},
	"eks":       {"amazon-cloudwatch", "aws-observability"},
	"gke":       {"gke-managed-system", "gmp-system", "config-management-system"},
	"openshift": {"openshift", "openshift-etcd"},
	"rancher":   {"cattle-system", "fleet-default", "c-m-x7k2p9qr", "p-4hz8w", "local"},
}

func platformValues(t *testing.T, platform string) string {
	t.Helper()
	values, err := os.ReadFile(filepath.Join(chartDir, "values-"+platform+".yaml"))
	harness.Must(t, err)
	return string(values)
}

func TestNoPatternReachesAPlatformsOwnNamespaces(t *testing.T) {
	t.Parallel()
	g := harness.NewCluster(t).Garden()
	ordinary := []string{"payments", "c-sharp-team"}
	for _, name := range ordinary {
		g.Create(harness.Namespace(name))
	}
	for platform, names := range ownNamespaces {
		var flags []string
		for line := range strings.Lines(template(t, platformValues(t, platform)).OK()) {
			if strings.Contains(line, "--exclude-namespaces=") {
				g.Must(yaml.Unmarshal([]byte(line), &flags))
			}
		}
		for _, name := range names {
			g.Create(harness.Namespace(name))
		}
		g.Start(flags...)
		source := harness.Annotated(harness.Source("for-"+platform), v1alpha1.AnnotationNamespaces+"=*")
		g.Create(source)
		g.Allotment("wait", "secret/"+source.Name).OK()
		for _, name := range slices.Concat(names, ordinary) {
			if got := g.Exists(harness.Secret(name, source.Name)); got != slices.Contains(ordinary, name) {
				t.Errorf("%s: namespace %s has a copy: %t", platform, name, got)
			}
		}
		g.Stop()
		// On a real platform, no earlier run would have published other flags. So forget this run's flags before the next platform.
		g.Delete(harness.PublishedSettings())
	}
}

func TestRightToDeleteNamespacesComesByItselfOnlyOnOpenShift(t *testing.T) {
	t.Parallel()
	const openShift = "--api-versions=security.openshift.io/v1"
	for _, c := range []struct {
		values, flag string
		want         bool
	}{
		{"", "--kube-version=1.31.0", false},
		{"", openShift, true},
		{"rbac: {deleteNamespaces: false}", openShift, false},
		{platformValues(t, "openshift"), "--kube-version=1.31.0", true},
	} {
		all := parse(t, helm(t, harness.Env(t), c.values, "template", release, chartDir, "--kube-version=1.31.0", "--values=-", c.flag).OK())
		got := slices.ContainsFunc(typed[rbacv1.ClusterRole](t, all, "ClusterRole/allotment").Rules, func(r rbacv1.PolicyRule) bool {
			return slices.Contains(r.Resources, "namespaces") && slices.Contains(r.Verbs, "delete")
		})
		if got != c.want {
			t.Errorf("with %q and %s the controller may delete namespaces: %t", c.values, c.flag, got)
		}
	}
}

func TestSettingsReaders(t *testing.T) {
	t.Parallel()
	for values, want := range map[string][]string{
		"":                              {"system:authenticated"},
		"rbac: {settingsReaders: null}": {"system:authenticated"},
		"rbac: {settingsReaders: [devs], viewers: [leads, devs]}": {"devs", "leads"},
		platformValues(t, "gke"):                                  nil,
	} {
		const binding = "RoleBinding/allotment-settings-reader"
		var got []string
		if all := render(t, values); all[binding] != nil {
			for _, subject := range typed[rbacv1.RoleBinding](t, all, binding).Subjects {
				got = append(got, subject.Name)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", values, diff)
		}
	}
}

func TestOwnersChangeWhereTheServerEnforcesTheirPermissions(t *testing.T) {
	t.Parallel()
	in := installation{harness.NewFreshCluster(t, controlplane.Options{
		APIServerFlags: []string{"--enable-admission-plugins=OwnerReferencesPermissionEnforcement"},
	})}
	in.install("", "--take-ownership")
	// This controller is meant to be refused a write, for which startPod would fail the test.
	account := in.AsServiceAccount(systemNamespace, "allotment")
	in.AwaitTrue("the controller's rights", func() bool { return account.May("patch", "", "namespaces", "") })
	g := &harness.Garden{Cluster: in.Cluster, Proxy: harness.NewProxy(t, account.Config)}
	g.Start()
	acme, registry := harness.TenantWith("acme", v1alpha1.TenantSpec{MaxSubtenants: 1}), harness.Source("registry")
	in.Create(acme, registry)
	in.AwaitReady("acme")
	in.Create(harness.Subtenant("acme", "pr"))
	in.AwaitReady("acme--pr")

	t.Log("A switch to Retain, and a namespace that comes back from a backup, both change an owner.")
	in.Edit(acme, func() { acme.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain })
	in.Create(harness.Annotated(harness.Labelled(harness.Namespace("tenant-restored"), v1alpha1.LabelTenant+"=restored"), v1alpha1.AnnotationCreated+"=true"), harness.Tenant("restored"))
	for _, tenant := range []string{"acme", "restored"} {
		harness.AssertContains(t, in.AwaitReason(tenant, v1alpha1.ReasonNamespaceInvalid), "rbac.deleteNamespaces")
	}
	g.Stop()

	in.install(platformValues(t, "openshift"))
	in.AwaitTrue("the new right", func() bool { return account.May("delete", "", "namespaces", "") })
	in.startPod()
	in.AwaitReady("acme", "acme--pr", "restored")
	in.AwaitCurrent(registry, "restored")
	for name, owners := range map[string]int{"tenant-acme": 0, "tenant-acme--pr": 0, "tenant-restored": 1} {
		namespace := harness.Namespace(name)
		in.AwaitObject(namespace, "to have its owner changed", func() bool { return len(namespace.OwnerReferences) == owners })
	}
}
