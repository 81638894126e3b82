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
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// Claim says why a tenant cannot have its namespace in a cluster, if it cannot.
// A namespace that does not exist can be had.
func (w *World) Claim(c *Cluster, t *Tenant) Problem {
	refuse := func(reason, format string, args ...any) Problem {
		return Problem{reason, fmt.Sprintf("Namespace %q ", t.Home) + fmt.Sprintf(format, args...)}
	}
	const another = "re-create the Tenant with another spec.namespace"
	if len(t.Home) > validation.DNS1123LabelMaxLength {
		return refuse(v1alpha1.ReasonNamespaceInvalid, "would be longer than 63 characters; choose a shorter name, or %s", another)
	}
	if w.Reserved(t.Home) {
		return refuse(v1alpha1.ReasonNamespaceInvalid, "is reserved; %s", another)
	}
	ns := c.Namespaces[t.Home]
	if ns == nil {
		return Problem{}
	}
	holder, owner := w.holder(ns, t.Home), controllerOf(ns.Owners)
	uid := ns.Annotations[v1alpha1.AnnotationTenantUID]
	switch hub := ns.Annotations[v1alpha1.AnnotationHub]; {
	case ns.Terminating:
		return refuse(v1alpha1.ReasonNamespaceTerminating, "is being deleted, and is made again once it is gone; if that takes long, look at its conditions")
	case hub != c.Hub && (hub != "" || (uid != "" && uid != string(t.UID))):
		return refuse(v1alpha1.ReasonNamespaceConflict, "belongs to another hub; %s", another)
	case holder == "":
		return refuse(v1alpha1.ReasonNamespaceConflict, "is not managed by Allotment; label it %s=%s to adopt it, or %s", v1alpha1.LabelTenant, t.Name, another)
	case holder != t.Name:
		return refuse(v1alpha1.ReasonNamespaceConflict, "belongs to Tenant %q; %s", holder, another)
	case owner == nil || owner.UID == t.UID:
		return Problem{}
	case owner.Kind == "Tenant" && owner.Name == t.Name && owner.APIVersion == v1alpha1.GroupVersion.String():
		return refuse(v1alpha1.ReasonNamespaceTerminating, "is owned by an earlier Tenant of this name, and is made again once Kubernetes has collected it")
	default:
		return refuse(v1alpha1.ReasonNamespaceConflict, "is controlled by %s %q; remove that owner reference, or %s", text.Line(owner.Kind, 63), owner.Name, another)
	}
}

// holder names the Tenant that a namespace is marked for. The recorded UID
// outranks the label, so that a stripped or altered label is put back.
func (w *World) holder(ns *Namespace, name string) string {
	if uid := ns.Annotations[v1alpha1.AnnotationTenantUID]; uid != "" {
		for claimant := range w.claimants[name] {
			if string(w.Tenants[claimant].UID) == uid {
				return claimant
			}
		}
	}
	return ns.Labels[v1alpha1.LabelTenant]
}

// Owner returns the tenant that has a namespace, or will have it once it is made.
func (w *World) Owner(c *Cluster, namespace string) (owner *Tenant) {
	for name := range w.claimants[namespace] {
		t := w.Tenants[name]
		if !w.Claim(c, t).Exists() && (owner == nil || t.precedes(owner)) {
			owner = t
		}
	}
	return owner
}

// precedes settles which of two tenants makes a namespace that both ask for.
func (t *Tenant) precedes(other *Tenant) bool {
	if had := t.Status.Namespace != ""; had != (other.Status.Namespace != "") {
		return had
	}
	if !t.CreationTimestamp.Equal(&other.CreationTimestamp) {
		return t.CreationTimestamp.Before(&other.CreationTimestamp)
	}
	return t.Name < other.Name
}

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

// standing returns a tenant's chain, and what holds the tenant, if anything does.
func (w *World) standing(t *Tenant) (Chain, Problem) {
	chain, problem := w.Chain(t)
	switch {
	case problem.Exists():
	case paused(t.Annotations):
		problem = Problem{v1alpha1.ReasonPaused, "the Tenant is paused; remove its annotation " + v1alpha1.AnnotationPaused}
	case w.GardenPaused():
		problem = w.GardenPause()
	}
	return chain, problem
}

// GardenPause words the hold that GardenPaused stands for.
func (w *World) GardenPause() Problem {
	return Problem{v1alpha1.ReasonPaused, fmt.Sprintf("Namespace %q, the garden, is paused; remove its annotation %s", w.Garden, v1alpha1.AnnotationPaused)}
}

// GardenProblem says why the garden's sources cannot be known, if they cannot.
func (w *World) GardenProblem() Problem {
	if w.Hub.Namespaces[w.Garden].active() {
		return Problem{}
	}
	return Problem{v1alpha1.ReasonGardenNotFound, fmt.Sprintf(
		"Namespace %q, the garden, is missing or being deleted, so its copies are held; create it, or correct --garden-namespace", w.Garden)}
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
