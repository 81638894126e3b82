package tenancy

import (
	"cmp"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// grantsOf turns spec.access into one RoleBinding for each ClusterRole.
func grantsOf(t *Tenant) map[string]object.Template {
	if len(t.Spec.Access) == 0 {
		return nil
	}
	subjects := map[string][]v1alpha1.Subject{}
	for _, access := range t.Spec.Access {
		subjects[access.ClusterRole] = append(subjects[access.ClusterRole], access.Subjects...)
	}
	grants := map[string]object.Template{}
	marks := object.Metadata{Labels: map[string]string{v1alpha1.LabelCopy: "true", v1alpha1.LabelAccess: t.Name}}
	for role := range subjects {
		content := kinds.Content{Fields: map[string]any{
			"roleRef":  map[string]any{"apiGroup": rbacv1.GroupName, "kind": "ClusterRole", "name": role},
			"subjects": storedSubjects(subjects[role], t.NamespaceName),
		}}
		grants[object.AccessPrefix+t.Name+":"+role] = object.NewTemplate(kinds.RoleBindings, marks, content)
	}
	return grants
}

// storedSubjects spells subjects as the API server stores them, so that the two compare equal.
func storedSubjects(subjects []v1alpha1.Subject, namespace string) (stored []any) {
	for i, s := range subjects {
		if slices.Contains(subjects[:i], s) {
			continue
		}
		subject := map[string]any{"kind": s.Kind, "name": s.Name}
		if s.Kind == rbacv1.ServiceAccountKind {
			subject["namespace"] = cmp.Or(s.Namespace, namespace)
		} else {
			subject["apiGroup"] = rbacv1.GroupName
		}
		stored = append(stored, subject)
	}
	return stored
}
