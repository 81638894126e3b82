package copies

import (
	"maps"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Build returns the object that a Create, Update or Replace writes now. Step.Have must not be Partial.
func (s Step) Build(kind kinds.Kind, now time.Time) kinds.Object {
	var meta object.Metadata
	if s.Have != nil {
		meta = *s.Have.Metadata
	}
	rest := s.Have.Attached()
	rest.PullSecrets = mergeLists(rest.PullSecrets, object.ListIn(meta.Annotations, v1alpha1.AnnotationSetPullSecrets), s.Want.PullSecrets)

	meta = meta.Clone()
	if s.Have.IsCopy(s.Want.Origin.HubID) {
		meta.RemoveRecorded()
	} else {
		maps.DeleteFunc(meta.Labels, func(key, _ string) bool { return source.StrippedOnTakeover(key) })
		maps.DeleteFunc(meta.Annotations, func(key, _ string) bool { return source.StrippedOnTakeover(key) })
	}
	for _, key := range world.CopyMarks {
		delete(meta.Annotations, key)
	}
	meta.Add(s.Want.Metadata)
	meta.Annotations[v1alpha1.AnnotationID] = s.Key.Path()
	meta.Annotations[v1alpha1.AnnotationKind] = string(kind.ID)
	if s.Share != nil && s.Share.Source.Protected {
		meta.Annotations[v1alpha1.AnnotationShare] = shareMark(s.Share)
	}
	s.StampsAfter(now).Annotate(meta.Annotations)
	for _, mark := range s.Want.Origin.annotations() {
		if mark[1] != "" {
			meta.Annotations[mark[0]] = mark[1]
		}
	}

	rest.Filled = s.Want.Content.StillFilled(rest.Filled)
	if len(rest.Filled) > 0 {
		meta.Annotations[v1alpha1.AnnotationFilledIn] = kinds.RecordFilled(rest.Filled)
	}

	obj := kind.Build(s.Want.Content, rest.MergedFields)
	obj.SetNamespace(s.Key.Namespace)
	obj.SetName(s.Key.Name)
	obj.SetLabels(meta.Labels)
	obj.SetAnnotations(meta.Annotations)
	if s.Action == decide.Update {
		obj.SetUID(s.Have.UID)
		obj.SetResourceVersion(s.Have.Version)
		obj.SetOwnerReferences(rest.Owners)
		obj.SetFinalizers(rest.Finalizers)
		if kind.ID.HasKeys() && !s.Have.OwnsKeys {
			world.ClaimKeys(obj, kind.ID, s.Want.Content, rest.Managers)
		}
	}
	return obj
}

// Unmark takes our labels and annotations off a copy that is retained. It notes the source, which may take the
// object over if it is shared there again.
func Unmark(rules *settings.Rules, meta object.Metadata) {
	meta.Annotations[v1alpha1.AnnotationRetainedFrom] = meta.Annotations[v1alpha1.AnnotationSource]
	delete(meta.Labels, v1alpha1.LabelCopy)
	delete(meta.Labels, rules.RoleLabel)
	for _, key := range world.CopyMarks {
		if key != v1alpha1.AnnotationHub && key != v1alpha1.AnnotationRetainedFrom {
			delete(meta.Annotations, key)
		}
	}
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
