// Package memberaccount describes the ServiceAccount with which the hub logs in to a member. `allotment join` creates
// it, `allotment member-rbac` prints it, and `allotment leave` removes it. hubs.go says which hubs share it.
package memberaccount

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/client/rights"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// The names of the account's namespace, of the ServiceAccount with its ClusterRole and binding, and of its token's
// Secret.
const (
	Namespace = "allotment-member"
	Name      = "allotment-hub"
	TokenName = Name + "-token"
)

// Objects returns the objects that make up the account, with these rights, in the order in which they are created.
func Objects(rules []rbacv1.PolicyRule) []runtime.Object {
	core := func(kind string) metav1.TypeMeta { return metav1.TypeMeta{APIVersion: "v1", Kind: kind} }
	rbac := func(kind string) metav1.TypeMeta {
		return metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: kind}
	}
	return []runtime.Object{
		&metav1.PartialObjectMetadata{TypeMeta: core("Namespace"), ObjectMeta: metav1.ObjectMeta{Name: Namespace}},
		&corev1.ServiceAccount{TypeMeta: core("ServiceAccount"), ObjectMeta: metav1.ObjectMeta{Namespace: Namespace, Name: Name}},
		&rbacv1.ClusterRole{TypeMeta: rbac("ClusterRole"), ObjectMeta: metav1.ObjectMeta{Name: Name}, Rules: rules},
		&rbacv1.ClusterRoleBinding{
			TypeMeta: rbac("ClusterRoleBinding"), ObjectMeta: metav1.ObjectMeta{Name: Name},
			RoleRef:  rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: Name},
			Subjects: []rbacv1.Subject{Subject},
		},
		&corev1.Secret{TypeMeta: core("Secret"), Type: corev1.SecretTypeServiceAccountToken, ObjectMeta: metav1.ObjectMeta{
			Namespace: Namespace, Name: TokenName, Annotations: map[string]string{corev1.ServiceAccountNameKey: Name},
		}},
	}
}

// Subject names the account in a ClusterRoleBinding.
var Subject = rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: Namespace, Name: Name}

// DefaultBindable are the ClusterRoles that spec.access may grant, unless the chart names others.
var DefaultBindable = []string{"admin", "edit", "view"}

// Rights returns the hub's rights in a member. bindable is as the user typed it.
func Rights(copied []kinds.ID, bindable []string, restarts, budgets bool) []rbacv1.PolicyRule {
	rules := rights.Member(copied, argument.List(bindable))
	if restarts {
		rules = slices.Concat(rules, rights.Restarts(), rights.Proof(), rights.Search(), rights.Rollouts())
	}
	if budgets {
		rules = append(rules, rights.Budgets()...)
	}
	return append(rules, rights.Readers()...)
}

// RenewalRights returns the Role that lets the account ask for tokens of its own, and the binding of that Role.
func RenewalRights() (*rbacv1.Role, *rbacv1.RoleBinding) {
	named := metav1.ObjectMeta{Namespace: Namespace, Name: Name + "-renewal"}
	rule := rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"serviceaccounts/token"}, Verbs: []string{"create"}, ResourceNames: []string{Name}}
	return &rbacv1.Role{ObjectMeta: named, Rules: []rbacv1.PolicyRule{rule}}, &rbacv1.RoleBinding{
		ObjectMeta: named, RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: named.Name}, Subjects: []rbacv1.Subject{Subject},
	}
}
