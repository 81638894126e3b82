package tenancy

import (
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
)

// This file keeps a Tenant from changing because it has lost a field. `kubectl replace` resets the spec and the
// annotations, but not the status, so that is where the fields are remembered.

const fieldDeletionPolicy = "deletionPolicy"

// guardedField is a field whose loss could share more, or delete something.
type guardedField struct {
	name string
	// set says that the field is there, and matters that its absence would mean something else.
	set, matters bool
}

func guardedFields(s v1alpha1.TenantSpec) []guardedField {
	inherits := s.Parent != ""
	return []guardedField{
		{fieldDeletionPolicy, s.DeletionPolicy != "", s.DeletionPolicy == v1alpha1.DeletionPolicyRetain},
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

// remember compares a Tenant with its status and with old, which is its version before or a Tenant of its name that has just gone.
func (t *Tenant) remember(old *Tenant) {
	earlier := t.Status.Remembered
	if old != nil && t.Status.ObservedGeneration != t.Generation {
		earlier = slices.Concat(earlier, old.Remembered)
	}
	// The spec of a self-made Tenant follows its Subtenant, for as long as it has its label.
	follows := SelfMade(t.Name) && t.Labels[v1alpha1.LabelSelfMade] == "true"
	if follows {
		earlier = nil
	}
	meant := parse.UnsetIn(t.Annotations)
	for _, f := range guardedFields(t.Spec) {
		if follows && f.name != "roles" {
			continue
		}
		lost := !f.set && slices.Contains(earlier, f.name) && !meant.Has(f.name)
		if lost || (f.set && f.matters) {
			t.Remembered = append(t.Remembered, f.name)
		}
		switch {
		// A policy of Retain simply stays in force.
		case lost && f.name != fieldDeletionPolicy:
			t.lost = append(t.lost, f.name)
		case f.set && f.matters && meant.Has(f.name):
			t.contradicted = f.name
		}
	}
}

// HasLostTheSameAs says whether two versions of a Tenant lack the same fields.
func (t *Tenant) HasLostTheSameAs(other *Tenant) bool {
	return slices.Equal(t.lost, other.lost) && ChosenPolicy(t.Tenant) == ChosenPolicy(other.Tenant)
}

// dropped says why the tenant and all below it are held, if they are.
func (t *Tenant) dropped() condition.Condition {
	switch {
	case len(t.lost) > 0:
		return condition.New(v1alpha1.ReasonFieldDropped, "Tenant %q has lost spec.%s, so it is held with all below it", t.Name, strings.Join(t.lost, " and spec.")).
			WithRemedy("put that back, or run %s to go on without", parse.UnsetIn(t.Annotations).Command("tenant "+t.Name, t.lost...))
	// A word of confirmation that stayed behind would let the next loss through.
	case t.contradicted != "":
		return condition.New(v1alpha1.ReasonFieldDropped, "The annotation %s of Tenant %q names spec.%s, which is set", v1alpha1.AnnotationUnset, t.Name, t.contradicted).
			WithRemedy("%s", parse.RetractUnset("tenant "+t.Name))
	default:
		return condition.Condition{}
	}
}

// ChosenPolicy returns spec.deletionPolicy, or Retain if the Tenant has lost that.
func ChosenPolicy(t *v1alpha1.Tenant) v1alpha1.DeletionPolicy {
	if t.Spec.DeletionPolicy == "" && slices.Contains(t.Status.Remembered, fieldDeletionPolicy) && !parse.UnsetIn(t.Annotations).Has(fieldDeletionPolicy) {
		return v1alpha1.DeletionPolicyRetain
	}
	return t.Spec.DeletionPolicy
}
