package object

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// Metadata is a set of labels and annotations. Once built, it is never changed.
type Metadata struct {
	Labels      map[string]string
	Annotations map[string]string
}

// Equal compares labels and annotations.
func (m Metadata) Equal(other Metadata) bool {
	return maps.Equal(m.Labels, other.Labels) && maps.Equal(m.Annotations, other.Annotations)
}

// Clone returns maps that may be changed, and that are never nil.
func (m Metadata) Clone() Metadata {
	out := Metadata{map[string]string{}, map[string]string{}}
	out.Add(m)
	return out
}

// Add sets all of the other's keys.
func (m Metadata) Add(other Metadata) {
	maps.Copy(m.Labels, other.Labels)
	maps.Copy(m.Annotations, other.Annotations)
}

// RecordKeys lists the present keys in two annotations, so that we can later tell our keys from those that others have added.
func (m Metadata) RecordKeys() {
	labels, annotations := slices.Collect(maps.Keys(m.Labels)), slices.Collect(maps.Keys(m.Annotations))
	SetList(m.Annotations, v1alpha1.AnnotationSetLabels, labels)
	SetList(m.Annotations, v1alpha1.AnnotationSetAnnotations, annotations)
}

// RemoveRecorded removes the keys that RecordKeys noted, and the notes.
func (m Metadata) RemoveRecorded() {
	for _, key := range ListIn(m.Annotations, v1alpha1.AnnotationSetLabels) {
		delete(m.Labels, key)
	}
	for _, key := range ListIn(m.Annotations, v1alpha1.AnnotationSetAnnotations) {
		delete(m.Annotations, key)
	}
	delete(m.Annotations, v1alpha1.AnnotationSetLabels)
	delete(m.Annotations, v1alpha1.AnnotationSetAnnotations)
}

// SetList writes a list into an annotation, unless it is empty.
func SetList(annotations map[string]string, key string, items []string) {
	if len(items) > 0 {
		annotations[key] = strings.Join(slices.Sorted(slices.Values(items)), ",")
	}
}

// ListIn reads a list that Allotment wrote into an annotation.
func ListIn(annotations map[string]string, key string) []string {
	if annotations[key] == "" {
		return nil
	}
	return strings.Split(annotations[key], ",")
}

// Within says whether whole has every key of part, with the same value.
func Within(part, whole map[string]string) bool {
	for key, value := range part {
		if have, ok := whole[key]; !ok || have != value {
			return false
		}
	}
	return true
}

// IsOurs says whether a key is under allotment.dev or one of its subdomains.
func IsOurs(key string) bool {
	return strings.HasPrefix(key, v1alpha1.Prefix) || strings.Contains(key, "."+v1alpha1.Prefix)
}

// WithoutLastApplied drops kubectl's copy of the whole object, which would only take memory.
func WithoutLastApplied(annotations map[string]string) map[string]string {
	if _, ok := annotations[corev1.LastAppliedConfigAnnotation]; ok {
		annotations = maps.Clone(annotations)
		delete(annotations, corev1.LastAppliedConfigAnnotation)
	}
	return annotations
}

// MetadataOf returns an object's labels and annotations. It shares their maps.
func MetadataOf(obj metav1.Object) Metadata { return Metadata{obj.GetLabels(), obj.GetAnnotations()} }

// Size is about how many bytes the labels and annotations take in memory.
func (m Metadata) Size() (size int) {
	for _, entries := range []map[string]string{m.Labels, m.Annotations} {
		for key, value := range entries {
			size += kinds.EntryOverhead + len(key) + len(value)
		}
	}
	return size
}

// Changes returns the keys in which two maps differ. Each has its wanted value, or "" if it is to be removed.
func Changes(have, want map[string]string) map[string]string {
	changes := map[string]string{}
	for _, entries := range []map[string]string{have, want} {
		for key := range entries {
			before, had := have[key]
			if after, has := want[key]; had != has || before != after {
				changes[key] = after
			}
		}
	}
	return changes
}

// WithoutOurs returns a copy of labels or annotations, less Allotment's own keys.
func WithoutOurs(from map[string]string) map[string]string {
	out := maps.Clone(from)
	maps.DeleteFunc(out, func(key, _ string) bool { return IsOurs(key) })
	return out
}
