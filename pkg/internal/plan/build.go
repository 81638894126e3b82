package plan

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
)

// Stamp is the marks of a copy that depend on where its source and the copy stand.
type Stamp struct {
	SourceNamespaceUID types.UID
	SourceTenant       string
	Hub                string
}

func (s Stamp) annotations() [3][2]string {
	return [3][2]string{
		{v1alpha1.AnnotationSourceNamespaceUID, string(s.SourceNamespaceUID)},
		{v1alpha1.AnnotationSourceTenant, s.SourceTenant},
		{v1alpha1.AnnotationHub, s.Hub},
	}
}

// matches says whether writing the template would change nothing.
func (o *Object) matches(t *Template, stamp Stamp) bool {
	if o.Sum != t.Sum || !o.HasOwnID || !within(t.Labels, o.Labels) || !within(t.Annotations, o.Annotations) {
		return false
	}
	for _, mark := range stamp.annotations() {
		if o.Annotations[mark[0]] != mark[1] {
			return false
		}
	}
	for _, key := range [...]string{
		v1alpha1.AnnotationCopyPolicy, v1alpha1.AnnotationPulledBy, v1alpha1.AnnotationSetAnnotations, v1alpha1.AnnotationSetPullSecrets,
	} {
		if o.Annotations[key] != t.Annotations[key] {
			return false
		}
	}
	return !slices.ContainsFunc(t.PullSecrets, func(name string) bool { return !slices.Contains(o.rest().PullSecrets, name) })
}

// Build returns the object that a Create, Update or Replace writes.
func (s Step) Build(kind kinds.Kind) kinds.Object {
	var meta Metadata
	if s.Have != nil {
		meta = *s.Have.Metadata
	}
	rest := s.Have.rest()
	rest.PullSecrets = mergeLists(rest.PullSecrets, ListIn(meta.Annotations, v1alpha1.AnnotationSetPullSecrets), s.Want.PullSecrets)

	meta = meta.clone()
	if s.Have.IsCopy(s.Stamp.Hub) {
		meta.forget()
	} else {
		maps.DeleteFunc(meta.Labels, func(key, _ string) bool { return strippedOnTakeover.MatchString(key) })
		maps.DeleteFunc(meta.Annotations, func(key, _ string) bool { return strippedOnTakeover.MatchString(key) })
	}
	for _, key := range copyMarks {
		delete(meta.Annotations, key)
	}
	meta.add(s.Want.Metadata)
	meta.Annotations[v1alpha1.AnnotationID] = s.Slot.Path()
	for _, mark := range s.Stamp.annotations() {
		if mark[1] != "" {
			meta.Annotations[mark[0]] = mark[1]
		}
	}

	if rest.Filled = s.Want.Content.StillFilled(rest.Filled); len(rest.Filled) > 0 {
		meta.Annotations[v1alpha1.AnnotationFilledIn] = kinds.RecordFilled(rest.Filled)
	}

	obj := kind.Build(s.Want.Content, rest.Shared)
	obj.SetNamespace(s.Slot.Namespace)
	obj.SetName(s.Slot.Name)
	obj.SetLabels(meta.Labels)
	obj.SetAnnotations(meta.Annotations)
	if s.Action == Update {
		obj.SetUID(s.Have.UID)
		obj.SetResourceVersion(s.Have.Version)
		obj.SetOwnerReferences(rest.Owners)
		obj.SetFinalizers(rest.Finalizers)
	}
	return obj
}

// Achieved says whether the object that the server stored is the one that the step wanted.
func (s Step) Achieved(stored *Object) bool { return stored.matches(s.Want, s.Stamp) }

// Released returns a copy's metadata once it has been let go: without marks, but with the way back.
func (r *Rules) Released(o *Object) Metadata {
	meta := o.clone()
	delete(meta.Labels, v1alpha1.LabelCopy)
	delete(meta.Labels, r.RoleLabel)
	for _, key := range copyMarks {
		if key != v1alpha1.AnnotationHub {
			delete(meta.Annotations, key)
		}
	}
	meta.Annotations[v1alpha1.AnnotationRetainedFrom] = o.Annotations[v1alpha1.AnnotationSource]
	return meta
}

// mergeLists drops from have what we added and no longer want, and appends what is missing.
func mergeLists(have, added, want []string) []string {
	merged := slices.DeleteFunc(slices.Clone(have), func(item string) bool {
		return slices.Contains(added, item) && !slices.Contains(want, item)
	})
	for _, item := range want {
		if !slices.Contains(merged, item) {
			merged = append(merged, item)
		}
	}
	return merged
}
