package plan

import (
	"bytes"
	"errors"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// splitFields reads an object's managedFields into the fields of the entries that isOwn picks, and those of the rest.
func splitFields(obj metav1.Object, isOwn func(metav1.ManagedFieldsEntry) bool) (own, others *fieldpath.Set, err error) {
	own, others = fieldpath.NewSet(), fieldpath.NewSet()
	for _, entry := range obj.GetManagedFields() {
		fields := fieldpath.NewSet()
		if entry.FieldsV1 != nil {
			err = errors.Join(err, fields.FromJSON(bytes.NewReader(entry.FieldsV1.GetRawBytes())))
		}
		if isOwn(entry) {
			own = own.Union(fields)
		} else {
			others = others.Union(fields)
		}
	}
	return own, others, err
}

// ownFields are the fields of a Secret that one writer has set, and nobody else. They go unless it sets them again.
type ownFields struct{ set *fieldpath.Set }

func fieldsSetOnlyBy(secret metav1.Object, isWriter func(metav1.ManagedFieldsEntry) bool) ownFields {
	own, others, _ := splitFields(secret, isWriter) // The writer cannot read such an entry either, and so removes nothing of it.
	return ownFields{own.Difference(others)}
}

func (f ownFields) hasKey(key string) bool { return f.set.Has(fieldpath.MakePathOrDie("data", key)) }

// hasMark takes "labels" or "annotations" for field.
func (f ownFields) hasMark(field, key string) bool {
	return f.set.Has(fieldpath.MakePathOrDie("metadata", field, key))
}

func (f ownFields) removeFrom(meta object.Metadata) {
	for field, entries := range byField(meta) {
		maps.DeleteFunc(entries, func(key, _ string) bool { return f.hasMark(field, key) })
	}
}

func byField(meta object.Metadata) map[string]map[string]string {
	return map[string]map[string]string{"labels": meta.Labels, "annotations": meta.Annotations}
}
