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
