package readers

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

func rule(group, resource, verb string, names ...string) []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{{APIGroups: []string{group}, Resources: []string{resource}, Verbs: []string{verb}, ResourceNames: names}}
}

func user(name string) rbacv1.Subject  { return rbacv1.Subject{Kind: "User", Name: name} }
func group(name string) rbacv1.Subject { return rbacv1.Subject{Kind: "Group", Name: name} }
func account(namespace, name string) rbacv1.Subject {
	return rbacv1.Subject{Kind: "ServiceAccount", Namespace: namespace, Name: name}
}

func clusterRole(name string) rbacv1.RoleRef { return rbacv1.RoleRef{Kind: "ClusterRole", Name: name} }

func in(namespace, name string) *metav1.ObjectMeta {
	return &metav1.ObjectMeta{Namespace: namespace, Name: name}
}

func secret(namespace, name string) object.Key {
	return object.Key{Kind: kinds.Secrets, Namespace: namespace, Name: name}
}

// withRoles returns a cluster with the ClusterRoles "read", "deploy" and "view".
func withRoles() *RBAC {
	r := NewRBAC()
	r.AddRole(RoleKey{Name: "read"}, rule("", "secrets", "get"))
	r.AddRole(RoleKey{Name: "deploy"}, rule("apps", "deployments", "create"))
	r.AddRole(RoleKey{Name: "view"}, rule("", "pods", "get"))
	return r
}

