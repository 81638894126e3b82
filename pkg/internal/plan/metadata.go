package plan

import (
	"maps"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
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

func (m Metadata) clone() Metadata {
	out := Metadata{map[string]string{}, map[string]string{}}
	out.add(m)
	return out
}

func (m Metadata) add(other Metadata) {
	maps.Copy(m.Labels, other.Labels)
	maps.Copy(m.Annotations, other.Annotations)
}

// record notes the present keys, so that they can be told from other people's later.
func (m Metadata) record() {
	labels, annotations := slices.Collect(maps.Keys(m.Labels)), slices.Collect(maps.Keys(m.Annotations))
	setList(m.Annotations, v1alpha1.AnnotationSetLabels, labels)
	setList(m.Annotations, v1alpha1.AnnotationSetAnnotations, annotations)
}

// forget removes the keys that record noted, and the notes.
func (m Metadata) forget() {
	for _, key := range ListIn(m.Annotations, v1alpha1.AnnotationSetLabels) {
		delete(m.Labels, key)
	}
	for _, key := range ListIn(m.Annotations, v1alpha1.AnnotationSetAnnotations) {
		delete(m.Annotations, key)
	}
	delete(m.Annotations, v1alpha1.AnnotationSetLabels)
	delete(m.Annotations, v1alpha1.AnnotationSetAnnotations)
}

func setList(annotations map[string]string, key string, items []string) {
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

func within(part, whole map[string]string) bool {
	for key, value := range part {
		if have, ok := whole[key]; !ok || have != value {
			return false
		}
	}
	return true
}
