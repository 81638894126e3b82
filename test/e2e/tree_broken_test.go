package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestBrokenBranchIsHeldAndHealsByItself(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	acme, registry, company := harness.TenantWith("acme", v1alpha1.TenantSpec{Access: harness.GroupAccess("view", "staff")}), harness.Source("registry"), tenantSource("acme", "company")
	g.Create(acme, harness.Child("team", "acme"), harness.Child("app", "team"), harness.Tenant("other"), registry, harness.Source("tls"))
	g.AwaitReady("acme", "team", "app")
	g.Create(company)
	g.Apply("{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: own}, spec: {parent: own}}").Fails("its own parent")

	for _, fault := range []struct{ parent, reason, named string }{
		{"acne", v1alpha1.ReasonParentNotFound, `"acne"`},
		{"app", v1alpha1.ReasonParentCycle, "app, team"},
	} {
		held := []client.Object{
			harness.Namespace("tenant-app"), harness.CopyOf(registry, "app"), harness.CopyOf(company, "app"), harness.AccessBinding("app", "acme", "view"),
		}
		g.AwaitPresent(held...)
		setParent(g, "team", fault.parent)
		for _, name := range []string{"team", "app"} {
			harness.AssertContains(t, g.AwaitReason(name, fault.reason), fault.named, "spec.parent")
		}
		g.Rotate(registry)
		g.AwaitCurrent(registry, "acme", "other")
		g.AwaitReady("acme", "other")
		g.AwaitQuiet()
		g.AssertUnchanged(held...)

		setParent(g, "team", "acme")
		g.AwaitReady("team", "app")
		g.AwaitCurrent(registry, "team", "app")
	}

	t.Log("A deleted parent takes its own namespace only.")
	g.Delete(acme)
	g.AwaitGone(harness.Namespace("tenant-acme"))
	g.AwaitReason("app", v1alpha1.ReasonParentNotFound)
	g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "secrets"})
	g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "rolebindings"})

	t.Log("What is certain still applies: roles revoke a held copy.")
	team := harness.Tenant("team")
	g.Edit(team, func() { team.Spec.Roles = v1alpha1.Roles{"registry", "company"} })
	g.AwaitCopies("app", "company", "registry")
	setParent(g, "team", "other")
	g.AwaitCopies("app", "registry")
	g.AwaitGone(harness.AccessBinding("app", "acme", "view"))
	g.AwaitReady("team", "app")
}

func TestTreeAppliedInAnyOrderConvergesToSixteenLevels(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	level := func(n int) string { return fmt.Sprintf("level-%02d", n) }
	var manifests []string
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(16) {
		manifests = append(manifests, fmt.Sprintf(
			"apiVersion: allotment.dev/v1alpha1\nkind: Tenant\nmetadata: {name: %s}\nspec: {parent: %s}\n", level(i+2), level(i+1)))
	}
	g.Create(harness.Source("registry"))
	g.Apply(strings.Join(manifests, "---\n")).OK()
	g.AwaitReason(level(16), v1alpha1.ReasonParentNotFound)
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "namespaces"})

	g.Create(harness.Tenant(level(1)))
	for n := 1; n <= 16; n++ {
		g.AwaitReady(level(n))
	}
	g.Create(tenantSource(level(1), "top"))
	g.AwaitCopies(level(16), "registry", "top")
	awaitSelected(g, "level-01.tree.allotment.dev/depth=15", level(16))
	harness.AssertContains(t, g.AwaitReason(level(17), v1alpha1.ReasonTooDeep), "16")
	g.AssertNoRequests(harness.Match{Namespace: harness.NamespaceOf(level(17))})

	t.Log("Pushed past the limit, a tenant keeps what it has.")
	g.Create(harness.Tenant("above"))
	setParent(g, level(1), "above")
	g.AwaitReason(level(16), v1alpha1.ReasonTooDeep)
	awaitSelected(g, "above.tree.allotment.dev/depth=15", level(15))
	setParent(g, level(15), level(1))
	g.AwaitReady(level(16), level(17))
	g.AwaitCopies(level(17), "registry", "top")
	g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "secrets"})
}

// treeBackup has the objects of a tree, by kind. restoreObjects drops their UIDs and owner references, as Velero does.
type treeBackup struct{ namespaces, copies, tenants, subtenants, sources []client.Object }

