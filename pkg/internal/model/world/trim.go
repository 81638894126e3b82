package world

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// MaxForeignBytes is how many bytes are kept of what others have put on a copy. It has room for a
// few labels and annotations, so that a usual copy can be updated without being read first.
const MaxForeignBytes = 1 << 10

// Trimmed returns the object as a cache should keep it. Anyone who may edit a copy can attach
// megabytes to it, so past a small size only what Allotment itself has written is kept.
func (o *Object) Trimmed(roleLabel string) *Object {
	if o.Size() <= MaxForeignBytes {
		return o
	}
	ours := object.Metadata{
		Labels:      pick(o.Labels, object.ListIn(o.Annotations, v1alpha1.AnnotationSetLabels), roleLabel, v1alpha1.LabelCopy, v1alpha1.LabelAccess),
		Annotations: pick(o.Annotations, object.ListIn(o.Annotations, v1alpha1.AnnotationSetAnnotations), CopyMarks...),
	}
	trimmed := *o
	trimmed.Metadata, trimmed.Attachments, trimmed.Partial = &ours, nil, true
	for _, name := range object.ListIn(o.Annotations, v1alpha1.AnnotationSetPullSecrets) {
		if slices.Contains(o.Attached().PullSecrets, name) {
			rest := trimmed.Attached()
			rest.PullSecrets = append(rest.PullSecrets, name)
			trimmed.Attachments = &rest
		}
	}
	if o.Size()-trimmed.Size() <= MaxForeignBytes {
		return o
	}
	return &trimmed
}

func pick(from map[string]string, recorded []string, marks ...string) map[string]string {
	picked := map[string]string{}
	for _, key := range slices.Concat(recorded, marks) {
		if value, ok := from[key]; ok {
			picked[key] = value
		}
	}
	return picked
}

// Size is about how many bytes the object's metadata and rest take in memory.
func (o *Object) Size() int {
	rest := o.Attached()
	size := o.Metadata.Size() + rest.Size()
	for _, owner := range rest.Owners {
		size += kinds.EntryOverhead + owner.Size()
	}
	for _, finalizer := range rest.Finalizers {
		size += kinds.EntryOverhead + len(finalizer)
	}
	for _, entry := range rest.Managers {
		size += kinds.EntryOverhead + entry.Size()
	}
	return size
}
