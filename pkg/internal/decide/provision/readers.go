package provision

import (
	"cmp"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// ReaderGrant lets the admins of a subtree get its Tenants by name. RBAC cannot narrow a list, so this is the only way
// for them to learn which namespaces are theirs without seeing those of other teams.
type ReaderGrant struct {
	Role    *rbacv1.ClusterRole
	Binding *rbacv1.ClusterRoleBinding
}

// ReaderGrants returns the grants that should exist, by name. A Tenant has one if its spec.access grants admin, and an
// administrator has made tenants below it. Self-made tenants are left out, because their Subtenants show them.
//
// relevant is false if no Tenant has spec.access or such a child. There is then no need to look for old grants.
func ReaderGrants(w *world.World) (grants map[string]ReaderGrant, relevant bool) {
	grants = map[string]ReaderGrant{}
	for _, t := range w.Tree.Tenants {
		relevant = relevant || len(t.Spec.Access) > 0 || (t.Spec.Parent != "" && !tenancy.SelfMade(t.Name))
		admins := adminsOf(t)
		if len(admins) == 0 || t.DeletionTimestamp != nil {
			continue
		}
		var names []string
		for _, below := range w.Tree.Subtree(t.Name) {
			if !tenancy.SelfMade(below.Name) {
				names = append(names, below.Name)
			}
		}
		// A rule without names would cover every Tenant.
		if len(names) > 1 {
			grant := readerGrant(t, names, admins)
			grants[grant.Role.Name] = grant
		}
	}
	return grants, relevant
}

func adminsOf(t *tenancy.Tenant) (subjects []rbacv1.Subject) {
	for _, access := range t.Spec.Access {
		for _, s := range access.Subjects {
			switch {
			case access.ClusterRole != "admin":
			case s.Kind == rbacv1.ServiceAccountKind:
				subjects = append(subjects, rbacv1.Subject{Kind: s.Kind, Name: s.Name, Namespace: cmp.Or(s.Namespace, t.NamespaceName)})
			default:
				subjects = append(subjects, rbacv1.Subject{Kind: s.Kind, Name: s.Name, APIGroup: rbacv1.GroupName})
			}
		}
	}
	return subjects
}

func readerGrant(t *tenancy.Tenant, names []string, admins []rbacv1.Subject) ReaderGrant {
	meta := metav1.ObjectMeta{
		Name: "allotment:" + t.Name + ":tenant-reader", Labels: map[string]string{v1alpha1.LabelReadersOf: t.Name},
		OwnerReferences: []metav1.OwnerReference{{APIVersion: v1alpha1.GroupVersion.String(), Kind: "Tenant", Name: t.Name, UID: t.UID}},
	}
	rule := rbacv1.PolicyRule{APIGroups: []string{v1alpha1.GroupVersion.Group}, Resources: []string{"tenants"}, Verbs: []string{"get"}, ResourceNames: names}
	return ReaderGrant{
		Role: &rbacv1.ClusterRole{ObjectMeta: meta, Rules: []rbacv1.PolicyRule{rule}},
		Binding: &rbacv1.ClusterRoleBinding{
			ObjectMeta: meta, Subjects: admins, RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: meta.Name},
		},
	}
}
