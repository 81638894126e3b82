package e2e

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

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
