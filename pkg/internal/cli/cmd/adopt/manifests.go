package adopt

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/gitops"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func manifestsOf(folders []*tenancy.Tenant, all []adoption) (objects []runtime.Object) {
	for _, folder := range folders {
		objects = append(objects, manifestOf(folder))
	}
	for _, a := range all {
		objects = append(objects, a.manifests()...)
	}
	return objects
}

func manifestOf(t *tenancy.Tenant) *v1alpha1.Tenant {
	return &v1alpha1.Tenant{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: "Tenant"},
		ObjectMeta: metav1.ObjectMeta{Name: t.Name, Labels: t.Labels}, Spec: t.Spec,
	}
}

// manifests returns the Namespace and the Tenant for a file that may end up in Git. They are annotated so that taking
// either out of that file later does not delete the namespace.
func (a adoption) manifests() []runtime.Object {
	// The namespace keeps its other labels and annotations, which applying it could otherwise remove.
	// The entries that came from a Tenant's namespaceMetadata are left out, since the controller sets those.
	meta := a.namespace.Clone()
	meta.RemoveRecorded()
	for _, entries := range []map[string]string{meta.Labels, meta.Annotations} {
		maps.DeleteFunc(entries, func(key, _ string) bool { return key == corev1.LabelMetadataName || object.IsOurs(key) })
	}
	meta.Labels[v1alpha1.LabelTenant] = a.Name
	namespace := &metav1.PartialObjectMetadata{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
		ObjectMeta: metav1.ObjectMeta{Name: a.NamespaceName, Labels: meta.Labels, Annotations: gitops.NeverPruned(meta.Annotations)},
	}
	tenant := manifestOf(a.Tenant)
	adopted := tenancy.Adopted(a.Tenant.Tenant)
	if adopted {
		metav1.SetMetaDataAnnotation(&tenant.ObjectMeta, v1alpha1.AnnotationAdopted, "true")
	}
	// A Tenant that exists is printed with the policy that it has, so it may own its namespace.
	namespaceOutlivesTenant := a.Spec.DeletionPolicy == v1alpha1.DeletionPolicyRetain || (adopted && a.Spec.DeletionPolicy == "")
	if !namespaceOutlivesTenant {
		tenant.Annotations = gitops.NeverPruned(tenant.Annotations)
	}
	return []runtime.Object{namespace, tenant}
}
