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
