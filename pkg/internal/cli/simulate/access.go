package simulate

import (
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/component-helpers/auth/rbac/validation"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// everyone lists the subjects that include far more than a team.
var everyone = []string{"Group system:authenticated", "Group system:unauthenticated", "Group system:serviceaccounts", "User system:anonymous"}

// JudgeAccess adds the rights that a write to a RoleBinding or a Role gives and takes. A new namespace has nothing to
// guard yet, so there only a grant to everyone counts as a widening.
func (i *Impact) JudgeAccess(kind kinds.ID, before, after kinds.Content, oldNamespace bool) {
	switch kind { //nolint:exhaustive // No other kind grants rights.
	case kinds.RoleBindings:
		oldRole, had := grantOf(before)
		role, has := grantOf(after)
		lost, gained := had.Difference(has), has.Difference(had)
		if role != oldRole {
			lost, gained = had, has
		}
		if lost.Len() > 0 {
			i.Mark(Removes)
			i.AddDetail(fmt.Sprintf("takes %s from %s", oldRole, strings.Join(sets.List(lost), ", ")))
		}
		if gained.Len() > 0 {
			i.AddDetail(fmt.Sprintf("gives %s to %s", role, strings.Join(sets.List(gained), ", ")))
		}
		if (gained.Len() > 0 && oldNamespace) || gained.HasAny(everyone...) {
			i.Mark(Widens)
		}
	case kinds.Roles:
		had, has := typed[rbacv1.Role](before).Rules, typed[rbacv1.Role](after).Rules
		if covered, _ := validation.Covers(has, had); !covered {
			i.Mark(Removes)
			i.AddDetail("allows less")
		}
		if covered, _ := validation.Covers(had, has); !covered && oldNamespace {
			i.Mark(Widens)
			i.AddDetail("allows more")
		}
	}
}

func grantOf(content kinds.Content) (role string, subjects sets.Set[string]) {
	binding, subjects := typed[rbacv1.RoleBinding](content), sets.Set[string]{}
	for _, s := range binding.Subjects {
		subjects.Insert(s.Kind + " " + strings.TrimPrefix(s.Namespace+"/"+s.Name, "/"))
	}
	return binding.RoleRef.Kind + " " + binding.RoleRef.Name, subjects
}

// typed reads the content of a built-in kind. The server would store no content that does not fit the type.
func typed[T any](content kinds.Content) (obj T) {
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(content.Fields, &obj)
	return obj
}

const enforceLabel = "pod-security.kubernetes.io/enforce"

// JudgePodSecurity marks a widening if a namespace's new labels admit pods that the old labels refuse.
func (i *Impact) JudgePodSecurity(before, after map[string]string) {
	// Without the label the cluster's default counts, which is usually privileged.
	strictness := func(labels map[string]string) int {
		return slices.Index([]string{"baseline", "restricted"}, labels[enforceLabel])
	}
	if strictness(after) < strictness(before) {
		i.Mark(Widens)
		i.AddDetail("admits pods that Pod Security refuses now")
	}
}
