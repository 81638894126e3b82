package e2e

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// foreignMetadata returns an object's labels and annotations in one map, without Allotment's own.
func foreignMetadata(object client.Object) map[string]string {
	all := map[string]string{}
	maps.Copy(all, object.GetLabels())
	maps.Copy(all, object.GetAnnotations())
	maps.DeleteFunc(all, func(key, _ string) bool { return strings.HasPrefix(key, v1alpha1.Prefix) })
	return all
}

func awaitForeignMetadata(g *harness.Garden, object client.Object, want map[string]string) {
	g.T.Helper()
	g.AwaitObject(object, "to have only the expected metadata", func() bool { return cmp.Equal(want, foreignMetadata(object)) })
}

func TestToolsMarksStayOffCopiesOfEveryKindUnlessKept(t *testing.T) {
	t.Parallel()
	const flag, scope = "--kinds=secrets,configmaps,roles,sealedsecrets.bitnami.com", "sealedsecrets.bitnami.com/cluster-wide"
	g := harness.NewCluster(t).Garden()
	g.InstallCRD("bitnami.com", "SealedSecret", "status: {}")
	g.Start(flag, "--keep-metadata=*")

	ordinary := harness.Annotated(harness.Source("ordinary"), "example.com/managed-by=ops", "kubernetes.io/description=The Secret garden/ordinary")
	g.Create(harness.Tenant("acme"), ordinary)
	copies := map[string]client.Object{}
	for kind, manifest := range map[string]string{
		"Secret":       "apiVersion: v1\nstringData: {password: plum}",
		"ConfigMap":    "apiVersion: v1\ndata: {host: mail}",
		"Role":         "apiVersion: rbac.authorization.k8s.io/v1\nmetadata: {}",
		"SealedSecret": "apiVersion: bitnami.com/v1\nspec: {encryptedData: {password: AgBy}}",
	} {
		manifest = "kind: " + kind + "\n" + manifest
		source := harness.Labelled(sourceFromYAML(g, "mailer", manifest), "configsync.gke.io/declared-version=v1", "app.kubernetes.io/instance=mail", "team=post")
		g.Create(harness.Annotated(source, scope+"=true",
			"configmanagement.gke.io/managed=enabled", "configmanagement.gke.io/token=0a1b2c3", "configmanagement.gke.io/declared-config="+manifest,
			"configsync.gke.io/manager=:root", "config.k8s.io/owning-inventory=config-management-system_root-sync",
			"deploy.example.com/last="+manifest, "deploy.example.com/id=mail:/"+kind+":garden/mailer"))
		copies[kind] = harness.In("tenant-acme", source.DeepCopy())
		awaitForeignMetadata(g, copies[kind], foreignMetadata(source))
	}
	ordinaryCopy := harness.CopyOf(ordinary, "acme")
	awaitForeignMetadata(g, ordinaryCopy, foreignMetadata(ordinary))

	t.Log("Copies that have such marks lose them, and no other copy is written.")
	g.Restart(flag, "--keep-metadata=app.kubernetes.io/instance")
	for kind, copied := range copies {
		want := map[string]string{"team": "post", "app.kubernetes.io/instance": "mail"}
		if kind == "SealedSecret" {
			want[scope] = "true"
		}
		awaitForeignMetadata(g, copied, want)
	}
	g.AwaitQuiet()
	g.AssertUnchanged(ordinaryCopy)
}

func TestAccountOnOpenShiftKeepsToItsOwnPullSecret(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, "--kinds=serviceaccounts")
	const reference = "openshift.io/internal-registry-pull-secret-ref"
	// This is what OpenShift does to every ServiceAccount that lacks the annotation.
	givePullSecret := func(account *corev1.ServiceAccount, name string) {
		harness.Annotated(account, reference+"="+name)
		account.Secrets = append(account.Secrets, corev1.ObjectReference{Name: name})
		account.ImagePullSecrets = append(account.ImagePullSecrets, corev1.LocalObjectReference{Name: name})
	}
	source := harness.WithRole(harness.ServiceAccount(harness.GardenNamespace, "runner", "registry"), "ci")
	givePullSecret(source, "runner-dockercfg-b2c4d")
	g.Create(harness.Tenant("acme"), source)

	copied := awaitPullSecrets(g, "tenant-acme", "runner", "registry")
	if got := foreignMetadata(copied); len(got)+len(copied.Secrets) > 0 {
		t.Fatalf("the copy has %v, and the Secrets %v", got, copied.Secrets)
	}
	g.Edit(copied, func() { givePullSecret(copied, "runner-dockercfg-x7k9p") })
	g.Label(source, "team=build")
	awaitForeignMetadata(g, copied, map[string]string{"team": "build", reference: "runner-dockercfg-x7k9p"})
	awaitPullSecrets(g, "tenant-acme", "runner", "registry", "runner-dockercfg-x7k9p")
}