func takeTreeBackup(t *testing.T) (b treeBackup) {
	t.Helper()
	g := harness.NewGarden(t)
	b.tenants = []client.Object{
		harness.Child("app", "team"),
		harness.TenantWith("team", v1alpha1.TenantSpec{Parent: "acme", MaxSubtenants: 1}),
		harness.Labelled(harness.TenantWith("acme", v1alpha1.TenantSpec{Access: harness.GroupAccess("view", "staff")}), "tier=gold"),
	}
	b.sources = []client.Object{tenantSource("team", "own"), tenantSource("acme", "company"), withAudience("tier=gold", harness.Source("registry"))}
	b.subtenants = []client.Object{harness.Subtenant("team", "preview")}
	g.Create(b.tenants...)
	g.AwaitReady("acme", "team", "app")
	g.Create(slices.Concat(b.sources, b.subtenants)...)
	b.tenants = slices.Insert(b.tenants, 0, client.Object(harness.Tenant("team--preview")))
	for tenant, names := range map[string][]string{
		"acme": {"registry"}, "team": {"registry", "company"}, "app": {"registry", "company", "own"}, "team--preview": {"registry", "company", "own"},
	} {
		b.namespaces = append(b.namespaces, harness.Namespace(harness.NamespaceOf(tenant)))
		b.copies = append(b.copies, harness.AccessBinding(tenant, "acme", "view"))
		for _, name := range names {
			b.copies = append(b.copies, harness.Secret(harness.NamespaceOf(tenant), name))
		}
	}
	for _, object := range slices.Concat(b.copies, b.namespaces, b.tenants) {
		g.AwaitPresent(object)
	}
	return b
}

// restoreObjects creates the objects that do not exist yet, as Velero does.
func restoreObjects(g *harness.Garden, objects []client.Object) {
	g.T.Helper()
	for _, saved := range objects {
		object := saved.DeepCopyObject().(client.Object)
		object.SetUID("")
		object.SetResourceVersion("")
		object.SetOwnerReferences(nil)
		g.Must(client.IgnoreAlreadyExists(g.Client.Create(g.Context(), object)))
	}
}

func TestRestoredTreeLosesNoNamespaceAndNoCopy(t *testing.T) {
	t.Parallel()
	var b treeBackup
	if !t.Run("backup", func(t *testing.T) { b = takeTreeBackup(t) }) {
		return
	}
	// The controller settles after each stage, so it acts on every half-restored state.
	for name, stages := range map[string][][]client.Object{
		"leaves, then the root, then sources":     {b.tenants[:3], b.tenants[3:], slices.Concat(b.sources, b.subtenants)},
		"sources, then the root, then the leaves": {slices.Concat(b.sources, b.subtenants), b.tenants[2:], b.tenants[:2]},
	} {
		t.Run(name, func(t *testing.T) {
			g := harness.NewGarden(t, briefPruneDelay)
			restoreObjects(g, slices.Concat(b.namespaces, b.copies))
			for _, stage := range stages {
				g.AwaitQuiet()
				restoreObjects(g, stage)
			}
			g.AwaitReady("acme", "team", "app", "team--preview")
			g.AwaitSubtenant(harness.Subtenant("team", "preview"), v1alpha1.ReasonSynced)
			for _, saved := range b.sources {
				source := harness.Secret(saved.GetNamespace(), saved.GetName())
				g.Rotate(source)
				g.AwaitCurrent(source, "app", "team--preview")
			}
			for _, resource := range []string{"secrets", "rolebindings", "namespaces"} {
				g.AssertNoRequests(harness.Match{Verb: "create", Resource: resource})
				g.AssertNoRequests(harness.Match{Verb: "delete", Resource: resource})
			}
			g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "tenants"})
			var namespaces corev1.NamespaceList
			g.List(&namespaces, client.HasLabels{v1alpha1.LabelTenant})
			for _, namespace := range namespaces.Items {
				if namespace.DeletionTimestamp != nil || len(namespace.OwnerReferences) != 1 {
					t.Errorf("want a namespace that is owned again, got %+v", namespace.ObjectMeta)
				}
			}
		})
	}
}
