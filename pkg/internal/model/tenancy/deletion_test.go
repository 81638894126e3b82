package tenancy

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func namespaceFor(tenant string, marks ...string) *Namespace {
	ns := &Namespace{Metadata: object.Metadata{}.Clone()}
	ns.Labels[v1alpha1.LabelTenant] = tenant
	for _, mark := range marks {
		ns.Labels[mark], ns.Annotations[mark] = "true", "true"
	}
	return ns
}

func TestProtectionIsInheritedAndHeldWhileTheTreeIsBroken(t *testing.T) {
	hub := &ClusterNamespaces{Namespaces: map[string]*Namespace{}}
	tree := NewTree(sourcetest.Rules(t, nil), hub)
	cases := []struct {
		name, parent     string
		choice           *bool
		status, labelled bool
		want             bool
	}{
		{name: "prod", choice: new(true), want: true},
		{name: "shop", parent: "prod", want: true},
		{name: "till", parent: "shop", want: true},
		{name: "sandbox", parent: "prod", choice: new(false)},
		{name: "toy", parent: "sandbox"},
		{name: "shop--preview", parent: "shop", status: true, labelled: true},
		{name: "moved", status: true, labelled: true, want: true},
		{name: "below-moved", parent: "moved", want: true},
		{name: "stray", parent: "typo"},
		{name: "orphan", parent: "typo", status: true, want: true},
		{name: "restored", parent: "typo", labelled: true, want: true},
		{name: "released", parent: "typo", choice: new(false), status: true, labelled: true},
		{name: "loop-a", parent: "loop-b", status: true, want: true},
		{name: "loop-b", parent: "loop-a"},
	}
	for _, c := range cases {
		tenant := &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: c.name}, Spec: v1alpha1.TenantSpec{Parent: c.parent, Protected: c.choice}}
		tenant.Status.Protected = c.status
		tree.SetTenant(tenant)
		ns := namespaceFor(c.name, v1alpha1.AnnotationCreated)
		if c.labelled {
			ns.Labels[v1alpha1.LabelProtected] = "true"
		}
		tree.SetNamespace(hub, "tenant-"+c.name, ns)
	}
	for _, c := range cases {
		tenant := tree.Tenants[c.name]
		if protected, owns := tree.Protected(tenant), tree.ShouldOwnNamespace(tenant, hub.Namespaces[tenant.NamespaceName]); protected != c.want || owns == c.want {
			t.Errorf("%s is protected: %t, and owns its namespace: %t", c.name, protected, owns)
		}
	}
}

func TestDefaultDeletionPolicyIsForWhatAllotmentMadeForAnAdministrator(t *testing.T) {
	const retain, remove = v1alpha1.DeletionPolicyRetain, v1alpha1.DeletionPolicyDelete
	for _, c := range []struct {
		name                  string
		created               bool
		fallback, named, want v1alpha1.DeletionPolicy
	}{
		{"shop", true, remove, "", remove},
		{"shop", true, retain, "", retain},
		{"shop", true, " retain\n", "", retain},
		{"shop", true, retain, remove, remove},
		{"shop", false, remove, "", retain},
		{"shop--preview", true, retain, "", remove},
		{"shop--preview", true, remove, retain, retain},
	} {
		ns := namespaceFor(c.name)
		if c.created {
			ns = namespaceFor(c.name, v1alpha1.AnnotationCreated)
		}
		rules := sourcetest.Rules(t, func(s *settings.Settings) { s.DefaultDeletionPolicy = c.fallback })
		tenant := &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: c.name}, Spec: v1alpha1.TenantSpec{DeletionPolicy: c.named}}
		if got := PolicyFor(rules, tenant, ns); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
