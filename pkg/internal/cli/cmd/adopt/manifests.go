package adopt

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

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
		ObjectMeta: metav1.ObjectMeta{Name: a.NamespaceName, Labels: meta.Labels, Annotations: neverPruned(meta.Annotations)},
	}
	tenant := &v1alpha1.Tenant{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: "Tenant"},
		ObjectMeta: metav1.ObjectMeta{Name: a.Name, Labels: a.Labels}, Spec: a.Spec,
	}
	adopted := tenancy.Adopted(a.Tenant.Tenant)
	if adopted {
		metav1.SetMetaDataAnnotation(&tenant.ObjectMeta, v1alpha1.AnnotationAdopted, "true")
	}
	// A Tenant that exists is printed with the policy that it has, so it may own its namespace.
	namespaceOutlivesTenant := a.Spec.DeletionPolicy == v1alpha1.DeletionPolicyRetain || (adopted && a.Spec.DeletionPolicy == "")
	if !namespaceOutlivesTenant {
		tenant.Annotations = neverPruned(tenant.Annotations)
	}
	return []runtime.Object{namespace, tenant}
}

const argoSyncOptions = "argocd.argoproj.io/sync-options"

// recreating are the annotations that let Argo CD, Flux or Helm delete an object in order to create it anew.
var recreating = []string{
	"argocd.argoproj.io/hook", "argocd.argoproj.io/hook-delete-policy",
	"helm.sh/hook", "helm.sh/hook-delete-policy", "kustomize.toolkit.fluxcd.io/force",
}

// neverPruned returns the annotations with additions that keep Argo CD, Flux and Helm from deleting the object.
func neverPruned(annotations map[string]string) map[string]string {
	kept := object.Metadata{Annotations: annotations}.Clone().Annotations
	maps.DeleteFunc(kept, func(key, _ string) bool { return slices.Contains(recreating, key) })
	options := []string{"Prune=false", "Delete=false"}
	for _, option := range argument.List(strings.Split(kept[argoSyncOptions], ",")) {
		if name, _, _ := strings.Cut(option, "="); !slices.Contains([]string{"Prune", "Delete", "Replace", "Force"}, name) {
			options = append(options, option)
		}
	}
	kept[argoSyncOptions] = strings.Join(options, ",")
	kept["kustomize.toolkit.fluxcd.io/prune"] = "disabled"
	kept["helm.sh/resource-policy"] = "keep"
	return kept
}
