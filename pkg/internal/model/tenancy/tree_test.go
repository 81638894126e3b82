package tenancy

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestSubtreeHasParentsFirstAndSiblingsByName(t *testing.T) {
	tree := NewTree(sourcetest.Rules(t, nil), &ClusterNamespaces{})
	for name, parent := range map[string]string{"org": "", "b": "org", "c": "org", "d": "org", "e": "org", "a": "d", "other": ""} {
		tree.SetTenant(&v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.TenantSpec{Parent: parent}})
	}
	// The order of a map changes from one reading to the next.
	for range 20 {
		var names []string
		for _, tenant := range tree.Subtree("org") {
			names = append(names, tenant.Name)
		}
		if want := []string{"org", "b", "c", "d", "e", "a"}; !slices.Equal(names, want) {
			t.Fatalf("got %v, want %v", names, want)
		}
	}
}
