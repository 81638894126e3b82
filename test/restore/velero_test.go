package restore

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/estate"
)

func TestRestoreInVelerosOrderLosesNothing(t *testing.T) {
	t.Parallel()
	old := harness.NewGarden(t, flags...)
	estate.Build(old)
	backup := backUp(old.Cluster)
	old.Stop()

	for name, running := range map[string]bool{"under a running controller": true, "before the controller starts": false} {
		t.Run(name, func(t *testing.T) {
			g := harness.NewCluster(t).Garden()
			if running {
				g.Start(flags...)
			}
			for i, object := range backup {
				// A slow restore gives the controller the time to draw wrong conclusions.
				nextKind := i > 0 && object.GetKind() != backup[i-1].GetKind()
				if running && nextKind {
					g.AwaitQuiet()
				}
				g.Must(client.IgnoreAlreadyExists(g.Client.Create(g.Context(), asVeleroRestores(object))))
			}
			if !running {
				g.Start(flags...)
			}
			g.AwaitReady(estate.Tenants...)
			g.AwaitQuiet()

			if diff := cmp.Diff(withoutClusterDetails(backup), withoutClusterDetails(backUp(g.Cluster))); diff != "" {
				t.Errorf("the new cluster differs (-backup +now):\n%s", diff)
			}
			for _, resource := range []string{"namespaces", "tenants", "secrets", "configmaps", "serviceaccounts", "rolebindings"} {
				g.AssertNoRequests(harness.Match{Verb: "delete", Resource: resource})
			}
			estate.AssertManaged(g)
		})
	}
}

func TestTenantsThatAreRestoredBeforeTheirFolderGainAndLoseNothing(t *testing.T) {
	t.Parallel()
	old := harness.NewGarden(t)
	team := harness.Labelled(harness.Protected(harness.Folder("team", "")), "team=pay")
	team.Spec.DeniedRoles = v1alpha1.Roles{"db"}
	old.Create(harness.Source("db"), harness.Annotated(harness.Source("pay"), v1alpha1.AnnotationTenants+"=team=pay"), team, harness.Child("dev", "team"))
	old.AwaitReady("team", "dev")
	old.AwaitCopies("dev", "pay")
	backup := backUp(old.Cluster)
	old.Stop()

	g := harness.NewGarden(t)
	for _, object := range backup {
		if object.GetName() == team.Name {
			g.AwaitReason("dev", v1alpha1.ReasonParentNotFound)
			g.AwaitProtection(true, "dev")
		}
		g.Must(client.IgnoreAlreadyExists(g.Client.Create(g.Context(), asVeleroRestores(object))))
	}
	g.AwaitReady("team", "dev")
	g.AwaitCopies("dev", "pay")
	g.AssertNoRequests(harness.Match{Verb: "create", Name: "db"})
	g.AssertNoRequests(harness.Match{Verb: "create", Resource: "namespaces"})
	g.AssertNoRequests(harness.Match{Verb: "delete", Resource: "secrets"})
}

// asVeleroRestores keeps names, labels, annotations and content, and adds a label as Velero does.
func asVeleroRestores(saved *unstructured.Unstructured) *unstructured.Unstructured {
	object := saved.DeepCopy()
	delete(object.Object, "metadata")
	delete(object.Object, "status")
	object.SetNamespace(saved.GetNamespace())
	object.SetName(saved.GetName())
	object.SetLabels(saved.GetLabels())
	object.SetAnnotations(saved.GetAnnotations())
	return harness.Labelled(object, "velero.io/restore-name=test")
}

// withoutClusterDetails returns the objects by name, without the UIDs, times and status that differ in a new cluster.
func withoutClusterDetails(objects []*unstructured.Unstructured) map[string]*unstructured.Unstructured {
	byName := map[string]*unstructured.Unstructured{}
	for _, saved := range objects {
		object := asVeleroRestores(saved)
		annotations := object.GetAnnotations()
		maps.DeleteFunc(annotations, func(key, _ string) bool {
			return strings.HasSuffix(key, "-uid") || key == v1alpha1.AnnotationSubtenantCreated || key == v1alpha1.AnnotationChangedAt
		})
		object.SetAnnotations(annotations)
		if owner := metav1.GetControllerOf(saved); owner != nil && saved.GetKind() != "Delivery" {
			object.Object["owner"] = owner.Name
		}
		byName[nameOf(object)] = object
	}
	return byName
}
