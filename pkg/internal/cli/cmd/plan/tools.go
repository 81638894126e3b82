package plan

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
)

// tool is a program that applies manifests.
type tool struct {
	name string
	// managers are its names in managedFields.
	managers []string
	// tracking is a label or annotation that only this tool puts on what it applies.
	tracking string
	// marks are the other labels and annotations that it adds to the manifests.
	marks []string
	// isToldToKeep says whether an object has asked this tool not to prune it.
	isToldToKeep func(object.Metadata) bool
}

var helm = &tool{
	name: "Helm", managers: []string{"helm", "helm-controller"}, tracking: "meta.helm.sh/release-name",
	marks:        []string{"meta.helm.sh/release-namespace", "app.kubernetes.io/managed-by", "helm.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/namespace"},
	isToldToKeep: func(m object.Metadata) bool { return m.Annotations["helm.sh/resource-policy"] == "keep" },
}

var kubectl = &tool{name: "kubectl", tracking: corev1.LastAppliedConfigAnnotation, marks: []string{"applyset.kubernetes.io/part-of"}}

// tools has kubectl last, because an object that another tool has taken over may still have kubectl's annotation.
var tools = []*tool{{
	name: "Flux", managers: []string{"kustomize-controller"}, tracking: "kustomize.toolkit.fluxcd.io/name",
	marks: []string{"kustomize.toolkit.fluxcd.io/namespace"},
	isToldToKeep: func(m object.Metadata) bool {
		const key = "kustomize.toolkit.fluxcd.io/prune"
		return m.Labels[key] == "disabled" || m.Annotations[key] == "disabled"
	},
}, {
	name: "Argo CD", managers: []string{"argocd-controller"}, tracking: "argocd.argoproj.io/tracking-id",
	marks: []string{"app.kubernetes.io/instance", "argocd.argoproj.io/instance", "argocd.argoproj.io/installation-id"},
	isToldToKeep: func(m object.Metadata) bool {
		return slices.Contains(parse.Names(m.Annotations["argocd.argoproj.io/sync-options"]), "Prune=false")
	},
}, helm, kubectl}

// toolOf returns the tool that has applied an object, or nil if none has.
func toolOf(obj metav1.Object) *tool {
	for _, t := range tools {
		if obj.GetLabels()[t.tracking]+obj.GetAnnotations()[t.tracking] != "" || slices.ContainsFunc(obj.GetManagedFields(), t.wrote) {
			return t
		}
	}
	return nil
}

// wrote says whether an entry of managedFields lists what the tool's manifest had. kubectl also writes for
// `kubectl edit` and similar commands, so of its entries only a server-side apply counts.
func (t *tool) wrote(entry metav1.ManagedFieldsEntry) bool {
	if t == kubectl {
		return entry.Manager == "kubectl" && entry.Operation == metav1.ManagedFieldsOperationApply && entry.Subresource == ""
	}
	return slices.Contains(t.managers, entry.Manager) && entry.Subresource == ""
}

// addMarks gives a manifest the labels and annotations that the tool would add to it again, so that they do not look removed.
func (t *tool) addMarks(manifest, live *unstructured.Unstructured) {
	for _, field := range []string{"labels", "annotations"} {
		for _, key := range append([]string{t.tracking}, t.marks...) {
			value, had, _ := unstructured.NestedString(live.Object, "metadata", field, key)
			if _, has, _ := unstructured.NestedString(manifest.Object, "metadata", field, key); had && !has {
				entries, _, _ := unstructured.NestedNullCoercingStringMap(manifest.Object, "metadata", field)
				entries = object.Metadata{Labels: entries}.Clone().Labels
				entries[key] = value
				_ = unstructured.SetNestedStringMap(manifest.Object, entries, "metadata", field) // The manifest has a name, so metadata is a map.
			}
		}
	}
}

// withoutOwnFields returns the live object less the fields that only this tool has set. A server-side apply, like a
// Helm upgrade, removes such fields unless the manifest has them again.
func (t *tool) withoutOwnFields(live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	own, others, err := splitFields(live, func(entry metav1.ManagedFieldsEntry) bool { return t.wrote(entry) && (isApply(entry) || t == helm) })
	rest := live.DeepCopy()
	removeFields(rest.Object, own, others)
	return rest, err
}

// removeFields takes a list as one value, as the merge patch that follows does.
func removeFields(from map[string]any, own, others *fieldpath.Set) {
	for key, value := range from {
		name := fieldpath.PathElement{FieldName: &key}
		ownBelow, othersBelow := own.WithPrefix(name), others.WithPrefix(name)
		shared := others.Members.Has(name) || !othersBelow.Empty()
		if nested, isMap := value.(map[string]any); isMap && !ownBelow.Empty() {
			removeFields(nested, ownBelow, othersBelow)
			if len(nested) == 0 {
				delete(from, key)
			}
		} else if (own.Members.Has(name) || !ownBelow.Empty()) && !shared {
			delete(from, key)
		}
	}
}
