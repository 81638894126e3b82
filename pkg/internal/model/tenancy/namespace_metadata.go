package tenancy

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// NamespaceMetadata merges spec.namespaceMetadata from the root down to the tenant, and adds the labels that
// place the namespace in the tree.
func (c Chain) NamespaceMetadata() (object.Metadata, condition.Condition) {
	merged := object.Metadata{}.Clone()
	for _, t := range slices.Backward(c) {
		own := object.Metadata{Labels: t.Spec.NamespaceMetadata.Labels, Annotations: t.Spec.NamespaceMetadata.Annotations}
		if fault := metadataFault(own); fault != "" {
			return object.Metadata{}, condition.New(v1alpha1.ReasonNamespaceInvalid,
				"spec.namespaceMetadata of Tenant %q cannot be used", t.Name).
				WithRemedy("correct it: %s", text.OneLine(fault, 300))
		}
		merged.Add(own)
	}
	merged.RecordKeys()
	maps.Copy(merged.Labels, c.treeLabels())
	return merged, condition.Condition{}
}

// metadataFault says why the labels and annotations cannot be put on a namespace, or returns "". Of several faults it
// always picks the same one, so that the status is stable.
func metadataFault(m object.Metadata) string {
	var faults []string
	for _, err := range slices.Concat(
		metavalidation.ValidateLabels(m.Labels, field.NewPath("labels")),
		apivalidation.ValidateAnnotations(m.Annotations, field.NewPath("annotations")),
	) {
		faults = append(faults, err.Error())
	}
	for _, keys := range []map[string]string{m.Labels, m.Annotations} {
		for key := range keys {
			if object.IsOurs(key) || key == corev1.LabelMetadataName || key == corev1.LastAppliedConfigAnnotation {
				faults = append(faults, fmt.Sprintf("the key %q is reserved", key))
			}
		}
	}
	if len(faults) == 0 {
		return ""
	}
	return slices.Min(faults)
}
