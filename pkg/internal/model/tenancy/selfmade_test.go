package tenancy

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestNamespacesOfATeamShareAName(t *testing.T) {
	for _, c := range []struct{ prefix, namespace, want string }{
		{"tenant-", "tenant-acme", "tenant-acme"},
		{"tenant-", "tenant-acme--a--b", "tenant-acme"},
		{"tenant-", "plain--a", "plain--a"},
		{"t--", "t--acme--a", "t--acme"},
		{"", "acme--a", "acme"},
		{"", "the--garden", "the--garden"},
	} {
		rules := sourcetest.Rules(t, func(s *settings.Settings) { s.NamespacePrefix, s.Garden = c.prefix, "the--garden" })
		if got := TeamOfNamespace(rules, c.namespace); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestSelfMadeTenantCountsUntilItsNamespaceIsGone(t *testing.T) {
	hub, member := &ClusterNamespaces{Namespaces: map[string]*Namespace{}}, &ClusterNamespaces{ID: cluster.Member("eu"), Namespaces: map[string]*Namespace{}}
	tree := NewTree(sourcetest.Rules(t, nil), hub)
	labelled := func(tenant string, terminating bool) *Namespace {
		return &Namespace{Metadata: object.Metadata{Labels: map[string]string{v1alpha1.LabelTenant: tenant}}, Terminating: terminating}
	}
	for _, step := range []struct {
		name   string
		change func()
		want   int
	}{
		{"it is made", func() { tree.SetTenant(&v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: "team--a"}}) }, 1},
		{"it gets its namespace", func() { tree.SetNamespace(hub, "a", labelled("team--a", false)) }, 1},
		{"it is deleted", func() { tree.DeleteTenant("team--a") }, 1},
		{"its namespace terminates", func() { tree.SetNamespace(hub, "a", labelled("team--a", true)) }, 1},
		{"a member has a namespace", func() { tree.SetNamespace(member, "b", labelled("team--b", false)) }, 1},
		{"its namespace is gone", func() { tree.SetNamespace(hub, "a", nil) }, 0},
	} {
		step.change()
		if got, others := tree.CountSelfMade("team", ""), tree.CountSelfMade("team", "team--a"); got != step.want || others != 0 {
			t.Errorf("after %s, %d count, and %d beside it; want %d and 0", step.name, got, others, step.want)
		}
	}
}
