package tenantreaders

import (
	"context"
	"errors"
	"maps"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// write brings the roles and the bindings in line. One failure stops no other write.
func (r *Reconciler) write(ctx context.Context, want map[string]provision.ReaderGrant) error {
	roles, bindings := map[string]*rbacv1.ClusterRole{}, map[string]*rbacv1.ClusterRoleBinding{}
	for name, grant := range want {
		roles[name], bindings[name] = grant.Role, grant.Binding
	}
	missing, rolesErr := sync(ctx, r.Client.ClusterRoles(), roles, func(a, b *rbacv1.ClusterRole) bool {
		return equality.Semantic.DeepEqual(a.Rules, b.Rules) && a.AggregationRule == nil
	})
	// Somebody else's role may have the name, and the admins must not be bound to that.
	maps.DeleteFunc(bindings, func(name string, _ *rbacv1.ClusterRoleBinding) bool { return missing.Has(name) })
	_, err := sync(ctx, r.Client.ClusterRoleBindings(), bindings, func(a, b *rbacv1.ClusterRoleBinding) bool { return slices.Equal(a.Subjects, b.Subjects) })
	return errors.Join(rolesErr, err)
}

// sync makes the labelled objects of one kind those in want, and returns the names of those that are not as wanted.
func sync[T kinds.Object](ctx context.Context, api *kube.Resource[T], want map[string]T, same func(have, want T) bool) (missing sets.Set[string], _ error) {
	have, missing := map[string]T{}, sets.KeySet(want)
	if _, err := api.Each(ctx, "", v1alpha1.LabelReadersOf, func(obj T) { have[obj.GetName()] = obj }); err != nil {
		return missing, err
	}
	var errs []error
	for name, obj := range have {
		if !missing.Has(name) {
			errs = append(errs, client.IgnoreNotFound(api.Delete(ctx, "", name, obj.GetUID(), "")))
		}
	}
	for name, obj := range want {
		var err error
		if old, exists := have[name]; !exists {
			_, err = api.Create(ctx, obj)
		} else if !same(old, obj) || !equality.Semantic.DeepEqual(old.GetOwnerReferences(), obj.GetOwnerReferences()) {
			_, err = api.Update(ctx, obj)
		}
		if err == nil {
			missing.Delete(name)
		}
		errs = append(errs, err)
	}
	return missing, errors.Join(errs...)
}
