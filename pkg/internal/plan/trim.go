package plan

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/object"
)

// maxForeign is how many bytes are kept of what others have put on a copy. It has room for a
// few labels and annotations, so that a usual copy can be updated without being read first.
const maxForeign = 1 << 10

// Trimmed returns the object as a cache should keep it. Anyone who may edit a copy can attach
// megabytes to it, so past a small size only what Allotment itself has written is kept.
func (o *Object) Trimmed(roleLabel string) *Object {
	if o.Size() <= maxForeign {
		return o
	}
	ours := object.Metadata{
		Labels:      pick(o.Labels, object.ListIn(o.Annotations, v1alpha1.AnnotationSetLabels), roleLabel, v1alpha1.LabelCopy, v1alpha1.LabelAccess),
		Annotations: pick(o.Annotations, object.ListIn(o.Annotations, v1alpha1.AnnotationSetAnnotations), copyMarks...),
	}
	trimmed := *o
	trimmed.Metadata, trimmed.Rest, trimmed.Partial = &ours, nil, true
	for _, name := range object.ListIn(o.Annotations, v1alpha1.AnnotationSetPullSecrets) {
		if slices.Contains(o.rest().PullSecrets, name) {
			rest := trimmed.rest()
			rest.PullSecrets = append(rest.PullSecrets, name)
			trimmed.Rest = &rest
		}
	}
	if o.Size()-trimmed.Size() <= maxForeign {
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
	rest := o.rest()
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

// Expects says whether a trimmed object is a copy that should exist, of about the size that it
// should have. The memory for such copies is the platform team's decision, and not a tenant's.
func (w *World) Expects(c *Cluster, key object.Key, o *Object) bool {
	if !o.IsCopy(c.HubID) {
		return false
	}
	want := w.wanted(w.Target(c, key.Namespace), key.Local())
	return want != nil && o.Size() <= want.Metadata.Size()+(kinds.Shared{PullSecrets: want.PullSecrets}).Size()+2*maxForeign
}

func (w *World) wanted(t Target, name object.Name) *Desired {
	if isAccess(name) {
		return grantFor(t, name.Name)
	}
	step := Step{Key: name.In(t.Name)}
	w.elect(t, &step)
	return step.Want
}
