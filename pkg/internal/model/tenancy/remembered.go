package tenancy

import (
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
)

// A Tenant that loses a field, such as spec.roles, may suddenly get more sources or lose copies. So the controller
// remembers which fields each Tenant has, and holds a Tenant that has lost one. The list is in the status, because
// `kubectl replace` resets the spec and the annotations but not the status.

const (
	fieldDeletionPolicy = "deletionPolicy"
	fieldDeniedRoles    = "deniedRoles"
)

// guardedField is a field whose loss could share more, or delete something.
type guardedField struct {
	name string
	// set says that the field is there. matters says that the Tenant would behave differently without it.
	set, matters bool
}

func guardedFields(s v1alpha1.TenantSpec) []guardedField {
	inherits := s.Parent != ""
	return []guardedField{
		{fieldDeletionPolicy, s.DeletionPolicy != "", s.DeletionPolicy == v1alpha1.DeletionPolicyRetain},
		{fieldDeniedRoles, s.DeniedRoles != nil, len(s.DeniedRoles) > 0},
		// An ancestor's shorter limit would end previews.
		{"maxSubtenantTTL", s.MaxSubtenantTTL != nil, inherits},
		{"memberSelector", s.MemberSelector != nil, true},
		{"membersOnly", s.MembersOnly != nil, s.MembersOnly != nil && (*s.MembersOnly || inherits)},
		{"namespaceMetadata", len(s.NamespaceMetadata.Labels)+len(s.NamespaceMetadata.Annotations) > 0, true},
		{"parent", inherits, true},
		{"quota", len(s.Quota) > 0, true},
		{"roles", s.Roles != nil, true},
	}
}

// findLostFields sets Remembered, lost and contradicted. It compares the spec with the status, and with old while the
// status lags behind. old is the Tenant's previous version, a Tenant of the same name that was just deleted, or nil.
func (t *Tenant) findLostFields(old *Tenant) {
	earlier := t.Status.Remembered
	if old != nil && t.Status.ObservedGeneration != t.Generation {
		earlier = slices.Concat(earlier, old.Remembered)
	}
	// The spec of a self-made Tenant follows its Subtenant, for as long as it has its label. Only an administrator sets
	// its deniedRoles.
	follows := SelfMade(t.Name) && t.Labels[v1alpha1.LabelSelfMade] == "true"
	if follows {
		earlier = slices.DeleteFunc(slices.Clone(earlier), func(field string) bool { return field != fieldDeniedRoles })
	}
	meant := parse.UnsetIn(t.Annotations)
	for _, f := range guardedFields(t.Spec) {
		if follows && f.name != "roles" && f.name != fieldDeniedRoles {
			continue
		}
		guarded := f.set && f.matters
		lost := !f.set && slices.Contains(earlier, f.name) && !meant.Has(f.name)
		if lost || guarded {
			t.Remembered = append(t.Remembered, f.name)
		}
		switch {
		// A lost deletionPolicy holds nothing, because ChosenPolicy keeps Retain in force.
		case lost && f.name != fieldDeletionPolicy:
			t.lost = append(t.lost, f.name)
		case guarded && meant.Has(f.name):
			t.contradicted = f.name
		}
	}
}

// HasLostSameFields says whether two versions of a Tenant lack the same fields.
func (t *Tenant) HasLostSameFields(other *Tenant) bool {
	return slices.Equal(t.lost, other.lost) && ChosenPolicy(t.Tenant) == ChosenPolicy(other.Tenant)
}

// lostFieldProblem says why the tenant and all below it are held for a lost field, if they are.
func (t *Tenant) lostFieldProblem() condition.Condition {
	switch {
	case len(t.lost) > 0:
		return condition.New(v1alpha1.ReasonFieldDropped, "Tenant %q has lost spec.%s, so it is held with all below it", t.Name, strings.Join(t.lost, " and spec.")).
			WithRemedy("put that back, or run %s to go on without", parse.UnsetIn(t.Annotations).Command("tenant "+t.Name, t.lost...))
	// If a field could stay in the annotation unset after it is back, its next loss would go unnoticed.
	case t.contradicted != "":
		return condition.New(v1alpha1.ReasonFieldDropped, "The annotation %s of Tenant %q names spec.%s, which is set", v1alpha1.AnnotationUnset, t.Name, t.contradicted).
			WithRemedy("%s", parse.RetractUnset("tenant "+t.Name))
	default:
		return condition.Condition{}
	}
}

// ChosenPolicy returns spec.deletionPolicy, or Retain if the Tenant has lost that.
func ChosenPolicy(t *v1alpha1.Tenant) v1alpha1.DeletionPolicy {
	lost := t.Spec.DeletionPolicy == "" && slices.Contains(t.Status.Remembered, fieldDeletionPolicy)
	if lost && !parse.UnsetIn(t.Annotations).Has(fieldDeletionPolicy) {
		return v1alpha1.DeletionPolicyRetain
	}
	return t.Spec.DeletionPolicy
}
