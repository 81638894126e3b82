package rename

import (
	"fmt"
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
	// The controller holds a team that would get a former Tenant's generated values, but does not record each preview's name.
	if _, used := r.epochs.Tenants[r.New]; used && tenancy.SelfMade(old.Name) {
		meta.Annotations[v1alpha1.AnnotationEpoch] = fmt.Sprintf("%.8s", old.UID)
	}
	next := &v1alpha1.Tenant{
		ObjectMeta: metav1.ObjectMeta{Name: r.NewName(old.Name), Labels: meta.Labels, Annotations: meta.Annotations}, Spec: *old.Spec.DeepCopy(),
	}
	if slices.Contains(old.Finalizers, v1alpha1.FinalizerMembers) {
		next.Finalizers = []string{v1alpha1.FinalizerMembers}
	}
	next.Spec.Parent, next.Spec.Namespace = r.NewName(old.Spec.Parent), old.NamespaceName
	// Two choices can outlast their field in the status, which the new Tenant does not inherit.
	next.Spec.DeletionPolicy = tenancy.ChosenPolicy(old.Tenant)
	chain, _ := r.seen.World.Tree.Chain(old)
	if _, chosen := chain.Protection(); !chosen && r.seen.World.Tree.Protected(old) {
		next.Spec.Protected = new(true)
	}
	return next
}

// sameChoices says whether two Tenants agree in all that people choose. Protection is left out, because the rename itself takes
// it off the old Tenant.
func sameChoices(a, b *v1alpha1.Tenant) bool {
	if tenancy.SelfMade(a.Name) {
		// The rest follows the Subtenant.
		return slices.Equal(a.Spec.DeniedRoles, b.Spec.DeniedRoles) && tenancy.Paused(a.Annotations) == tenancy.Paused(b.Annotations)
	}
	spec := a.Spec
	spec.Protected = b.Spec.Protected
	// An empty list of roles admits none, and an absent one all, which Semantic does not tell apart.
	sameSpec := equality.Semantic.DeepEqual(spec, b.Spec) && (spec.Roles == nil) == (b.Spec.Roles == nil)
	return sameSpec && maps.Equal(a.Labels, b.Labels) && maps.Equal(chosenAnnotations(a), chosenAnnotations(b))
}

func chosenAnnotations(t *v1alpha1.Tenant) map[string]string {
	chosen := maps.Clone(t.Annotations)
	for _, key := range []string{corev1.LastAppliedConfigAnnotation, v1alpha1.AnnotationReuseValues, v1alpha1.AnnotationMembers} {
		delete(chosen, key)
	}
	return chosen
}

// handOver marks a namespace as the new Tenant's. It has no owner until the rename has ended, and keeps the annotation that
// says who made it, so that its deletion policy stays.
func handOver(ns *metav1.ObjectMeta, next *v1alpha1.Tenant) {
	metav1.SetMetaDataLabel(ns, v1alpha1.LabelTenant, next.Name)
	metav1.SetMetaDataAnnotation(ns, v1alpha1.AnnotationTenantUID, string(next.UID))
	ns.OwnerReferences = slices.DeleteFunc(ns.OwnerReferences, func(o metav1.OwnerReference) bool { return o.APIVersion == v1alpha1.GroupVersion.String() })
}
