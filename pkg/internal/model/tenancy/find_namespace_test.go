package tenancy

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestTenantWithoutAStatusTakesUpTheNamespaceThatIsLabelledForIt(t *testing.T) {
	free := func() *Namespace { return namespaceFor("shop") }
	own, going, owned := free(), free(), free()
	own.Annotations[v1alpha1.AnnotationTenantUID] = "uid"
	going.Terminating = true
	owned.Owners = []metav1.OwnerReference{{Controller: new(true)}}
	for name, c := range map[string]struct {
		namespaces map[string]*Namespace
		status     string
		// want is empty where the Tenant must report a conflict.
		want string
	}{
		"none":                   {want: "tenant-shop"},
		"under an old prefix":    {namespaces: map[string]*Namespace{"old-shop": free()}, want: "old-shop"},
		"under both":             {namespaces: map[string]*Namespace{"old-shop": free(), "tenant-shop": free()}, want: "tenant-shop"},
		"under two old prefixes": {namespaces: map[string]*Namespace{"old-shop": free(), "older-shop": free()}},
		"one is its very own":    {namespaces: map[string]*Namespace{"old-shop": own, "tenant-shop": free()}, want: "old-shop"},
		"its status names one":   {namespaces: map[string]*Namespace{"old-shop": free()}, status: "tenant-shop", want: "tenant-shop"},
		"none that can be had":   {namespaces: map[string]*Namespace{"a-shop": going, "b-shop": owned, "kube-shop": free(), "store": free()}, want: "tenant-shop"},
	} {
		for _, tenantFirst := range []bool{true, false} {
			hub := &ClusterNamespaces{Namespaces: map[string]*Namespace{}}
			tree := NewTree(sourcetest.Rules(t, nil), hub)
			shop := &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: "shop", UID: "uid"}, Status: v1alpha1.TenantStatus{Namespace: c.status}}
			if tenantFirst {
				tree.SetTenant(shop)
			}
			for namespace, ns := range c.namespaces {
				tree.SetNamespace(hub, namespace, ns)
			}
			if !tenantFirst {
				tree.SetTenant(shop)
			}
			got := tree.Tenants["shop"]
			if conflict := tree.NamespaceProblem(hub, got); conflict.IsSet() != (c.want == "") || (c.want != "" && got.NamespaceName != c.want) {
				t.Errorf("%s, with the Tenant first (%t): it has %q, and says %q", name, tenantFirst, got.NamespaceName, conflict.Message)
			}
		}
	}
}
