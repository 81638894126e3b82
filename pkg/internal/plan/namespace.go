package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// NamespaceStep is what to do about one tenant's namespace in one cluster.
type NamespaceStep struct {
	// Action is None, Create or Update.
	Action Action
	Name   string
	// Have is the namespace, if it exists and is the tenant's.
	Have *Namespace
	// Want and Owners are all that the namespace should have, other people's keys included.
	Want   Metadata
	Owners []metav1.OwnerReference
	// AddsOwner says that an existing namespace gets the Tenant as its owner.
	AddsOwner bool
	// Problem may come with an Update: who owns a namespace is certain even when the rest is not.
	Problem Problem
}

// NamespaceFor plans a tenant's namespace.
func (w *World) NamespaceFor(c *Cluster, t *Tenant) NamespaceStep {
	step := NamespaceStep{Name: t.Home}
	if step.Problem = w.Claim(c, t); step.Problem.Exists() || t.DeletionTimestamp != nil {
		return step
	}
	if owner := w.Owner(c, t.Home); owner != t {
		step.Problem = Problem{v1alpha1.ReasonNamespaceConflict, fmt.Sprintf(
			"Namespace %q belongs to Tenant %q; re-create the Tenant with another spec.namespace", t.Home, owner.Name)}
		return step
	}
	step.Have = c.Namespaces[t.Home]
	chain, problem := w.standing(t)
	var passed Metadata
	if !problem.Exists() {
		passed, problem = chain.namespaceMetadata()
	}
	if step.Problem = problem; problem.Exists() && step.Have == nil {
		return step
	}

	have := step.Have
	if have == nil {
		have = &Namespace{Metadata: Metadata{Annotations: map[string]string{v1alpha1.AnnotationCreated: "true"}}}
	}
	step.Want = have.clone()
	if !problem.Exists() {
		step.Want.forget()
		maps.DeleteFunc(step.Want.Labels, func(key, _ string) bool { return strings.HasSuffix(key, v1alpha1.LabelDepthSuffix) })
		step.Want.add(passed)
	}
	step.Want.Labels[v1alpha1.LabelTenant] = t.Name
	step.Want.Annotations[v1alpha1.AnnotationTenantUID] = string(t.UID)
	if c.Hub != "" {
		step.Want.Annotations[v1alpha1.AnnotationHub] = c.Hub
	}

	owned := c.Member == "" && PolicyFor(t.Tenant, have) == v1alpha1.DeletionPolicyDelete
	step.Owners = WithOwner(have.Owners, t.Tenant, owned)
	switch {
	case step.Have == nil:
		step.Action = Create
	case !step.Want.Equal(have.Metadata) || owned != have.OwnedBy(t.Tenant):
		step.Action, step.AddsOwner = Update, owned && !have.OwnedBy(t.Tenant)
	}
	return step
}

// Achieved says whether the namespace that the server stored has all that the step wanted.
func (s NamespaceStep) Achieved(stored *Namespace) bool {
	return within(s.Want.Labels, stored.Labels) && within(s.Want.Annotations, stored.Annotations)
}

// WithOwner returns owners with or without the Tenant as the controller.
func WithOwner(owners []metav1.OwnerReference, t *v1alpha1.Tenant, owned bool) []metav1.OwnerReference {
	owners = slices.DeleteFunc(slices.Clone(owners), func(o metav1.OwnerReference) bool { return o.UID == t.UID })
	if owned {
		owners = append(owners, *metav1.NewControllerRef(t, v1alpha1.GroupVersion.WithKind("Tenant")))
	}
	return owners
}

// PolicyFor returns the deletion policy of one of a Tenant's namespaces.
func PolicyFor(t *v1alpha1.Tenant, ns *Namespace) v1alpha1.DeletionPolicy {
	switch {
	case t.Spec.DeletionPolicy != "":
		return t.Spec.DeletionPolicy
	case ns.Annotations[v1alpha1.AnnotationCreated] == "true":
		return v1alpha1.DeletionPolicyDelete
	default:
		return v1alpha1.DeletionPolicyRetain
	}
}

// namespaceMetadata merges down the chain, and adds the labels that place the namespace in the tree.
func (c Chain) namespaceMetadata() (Metadata, Problem) {
	merged := Metadata{}.clone()
	for _, t := range slices.Backward(c) {
		own := Metadata{t.Spec.NamespaceMetadata.Labels, t.Spec.NamespaceMetadata.Annotations}
		if fault := own.fault(); fault != "" {
			return Metadata{}, Problem{v1alpha1.ReasonNamespaceInvalid, fmt.Sprintf(
				"spec.namespaceMetadata of Tenant %q cannot be used; correct it: %s", t.Name, text.Line(fault, 300))}
		}
		merged.add(own)
	}
	merged.record()
	maps.Copy(merged.Labels, c.treeLabels())
	return merged, Problem{}
}

// fault returns the first thing, in sorted order, that a namespace cannot be given.
func (m Metadata) fault() string {
	var faults []string
	for _, err := range slices.Concat(
		metavalidation.ValidateLabels(m.Labels, field.NewPath("labels")),
		apivalidation.ValidateAnnotations(m.Annotations, field.NewPath("annotations")),
	) {
		faults = append(faults, err.Error())
	}
	for _, keys := range []map[string]string{m.Labels, m.Annotations} {
		for key := range keys {
			if isOurs(key) || key == corev1.LabelMetadataName || key == corev1.LastAppliedConfigAnnotation {
				faults = append(faults, fmt.Sprintf("the key %q is reserved", key))
			}
		}
	}
	if len(faults) == 0 {
		return ""
	}
	return slices.Min(faults)
}