func assertLists(t *testing.T, list []Reader, want ...string) {
	t.Helper()
	var got []string
	for _, r := range list {
		got = append(got, strings.Join(strings.Fields(fmt.Sprintf("%s %s by %s %s", r, r.Can, r.Binding, r.Tenant)), " "))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestWhichRulesMakeAReader(t *testing.T) {
	for _, test := range []struct {
		rules []rbacv1.PolicyRule
		want  Way
	}{
		{rule("", "secrets", "get"), Read},
		{rule("", "secrets", "list"), Read},
		{rule("", "secrets", "watch"), Read},
		{rule("*", "*", "*"), Read},
		{rule("", "secrets", "get", "other", "db"), Read},
		{rule("", "secrets", "watch", "db"), Read},
		{rule("", "secrets", "list", ""), Read},
		{rule("", "secrets", "get", ""), ""},
		{rule("", "secrets", "get", "other"), ""},
		{rule("", "secrets", "get", "*"), ""},
		{rule("apps", "secrets", "get"), ""},
		{rule("", "secrets", "create"), ""},
		{rule("", "configmaps", "*"), ""},
		{rule("", "pods", "get"), ""},
		{rule("", "pods/log", "*"), ""},

		{rule("", "pods", "create"), RunPod},
		{rule("", "pods", "create", "api"), ""},
		{rule("", "pods", "create", "api", ""), RunPod},
		{rule("", "pods", "patch", "api"), RunPod},
		{rule("", "pods", "patch", ""), ""},
		{rule("", "pods", "delete"), ""},
		{rule("apps", "*", "*"), RunPod},
		{rule("apps", "replicasets", "update"), RunPod},
		{rule("apps", "deployments/scale", "*"), ""},
		{rule("batch", "cronjobs", "patch", "nightly"), RunPod},
		{rule("argoproj.io", "rollouts", "create"), RunPod},
		{rule("", "pods/exec", "create", "api"), RunPod},
		{rule("", "*/attach", "get"), RunPod},
		{rule("", "pods/*", "*"), ""},
		{rule("", "pods/ephemeralcontainers", "patch"), RunPod},
	} {
		r := NewRBAC()
		r.AddRole(RoleKey{"shop", "it"}, test.rules)
		r.AddBinding(in("shop", "b"), rbacv1.RoleRef{Kind: "Role", Name: "it"}, []rbacv1.Subject{user("kim")})
		var got Way
		for _, reader := range r.Who(secret("shop", "db")).Readers {
			got = reader.Can
		}
		if got != test.want {
			t.Errorf("%v gives %q, want %q", test.rules, got, test.want)
		}
	}
}

func TestAPodCanMountOnlySecretsAndConfigMaps(t *testing.T) {
	r := withRoles()
	r.AddBinding(in("shop", "b"), clusterRole("deploy"), []rbacv1.Subject{user("kim")})
	assertLists(t, r.Who(object.Key{Kind: kinds.ConfigMaps, Namespace: "shop", Name: "db"}).Readers, "User kim pod by b")
	assertLists(t, r.Who(object.Key{Kind: kinds.Roles, Namespace: "shop", Name: "db"}).Readers)
}

func TestEachSubjectIsListedOnceWithItsMostTellingBinding(t *testing.T) {
	r := withRoles()
	granted := in("shop", object.AccessPrefix+"retail:read")
	granted.Labels = map[string]string{v1alpha1.LabelAccess: "retail"}
	strayNamespace := rbacv1.Subject{Kind: "User", Name: "kim", Namespace: "ignored"}
	r.AddBinding(in("shop", "a"), clusterRole("deploy"), []rbacv1.Subject{strayNamespace, account("", "api"), account("shop", "api")})
	r.AddBinding(in("shop", "aa"), clusterRole("read"), []rbacv1.Subject{user("kim"), group("ops")})
	r.AddBinding(granted, clusterRole("read"), []rbacv1.Subject{group("ops")})
	r.AddBinding(in("shop", "c"), clusterRole("view"), []rbacv1.Subject{group("onlookers")})
	r.AddBinding(in("blog", "d"), clusterRole("read"), []rbacv1.Subject{user("next-door")})
	r.AddBinding(in("", "e"), clusterRole("read"), []rbacv1.Subject{user("everywhere")})

	assertLists(t, r.Who(secret("shop", "db")).Readers, "Group ops read by "+granted.Name+" retail", "ServiceAccount shop/api pod by a", "User kim read by aa")
	assertLists(t, r.Who(secret("", "db")).Readers, "User everywhere read by e")
}

func TestARoleThatWasNotReadIsNeitherAssumedNorIgnored(t *testing.T) {
	r := withRoles()
	r.AddRole(RoleKey{Name: "absent"}, nil)
	r.AddBinding(in("shop", "a"), clusterRole("absent"), []rbacv1.Subject{user("dangling")})
	r.AddBinding(in("shop", "b"), rbacv1.RoleRef{Kind: "Role", Name: "read"}, []rbacv1.Subject{user("kim"), user("pat")})
	r.AddBinding(in("shop", "c"), clusterRole("read"), []rbacv1.Subject{user("kim")})
	r.AddBinding(in("blog", "d"), clusterRole("elsewhere"), []rbacv1.Subject{user("kim")})

	answer := r.Who(secret("shop", "db"))
	assertLists(t, answer.Readers, "User kim read by c")
	assertLists(t, answer.Unjudged, "User pat by b")
	if diff := cmp.Diff([]RoleKey{{"shop", "read"}}, r.UnknownRoles(func(namespace string) bool { return namespace == "shop" })); diff != "" {
		t.Errorf("unknown roles (-want +got):\n%s", diff)
	}
}

func TestOnlyWhatKubernetesHasBoundForItselfIsAComponent(t *testing.T) {
	r := NewRBAC()
	bind := func(name, role string, builtIn bool, subjects ...rbacv1.Subject) {
		meta := in("", name)
		if builtIn {
			meta.Labels = map[string]string{bootstrapLabel: bootstrapValue}
		}
		r.AddRole(RoleKey{Name: role}, rule("", "secrets", "list"))
		r.AddBinding(meta, clusterRole(role), subjects)
	}
	const manager, collector, quota, own = "system:kube-controller-manager", "system:controller:gc", "system:controller:quota", "system:controller:own"
	bind(manager, manager, true, user(manager), group("system:authenticated"))
	bind(collector, collector, true, account("kube-system", "gc"), account("kube-system", "added"), account("shop", "gc"))
	bind(quota, quota, true, account("kube-system", "quota"))
	bind(own, own, false, account("kube-system", "own"))
	bind("cluster-admin", "cluster-admin", true, group("system:masters"))
	bind("more", "cluster-admin", false, account("kube-system", "quota"))

	answer := r.Who(secret("", "db"))
	assertLists(t, answer.Components, "ServiceAccount kube-system/gc read by "+collector, "User "+manager+" read by "+manager)
	assertLists(t, answer.Readers,
		"Group system:authenticated read by "+manager, "Group system:masters read by cluster-admin",
		"ServiceAccount kube-system/added read by "+collector, "ServiceAccount kube-system/own read by "+own,
		"ServiceAccount kube-system/quota read by more", "ServiceAccount shop/gc read by "+collector)
}

func TestEqualListsAreSharedAndNamedObjectsKeepTheirOwn(t *testing.T) {
	r := withRoles()
	r.AddRole(RoleKey{Name: "db-only"}, rule("", "secrets", "get", "db"))
	for _, namespace := range []string{"shop", "blog"} {
		r.AddBinding(in(namespace, "a"), clusterRole("read"), []rbacv1.Subject{group("ops")})
		r.AddBinding(in(namespace, "b"), clusterRole("db-only"), []rbacv1.Subject{user("dba")})
	}
	first := r.Who(secret("shop", "api")).Readers
	assertLists(t, first, "Group ops read by a")
	assertLists(t, r.Who(secret("shop", "db")).Readers, "Group ops read by a", "User dba read by b")
	if other := r.Who(secret("blog", "tls")).Readers; len(first) == 0 || len(other) == 0 || &first[0] != &other[0] {
		t.Errorf("%v and %v do not share their memory", first, other)
	}
}

// BenchmarkAReport asks about 50 copies in each of 2,000 namespaces.
func BenchmarkAReport(b *testing.B) {
	for b.Loop() {
		r := withRoles()
		for n := range 2000 {
			namespace := fmt.Sprint("tenant-", n)
			r.AddRole(RoleKey{namespace, "own"}, rule("", "secrets", "get", "source-1"))
			r.AddBinding(in(namespace, "own"), rbacv1.RoleRef{Kind: "Role", Name: "own"}, []rbacv1.Subject{account("", "api")})
			r.AddBinding(in(namespace, "team"), clusterRole("deploy"), []rbacv1.Subject{group(namespace), group("ops")})
			for s := range 50 {
				r.Who(secret(namespace, fmt.Sprint("source-", s)))
			}
		}
	}
}
