package restore

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/test/harness"
)

// kinds are in the order in which Velero restores them: its priorities, and then the rest by resource name.
var kinds = [][2]string{
	{"v1", "Namespace"},
	{"v1", "ServiceAccount"},
	{"rbac.authorization.k8s.io/v1", "RoleBinding"},
	{"v1", "Secret"},
	{"v1", "ConfigMap"},
	{"allotment.dev/v1alpha1", "Delivery"},
	{"allotment.dev/v1alpha1", "MemberCluster"},
	{"allotment.dev/v1alpha1", "Subtenant"},
	{"allotment.dev/v1alpha1", "Tenant"},
	{"allotment.dev/v1alpha1", "VaultSecret"},
}

// backUp reads all objects of those kinds and of the extra ones, in that order. It leaves out the objects that Kubernetes makes
// itself.
func backUp(g *harness.Cluster, more ...[2]string) (objects []*unstructured.Unstructured) {
	g.T.Helper()
	for _, kind := range slices.Concat(kinds, more) {
		var list unstructured.UnstructuredList
		list.SetAPIVersion(kind[0])
		list.SetKind(kind[1] + "List")
		g.List(&list)
		for _, object := range list.Items {
			if !builtIn(object.GetNamespace()) && !builtIn(object.GetName()) {
				object.SetManagedFields(nil)
				objects = append(objects, &object)
			}
		}
	}
	return objects
}

func builtIn(name string) bool { return name == "default" || strings.HasPrefix(name, "kube-") }

func nameOf(object *unstructured.Unstructured) string {
	return fmt.Sprintf("%s %s/%s", object.GetKind(), object.GetNamespace(), object.GetName())
}
