package chart

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const (
	teamLead      = "team-lead"
	clusterAdmin  = "cluster-admin"
	overrider     = "overrider"
	acmeNamespace = "tenant-acme"
)

var adminAccess = []v1alpha1.Access{{ClusterRole: "admin", Subjects: []v1alpha1.Subject{{Kind: rbacv1.UserKind, Name: teamLead}}}}

func TestGuards(t *testing.T) {
	t.Parallel()
	in := installed(t, "kinds: [secrets, configmaps, serviceaccounts, resourcequotas]")
	controller := in.startPod()
	in.createAcme()
	in.grantUsers()

	t.Run("copies", func(t *testing.T) { in.forSubtest(t).try(attemptsOnCopies(in.Cluster)) })
	t.Run("finalizers", func(t *testing.T) { in.forSubtest(t).tryAsFinalizer() })
	controller.Stop()
	t.Run("derived objects", func(t *testing.T) { in.forSubtest(t).tryDerivedObjects() })
	controller = in.startPod()
	t.Run("namespaces", func(t *testing.T) { in.forSubtest(t).try(attemptsOnNamespaces()) })
	t.Run("deletion still works", func(t *testing.T) { in.forSubtest(t).deleteInEveryWay() })
	t.Run("retain", func(t *testing.T) { in.forSubtest(t).switchToRetain(controller) })
	t.Run("crds", func(t *testing.T) { in.forSubtest(t).deleteCRDs() })
}

// forSubtest returns a copy of the installation that reports to t.
func (in installation) forSubtest(t *testing.T) installation {
	t.Helper()
	cluster := *in.Cluster
	cluster.T = t
	return installation{&cluster}
}

// createAcme makes a tenant with a copy of each kind.
func (in installation) createAcme() {
	in.T.Helper()
	inGarden := metav1.ObjectMeta{Namespace: harness.GardenNamespace, Name: "shared"}
	in.Create(
		harness.Annotated(harness.Labelled(harness.Source("registry"), "team=platform"), "contact=platform"),
		harness.WithRole(harness.ConfigMap(harness.GardenNamespace, "shared", "a=b"), "base"),
		harness.WithRole(&corev1.ServiceAccount{ObjectMeta: inGarden}, "base"),
		harness.WithRole(&corev1.ResourceQuota{ObjectMeta: inGarden}, "base"),
		harness.TenantWith("acme", v1alpha1.TenantSpec{
			Access:            adminAccess,
			NamespaceMetadata: v1alpha1.NamespaceMetadata{Labels: map[string]string{"zone": "inner", "cost-centre": "42"}},
		}),
		harness.Namespace("plain"),
	)
	in.AwaitReady("acme")
}

// grantUsers gives the team lead and the overrider every right in two namespaces,
// and the right to make more, so that only a guard can refuse them.
func (in installation) grantUsers() {
	in.T.Helper()
	role := func(name string, rule rbacv1.PolicyRule) *rbacv1.ClusterRole {
		return &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: name}, Rules: []rbacv1.PolicyRule{rule}}
	}
	in.Create(
		role("make-namespaces", rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"namespaces"}, Verbs: []string{"create"}}),
		role("override", rbacv1.PolicyRule{APIGroups: []string{"allotment.dev"}, Resources: []string{"tenants"}, Verbs: []string{"override"}}),
		harness.ClusterRoleBinding(clusterAdmin, "cluster-admin"), harness.ClusterRoleBinding(overrider, "override"),
	)
	for _, user := range []string{teamLead, overrider} {
		in.Create(harness.ClusterRoleBinding(user, "make-namespaces"))
		for _, namespace := range []string{acmeNamespace, "plain"} {
			all := harness.ClusterRoleBinding(user, "cluster-admin")
			in.Create(harness.In(namespace, &rbacv1.RoleBinding{ObjectMeta: all.ObjectMeta, RoleRef: all.RoleRef, Subjects: all.Subjects}))
		}
	}
	last := in.As(overrider)
	in.AwaitTrue("the users' rights", func() bool {
		return last.May("update", "", "namespaces", "plain") && last.May("create", "", "namespaces", "")
	})
}
