package tenancy

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestLostFieldHoldsUntilItIsSetAgainOrUnset(t *testing.T) {
	tree := NewTree(sourcetest.Rules(t, nil), &ClusterNamespaces{Namespaces: map[string]*Namespace{}})
	for i, step := range []struct {
		roles v1alpha1.Roles
		unset string
		held  bool
	}{
		{},
		{roles: v1alpha1.Roles{}},
		{held: true},
		{unset: "parent", held: true},
		{roles: v1alpha1.Roles{"db"}},
		{unset: "spec.Roles,\n"},
		{},
		{roles: v1alpha1.Roles{}, unset: "roles", held: true},
	} {
		// The status is never written, as when the edits come faster than the controller reports.
		tenant := &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: "shop", UID: "1", Generation: int64(i + 1)}, Spec: v1alpha1.TenantSpec{Roles: step.roles}}
		metav1.SetMetaDataAnnotation(&tenant.ObjectMeta, v1alpha1.AnnotationUnset, step.unset)
		tree.SetTenant(tenant)
		if _, problem := tree.Chain(tree.Tenants["shop"]); problem.IsSet() != step.held {
			t.Errorf("step %d, %+v: got %q", i, step, problem.Message)
		}
	}
}
