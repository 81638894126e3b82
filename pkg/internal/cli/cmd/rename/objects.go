package rename

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/gitops"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// successorOf returns the Tenant that takes an old one's place.
func (r *renaming) successorOf(old *tenancy.Tenant) *v1alpha1.Tenant {
	meta := object.MetadataOf(old).Clone()
	// Nobody has applied the new Tenant, and a permission to reuse values is about the old name.
	delete(meta.Annotations, corev1.LastAppliedConfigAnnotation)
	delete(meta.Annotations, v1alpha1.AnnotationReuseValues)
	meta.Annotations[v1alpha1.AnnotationRenaming] = r.Annotation()
	// Argo CD may track objects by this label. It would prune a Tenant that Git lacks, and the namespace would go too.
	if labels.Set(meta.Labels).Has("app.kubernetes.io/instance") {
		meta.Annotations = gitops.NeverPruned(meta.Annotations)
	}
	next := &v1alpha1.Tenant{
		ObjectMeta: metav1.ObjectMeta{Name: r.newName(old.Name), Labels: meta.Labels, Annotations: meta.Annotations}, Spec: *old.Spec.DeepCopy(),
	}
	if slices.Contains(old.Finalizers, v1alpha1.FinalizerMembers) {
		next.Finalizers = []string{v1alpha1.FinalizerMembers}
	}
	next.Spec.Parent, next.Spec.Namespace = r.newName(old.Spec.Parent), old.NamespaceName
	// Two choices can outlast their field in the status, which the new Tenant does not inherit.
	next.Spec.DeletionPolicy = tenancy.ChosenPolicy(old.Tenant)
	chain, _ := r.seen.World.Tree.Chain(old)
	if _, chosen := chain.Protection(); !chosen && r.seen.World.Tree.Protected(old) {
		next.Spec.Protected = new(true)
	}
	return next
}

// sameChoices compares two Tenants but for their protection, which the rename itself takes off the old one. A self-made
// Tenant follows its Subtenant in any case.
func sameChoices(a, b *v1alpha1.Tenant) bool {
	spec := a.Spec
	spec.Protected = b.Spec.Protected
	// An empty list of roles admits none, and an absent one all, which Semantic does not tell apart.
	sameSpec := equality.Semantic.DeepEqual(spec, b.Spec) && (spec.Roles == nil) == (b.Spec.Roles == nil)
	return tenancy.SelfMade(a.Name) || (sameSpec && maps.Equal(a.Labels, b.Labels))
}

// handOver marks a namespace as the new Tenant's. It has no owner until the rename has ended, and keeps the annotation that
// says who made it, so that its deletion policy stays.
func handOver(ns *metav1.ObjectMeta, old, next *v1alpha1.Tenant) {
	metav1.SetMetaDataLabel(ns, v1alpha1.LabelTenant, next.Name)
	metav1.SetMetaDataAnnotation(ns, v1alpha1.AnnotationTenantUID, string(next.UID))
	ns.OwnerReferences = tenancy.WithOwner(ns.OwnerReferences, old, false)
}
