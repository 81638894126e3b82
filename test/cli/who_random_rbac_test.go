package cli_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/test/harness"
)

// drawnNames are the resourceNames of random rules: those of the source and its copies, and the empty one.
var drawnNames = []string{"db", "db-copy", ""}

// ruleShapes are the groups and resources of random rules, each with verbs that matter for it and verbs that do not.
var ruleShapes = []struct{ group, resources, verbs []string }{
	{[]string{""}, []string{"secrets"}, []string{"get"}},
	{[]string{""}, []string{"secrets"}, []string{"list", "watch", "create", "delete"}},
	{[]string{"*"}, []string{"pods", "deployments", "cronjobs"}, []string{"create"}},
	{[]string{"", "*", "apps"}, []string{"secrets", "configmaps", "*"}, []string{"get", "list", "watch", "*"}},
	{[]string{""}, []string{"pods", "replicationcontrollers", "services"}, []string{"create", "patch", "get", "delete"}},
	{[]string{"", "*"}, []string{"pods/exec", "*/attach", "pods/ephemeralcontainers", "pods/log", "pods/*"}, []string{"get", "create", "patch", "list"}},
	{[]string{"apps", "batch", "*"}, []string{"deployments", "replicasets", "statefulsets", "daemonsets", "jobs", "cronjobs", "*/scale"}, []string{"create", "update", "list"}},
	{[]string{"argoproj.io", "batch"}, []string{"rollouts", "*"}, []string{"create", "patch", "watch"}},
}

// randomRBAC makes roles and bindings in one cluster.
type randomRBAC struct {
	*harness.Cluster
	draw *rand.Rand
}

func oneOf[T any](draw *rand.Rand, from ...T) T { return from[draw.IntN(len(from))] }

func (r randomRBAC) oneOrTwo(from []string) []string {
	return slices.Compact([]string{oneOf(r.draw, from...), oneOf(r.draw, from...)})
}

func (r randomRBAC) rules() (rules []rbacv1.PolicyRule) {
	for range oneOf(r.draw, 1, 1, 2) {
		shape := oneOf(r.draw, ruleShapes...)
		rule := rbacv1.PolicyRule{APIGroups: r.oneOrTwo(shape.group), Resources: r.oneOrTwo(shape.resources), Verbs: r.oneOrTwo(shape.verbs)}
		if r.draw.IntN(3) > 0 {
			rule.ResourceNames = r.oneOrTwo(drawnNames)
		}
		rules = append(rules, rule)
	}
	return rules
}

// subject draws from many names, so that one binding seldom hides what another has got wrong.
func (r randomRBAC) subject(bindingNamespace string) rbacv1.Subject {
	s := rbacv1.Subject{Kind: oneOf(r.draw, "User", "Group", "ServiceAccount"), Name: fmt.Sprint("drawn-", r.draw.IntN(40))}
	// A ServiceAccount without a namespace is in that of its RoleBinding.
	if s.Kind == "ServiceAccount" && (bindingNamespace == "" || r.draw.IntN(2) == 0) {
		s.Namespace = oneOf(r.draw, "kube-system", "tenant-shop")
	}
	return s
}

// fill makes ClusterRoles, some of them aggregated, Roles of the same names in the namespaces, and bindings of both.
// Some bindings refer to a role that does not exist.
func (r randomRBAC) fill(namespaces ...string) {
	r.T.Helper()
	names := []string{"absent"}
	for i := range 24 {
		role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("role-", i)}, Rules: r.rules()}
		names = append(names, role.Name)
		r.Create(harness.Labelled(role, fmt.Sprint("part-of=", i%12)))
	}
	for _, namespace := range namespaces {
		for _, name := range names[3:] {
			r.Create(&rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Rules: r.rules()})
		}
	}
	for i := range 3 {
		role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("aggregate-", i)}, AggregationRule: &rbacv1.AggregationRule{
			ClusterRoleSelectors: []metav1.LabelSelector{{MatchLabels: map[string]string{"part-of": fmt.Sprint(i)}}},
		}}
		names = append(names, role.Name)
		r.Create(role)
		r.AwaitObject(role, "to be filled in", func() bool { return len(role.Rules) > 0 })
	}
	names = append(names, "edit", "view")
	for i := range 12 {
		r.Create(&rbacv1.ClusterRoleBinding{
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("binding-", i)},
			RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: oneOf(r.draw, names...)}, Subjects: []rbacv1.Subject{r.subject("")},
		})
	}
	for _, namespace := range namespaces {
		for i := range 32 {
			r.Create(&rbacv1.RoleBinding{
				ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint("binding-", i)},
				RoleRef:    rbacv1.RoleRef{Kind: oneOf(r.draw, "Role", "ClusterRole"), Name: oneOf(r.draw, names...)},
				Subjects:   []rbacv1.Subject{r.subject(namespace), r.subject(namespace)}[:oneOf(r.draw, 1, 1, 1, 2)],
			})
		}
	}
}
