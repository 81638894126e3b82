package plan

import (
	"cmp"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
)

// accessPrefix starts the name of every RoleBinding made from spec.access.
const accessPrefix = "allotment:"

// grantsOf turns spec.access into one RoleBinding for each ClusterRole.
func grantsOf(t *Tenant) map[string]*Template {
	if len(t.Spec.Access) == 0 {
		return nil
	}
	subjects := map[string][]v1alpha1.Subject{}
	for _, access := range t.Spec.Access {
		subjects[access.ClusterRole] = append(subjects[access.ClusterRole], access.Subjects...)
	}
	grants := map[string]*Template{}
	for role := range subjects {
		content := kinds.Content{Fields: map[string]any{
			"roleRef":  map[string]any{"apiGroup": rbacv1.GroupName, "kind": "ClusterRole", "name": role},
			"subjects": storedSubjects(subjects[role], t.Home),
		}}
		grants[accessPrefix+t.Name+":"+role] = &Template{
			Metadata: Metadata{Labels: map[string]string{v1alpha1.LabelCopy: "true", v1alpha1.LabelAccess: t.Name}},
			Content:  content, Sum: kinds.RoleBindings.Sum(content),
		}
	}
	return grants
}

// storedSubjects spells subjects as the API server stores them, so that the two compare equal.
func storedSubjects(subjects []v1alpha1.Subject, home string) (stored []any) {
	for i, s := range subjects {
		if slices.Contains(subjects[:i], s) {
			continue
		}
		subject := map[string]any{"kind": s.Kind, "name": s.Name}
		if s.Kind == rbacv1.ServiceAccountKind {
			subject["namespace"] = cmp.Or(s.Namespace, home)
		} else {
			subject["apiGroup"] = rbacv1.GroupName
		}
		stored = append(stored, subject)
	}
	return stored
}

func (w *World) decideAccess(t Target, step *Step) {
	step.Stamp.Hub = t.Cluster.Hub
	for _, tenant := range t.Chain {
		if grant := tenant.grants[step.Slot.Name]; grant != nil && t.Role == Tenanted {
			step.Want = grant
		}
	}
	ours := step.Have.IsCopy(t.Cluster.Hub)
	// What a tenant on the chain grants is certain even during a hold, and a
	// person who was taken off the list must not keep their rights.
	if ours && t.Chain.index(step.Have.Labels[v1alpha1.LabelAccess]) >= 0 && t.Role == Tenanted {
		t.Hold = Problem{}
	}
	switch {
	case step.Want != nil:
		w.fill(t, step, Skip)
	case ours && t.Hold.Exists():
		step.Action, step.Why = Hold, TargetHeld
	case ours:
		w.remove(step, NotGranted)
	}
}
