// Package watchrights takes away a user's rights to list and watch some resources, and leaves its other rights. The
// benchmark and the fault run use it. Call New once, and then Deny.
package watchrights

import (
	"context"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// Rights controls one user's ClusterRole.
type Rights struct {
	admin     client.Client
	resources []string
}

const roleName = "watch-rights"

// New replaces a ClusterRoleBinding with one that binds the same subjects to a role of its own. That role allows every
// resource until Deny is called.
func New(ctx context.Context, plane *controlplane.Plane, binding string) (*Rights, error) {
	server, err := discovery.NewDiscoveryClientForConfig(plane.Config)
	if err != nil {
		return nil, err
	}
	_, groups, err := server.ServerGroupsAndResources()
	if err != nil {
		return nil, err
	}
	r := &Rights{admin: plane.Client}
	for _, group := range groups {
		for _, resource := range group.APIResources {
			if !strings.Contains(resource.Name, "/") {
				r.resources = append(r.resources, resource.Name)
			}
		}
	}
	var old rbacv1.ClusterRoleBinding
	if err := r.admin.Get(ctx, client.ObjectKey{Name: binding}, &old); err != nil {
		return nil, err
	}
	if err := r.Deny(ctx); err != nil {
		return nil, err
	}
	if err := r.admin.Create(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: roleName},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: roleName},
		Subjects:   old.Subjects,
	}); err != nil {
		return nil, err
	}
	return r, r.admin.Delete(ctx, &old)
}

// Deny forbids listing and watching these resources, and allows it for all others. The API server does not end the
// watches that are already open.
func (r *Rights) Deny(ctx context.Context, resources ...string) error {
	// RBAC has no way to deny, so the role names every resource that may be seen.
	visible := slices.DeleteFunc(slices.Clone(r.resources), func(name string) bool { return slices.Contains(resources, name) })
	all := []string{rbacv1.ResourceAll}
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: roleName}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.admin, role, func() error {
		role.Rules = []rbacv1.PolicyRule{
			{APIGroups: all, Resources: all, Verbs: []string{"get", "create", "update", "patch", "delete", "bind"}},
			{APIGroups: all, Resources: visible, Verbs: []string{"list", "watch"}},
		}
		return nil
	})
	return err
}
