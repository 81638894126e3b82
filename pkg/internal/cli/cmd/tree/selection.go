package tree

import (
	"cmp"
	"maps"
	"slices"

	authenticationv1 "k8s.io/api/authentication/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// roots returns the tops of the subtrees that were chosen. some is false if all Tenants were.
func (b *builder) roots() (roots []*tenancy.Tenant, some bool) {
	root, user := b.selection.Root, b.selection.User
	if user == nil && root != nil {
		return []*tenancy.Tenant{root}, true
	} else if user == nil {
		return nil, false
	}
	names := func(t *tenancy.Tenant) bool { return namesUser(t, user) }
	for _, name := range slices.Sorted(maps.Keys(b.World.Tree.Tenants)) {
		t := b.World.Tree.Tenants[name]
		chain, _ := b.World.Tree.Chain(t)
		// Access is inherited, so the highest tenant that names the user also covers all tenants below it.
		switch {
		case t == root && slices.ContainsFunc(chain, names):
			return []*tenancy.Tenant{root}, true
		case (root == nil || chain.Index(root.Name) > 0) && names(t) && !slices.ContainsFunc(chain[1:], names):
			roots = append(roots, t)
		}
	}
	return roots, true
}

func namesUser(t *tenancy.Tenant, user *authenticationv1.UserInfo) bool {
	return slices.ContainsFunc(t.Spec.Access, func(access v1alpha1.Access) bool {
		return slices.ContainsFunc(access.Subjects, func(s v1alpha1.Subject) bool {
			switch s.Kind {
			case rbacv1.GroupKind:
				return slices.Contains(user.Groups, s.Name)
			case rbacv1.ServiceAccountKind:
				return user.Username == "system:serviceaccount:"+cmp.Or(s.Namespace, t.NamespaceName)+":"+s.Name
			default:
				return user.Username == s.Name
			}
		})
	})
}

// selection says what to describe.
type selection struct {
	// Root, if set, leaves only that tenant and its descendants.
	Root *tenancy.Tenant
	// User, if set, leaves only the tenants in which spec.access gives that user a role.
	User *authenticationv1.UserInfo
	// Quota adds the details of budgets.
	Quota bool
}
