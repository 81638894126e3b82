package plan

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
)

// FieldManager is the name under which Allotment writes.
const FieldManager = "allotment"

// The words in a copy's copy-policy annotation.
const (
	policyRequired = "required"
	policyRetain   = "retain"
)

// copyMarks are the annotations that Allotment alone puts on a copy.
var copyMarks = []string{
	v1alpha1.AnnotationSource, v1alpha1.AnnotationID, v1alpha1.AnnotationSourceNamespaceUID, v1alpha1.AnnotationSourceTenant,
	v1alpha1.AnnotationCopyPolicy, v1alpha1.AnnotationPulledBy, v1alpha1.AnnotationRetainedFrom, v1alpha1.AnnotationHub,
	v1alpha1.AnnotationSetLabels, v1alpha1.AnnotationSetAnnotations, v1alpha1.AnnotationSetPullSecrets, v1alpha1.AnnotationFilledIn,
}

// Object is what stands in a slot, with a digest in place of its content.
// There is one for every copy, so it is kept small.
type Object struct {
	UID     types.UID
	Version string
	// Metadata lacks the id annotation if that is right, so that copies of one source can share it.
	*Metadata
	// Rest is nil for an object that has none.
	Rest *Rest
	Sum  kinds.Sum
	// HasOwnID says that the id annotation names this very object.
	HasOwnID    bool
	Terminating bool
	// OtherManagers says that managedFields has entries that are not ours.
	OtherManagers bool
}

// Rest is what others have put on an object, beside labels and annotations.
type Rest struct {
	kinds.Shared
	Owners     []metav1.OwnerReference
	Finalizers []string
}

// ReadObject digests an object made by kind.New.
func ReadObject(kind kinds.Kind, obj kinds.Object) *Object {
	content, shared := kind.Read(obj)
	o := ReadMetadata(obj)
	o.Sum = kind.ID.Sum(content)
	if len(shared.PullSecrets)+len(shared.Fields)+len(shared.Filled) > 0 {
		rest := o.rest()
		rest.Shared = shared
		o.Rest = &rest
	}
	return o
}

// ReadMetadata is ReadObject for an object whose content was not fetched.
func ReadMetadata(obj metav1.Object) *Object {
	o := &Object{
		UID: obj.GetUID(), Version: obj.GetResourceVersion(),
		Metadata:    &Metadata{obj.GetLabels(), obj.GetAnnotations()},
		Terminating: obj.GetDeletionTimestamp() != nil,
		OtherManagers: slices.ContainsFunc(obj.GetManagedFields(), func(e metav1.ManagedFieldsEntry) bool {
			return e.Manager != FieldManager
		}),
	}
	if o.Annotations[v1alpha1.AnnotationID] == obj.GetNamespace()+"/"+obj.GetName() {
		o.HasOwnID, o.Annotations = true, maps.Clone(o.Annotations)
		delete(o.Annotations, v1alpha1.AnnotationID)
	}
	if owners, finalizers := obj.GetOwnerReferences(), obj.GetFinalizers(); len(owners)+len(finalizers) > 0 {
		o.Rest = &Rest{Owners: owners, Finalizers: finalizers}
	}
	return o
}

func (o *Object) rest() Rest {
	if o == nil || o.Rest == nil {
		return Rest{}
	}
	return *o.Rest
}

// IsCopy says whether the hub of this name wrote the object; "" is the cluster's own Allotment.
// A copy that has lost its id still counts if its other marks are there; a clone keeps the wrong id.
func (o *Object) IsCopy(hub string) bool {
	if o == nil || o.Annotations[v1alpha1.AnnotationHub] != hub {
		return false
	}
	if o.HasOwnID {
		return true
	}
	_, hasID := o.Annotations[v1alpha1.AnnotationID]
	return !hasID && o.Labels[v1alpha1.LabelCopy] == "true" && o.Annotations[v1alpha1.AnnotationSourceNamespaceUID] != "" &&
		o.Annotations[v1alpha1.AnnotationSource] != ""
}

// Source returns the source that a copy of this kind names.
func (o *Object) Source(kind kinds.ID) Ref {
	namespace, name, _ := strings.Cut(o.Annotations[v1alpha1.AnnotationSource], "/")
	return Ref{kind, namespace, name}
}

func (o *Object) hasPolicy(word string) bool {
	return slices.Contains(ListIn(o.Annotations, v1alpha1.AnnotationCopyPolicy), word)
}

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
