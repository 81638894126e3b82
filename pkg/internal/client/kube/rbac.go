package kube

import (
	rbacv1 "k8s.io/api/rbac/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// ClusterRoleBindings returns the resource of ClusterRoleBindings, which is used only once a subtree has admins.
func (c *Client) ClusterRoleBindings() (r *Resource[*rbacv1.ClusterRoleBinding]) {
	utilruntime.Must(initResource(c, &r, "clusterrolebindings"))
	return r
}

// RoleBindings returns the typed resource of RoleBindings, which the commands read to find an object's readers.
func (c *Client) RoleBindings() (r *Resource[*rbacv1.RoleBinding]) {
	utilruntime.Must(initResource(c, &r, "rolebindings"))
	return r
}

// Roles returns the typed resource of Roles, which the commands read to find an object's readers.
func (c *Client) Roles() (r *Resource[*rbacv1.Role]) {
	utilruntime.Must(initResource(c, &r, "roles"))
	return r
}
