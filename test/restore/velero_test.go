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
