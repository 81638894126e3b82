package snapshot

import (
	"context"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// clusterAccess reads the RBAC of one cluster, and knows how much of it has been read.
type clusterAccess struct {
	client     *kube.Client
	namespaces []string
	rbac       *readers.RBAC
	unread     *usage.Unread

	roleBindings           usage.Listed
	hasClusterRoleBindings bool
}

func newClusterAccess(view *ClusterView, namespaces []string) *clusterAccess {
	return &clusterAccess{
		client: view.Client, namespaces: slices.Compact(slices.Sorted(slices.Values(namespaces))),
		rbac: readers.NewRBAC(), unread: &usage.Unread{Cluster: view.ID},
	}
}

// hasBindingsOf says whether all RoleBindings of a namespace have been read, or all ClusterRoleBindings for "".
func (c *clusterAccess) hasBindingsOf(namespace string) bool {
	if namespace == "" {
		return c.hasClusterRoleBindings
	}
	return c.roleBindings.Has(namespace)
}

// read takes the bindings first. A role that is made together with its binding is then never taken for absent.
func (c *clusterAccess) read(ctx context.Context) {
	c.readBindings(ctx)
	c.readClusterRoles(ctx)
	c.readRoles(ctx)
}

func (c *clusterAccess) readBindings(ctx context.Context) {
	_, err := c.client.ClusterRoleBindings().Each(ctx, "", "", func(b *rbacv1.ClusterRoleBinding) { c.rbac.AddBinding(b, b.RoleRef, b.Subjects) })
	c.hasClusterRoleBindings = err == nil
	c.unread.Add("ClusterRoleBindings", "", err)

	api := c.client.RoleBindings()
	c.roleBindings = usage.ListWherePossible(ctx, c.namespaces, func(namespace string) error {
		_, err := api.Each(ctx, namespace, "", func(b *rbacv1.RoleBinding) { c.rbac.AddBinding(b, b.RoleRef, b.Subjects) })
		return err
	})
	c.unread.AddListed("RoleBindings", c.roleBindings)
}

func (c *clusterAccess) readClusterRoles(ctx context.Context) {
	api := c.client.ClusterRoles()
	_, err := api.Each(ctx, "", "", func(r *rbacv1.ClusterRole) { c.rbac.AddRole(readers.RoleKey{Name: r.Name}, r.Rules) })
	isClusterRole := func(key readers.RoleKey) bool { return key.Namespace == "" }
	settleRoles(ctx, c, "ClusterRoles", isClusterRole, func(string) error { return err }, api, func(r *rbacv1.ClusterRole) []rbacv1.PolicyRule { return r.Rules })
}

func (c *clusterAccess) readRoles(ctx context.Context) {
	// Most namespaces bind only ClusterRoles, and need no request of their own.
	var needed []string
	for _, key := range c.rbac.UnknownRoles(c.isAskedFor) {
		if key.Namespace != "" {
			needed = append(needed, key.Namespace)
		}
	}
	api := c.client.Roles()
	listed := usage.ListWherePossible(ctx, slices.Compact(needed), func(namespace string) error {
		_, err := api.Each(ctx, namespace, "", func(r *rbacv1.Role) { c.rbac.AddRole(readers.RoleKey{Namespace: r.Namespace, Name: r.Name}, r.Rules) })
		return err
	})
	isRole := func(key readers.RoleKey) bool { return key.Namespace != "" }
	settleRoles(ctx, c, "Roles", isRole, listed.Err, api, func(r *rbacv1.Role) []rbacv1.PolicyRule { return r.Rules })
}

func (c *clusterAccess) isAskedFor(namespace string) bool {
	_, found := slices.BinarySearch(c.namespaces, namespace)
	return found || namespace == ""
}

// settleRoles deals with the roles of one kind that a binding refers to, but that no list has brought. Such a role does
// not exist if its list has succeeded. If the list was forbidden, the user may still have the right to get the role.
func settleRoles[T kinds.Object](
	ctx context.Context, c *clusterAccess, what string, isOfKind func(readers.RoleKey) bool, listErr func(namespace string) error,
	api *kube.Resource[T], rulesOf func(T) []rbacv1.PolicyRule,
) {
	for _, key := range c.rbac.UnknownRoles(func(string) bool { return true }) {
		if isOfKind(key) && listErr(key.Namespace) == nil {
			c.rbac.AddRole(key, nil)
		}
	}
	unknown := slices.DeleteFunc(c.rbac.UnknownRoles(c.isAskedFor), func(key readers.RoleKey) bool { return !isOfKind(key) })
	errs := usage.SeveralAtOnce(ctx, unknown, func(key readers.RoleKey) error {
		if err := listErr(key.Namespace); !apierrors.IsForbidden(err) {
			return err
		}
		role, err := api.Get(ctx, key.Namespace, key.Name)
		if client.IgnoreNotFound(err) != nil {
			return err
		}
		c.rbac.AddRole(key, rulesOf(role))
		return nil
	})
	for i, key := range unknown {
		c.unread.AddObject(what, key.Namespace, key.Name, errs[i])
	}
}
