package world

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// CopyMarks are the annotations that Allotment alone puts on a copy.
var CopyMarks = []string{
	v1alpha1.AnnotationSource, v1alpha1.AnnotationID, v1alpha1.AnnotationKind, v1alpha1.AnnotationSourceNamespaceUID, v1alpha1.AnnotationSourceTenant,
	v1alpha1.AnnotationCopyPolicy, v1alpha1.AnnotationShare, v1alpha1.AnnotationPulledBy, v1alpha1.AnnotationRetainedFrom, v1alpha1.AnnotationHub,
	v1alpha1.AnnotationSetLabels, v1alpha1.AnnotationSetAnnotations, v1alpha1.AnnotationSetPullSecrets, v1alpha1.AnnotationFilledIn,
	v1alpha1.AnnotationChangedAt, v1alpha1.AnnotationKeysChangedAt, v1alpha1.AnnotationChange, v1alpha1.AnnotationSetByServer,
}

// Object is a copy, or another object that has a copy's name. Only a digest of its content is kept. There is one
// for every copy, so it is kept small.
type Object struct {
	UID     types.UID
	Version string
	// Metadata lacks the id annotation and the stamp if the id is right, so that copies of one source can share it.
	*object.Metadata
	// Attachments is nil unless others have attached something, which keeps the usual copy small.
	Attachments *Attachments
	// Stamps say when the content last changed. For an object that is not a copy, they come from managedFields.
	Stamps
	Keys kinds.KeySums
	Sum  kinds.Sum
	// Unstamped says that somebody has changed the content, and that the stamp does not show it yet.
	Unstamped bool
	// OwnsKeys says that managedFields lists us as the owner of every key, so that it will show a change by anybody else.
	OwnsKeys bool
	// HasOwnID says that the id annotation names this very object.
	HasOwnID    bool
	Terminating bool
	// Remains is set on an object that is Terminating.
	Remains kinds.Remains
	// OtherManagers says that managedFields has entries that are not ours.
	OtherManagers bool
	// Derived says that an operator has made the object from a copy of another kind, such as a Secret from a
	// SealedSecret, and has passed that copy's marks on. Such an object is foreign.
	Derived bool
	// MaybeDerived says that the object lacks the kind annotation, and that only others have written it.
	//
	// The copies that the release d096084 has stored lack that annotation until their next write, and so does whatever an
	// operator has derived from them. The planner needs this field to avoid deleting such a derived object.
	MaybeDerived bool
	// Partial says that the cache has dropped what others have attached to the object, because it was too large. The
	// object must be read again before it is updated.
	Partial bool
}

// Attachments is what others have put on an object, beside labels and annotations.
type Attachments struct {
	kinds.MergedFields
	Owners     []metav1.OwnerReference
	Finalizers []string
	// Managers are the others' entries in managedFields. They are kept only if the next update must write that field.
	Managers []metav1.ManagedFieldsEntry
	// BackedUp is the stamp with which a copy has come back from a backup. Its own stamp is then that of the restore.
	BackedUp Stamp
}

// ReadObject digests an object made by kind.New.
func ReadObject(kind kinds.Kind, obj kinds.Object) *Object {
	content, shared := kind.Read(obj)
	o := ReadMetadata(kind, obj)
	o.Sum = kind.ID.Sum(content)
	o.Keys = content.KeySums()
	if o.Terminating {
		o.Remains = kind.RemainsOf(obj)
	}
	if len(shared.PullSecrets)+len(shared.Fields)+len(shared.Filled) > 0 {
		rest := o.Attached()
		rest.MergedFields = shared
		o.Attachments = &rest
	}
	return o
}

// ReadMetadata is ReadObject for an object whose content was not fetched.
func ReadMetadata(kind kinds.Kind, obj metav1.Object) *Object {
	o := &Object{
		UID: obj.GetUID(), Version: obj.GetResourceVersion(), Metadata: new(object.MetadataOf(obj)),
		Terminating: obj.GetDeletionTimestamp() != nil,
	}
	writtenByUs := false
	for _, entry := range obj.GetManagedFields() {
		ours := entry.Manager == object.FieldManager
		writtenByUs = writtenByUs || ours
		o.OtherManagers = o.OtherManagers || !ours
	}
	o.Stamps = readStamps(o.Annotations)
	if o.Annotations[v1alpha1.AnnotationID] == obj.GetNamespace()+"/"+obj.GetName() {
		o.HasOwnID = true
		o.Annotations = maps.Clone(o.Annotations)
		delete(o.Annotations, v1alpha1.AnnotationID)
		removeStamps(o.Annotations)
	}
	if owners, finalizers := obj.GetOwnerReferences(), obj.GetFinalizers(); len(owners)+len(finalizers) > 0 {
		o.Attachments = &Attachments{Owners: owners, Finalizers: finalizers}
	}
	if kind.ID.HasKeys() {
		o.readManagedFields(obj)
	}
	if named, ok := o.Annotations[v1alpha1.AnnotationKind]; ok {
		o.Derived = named != string(kind.ID)
	} else {
		// The release d096084 stored copies without the kind annotation, so here we have to guess. An operator usually
		// gives a derived object the name of the original, and makes the original its owner.
		o.Derived = slices.ContainsFunc(o.Attached().Owners, func(owner metav1.OwnerReference) bool {
			return owner.Name == obj.GetName() && owner.Kind != kind.GVK.Kind
		})
		o.MaybeDerived = o.OtherManagers && !writtenByUs
	}
	return o
}

// Attached returns what others have put on the object. It is empty if there is nothing, or if o is nil.
func (o *Object) Attached() Attachments {
	if o == nil || o.Attachments == nil {
		return Attachments{}
	}
	return *o.Attachments
}

// IsCopy says whether the object is a copy that the hub with this ID wrote. The ID is "" for a copy in the hub itself.
// A copy that has lost its id annotation still counts if its other marks are there. A user's clone of a copy does not,
// because its id names the original.
func (o *Object) IsCopy(hub string) bool {
	if o == nil || o.Derived || o.Annotations[v1alpha1.AnnotationHub] != hub {
		return false
	}
	if o.HasOwnID {
		return true
	}
	_, hasID := o.Annotations[v1alpha1.AnnotationID]
	return !hasID && o.hasOtherCopyMarks()
}

func (o *Object) hasOtherCopyMarks() bool {
	return o.Labels[v1alpha1.LabelCopy] == "true" && o.Annotations[v1alpha1.AnnotationSourceNamespaceUID] != "" &&
		o.Annotations[v1alpha1.AnnotationSource] != ""
}

// Source returns the source that a copy of this kind names.
func (o *Object) Source(kind kinds.ID) object.Key {
	namespace, name, _ := strings.Cut(o.Annotations[v1alpha1.AnnotationSource], "/")
	return object.Key{Kind: kind, Namespace: namespace, Name: name}
}

// RetainedFrom returns the source that the object was a copy of, if the hub with this ID has released it under the
// deletion policy Retain.
func (o *Object) RetainedFrom(kind kinds.ID, hub string) (src object.Key, retained bool) {
	namespace, name, _ := strings.Cut(o.Annotations[v1alpha1.AnnotationRetainedFrom], "/")
	return object.Key{Kind: kind, Namespace: namespace, Name: name}, name != "" && o.Annotations[v1alpha1.AnnotationHub] == hub
}

// HasPolicy says whether the annotation copy-policy lists a word, such as object.PolicyRetain.
func (o *Object) HasPolicy(word string) bool {
	return slices.Contains(object.ListIn(o.Annotations, v1alpha1.AnnotationCopyPolicy), word)
}

// MayHaveKeysBeyond says whether the object may have a key that the content lacks.
func (o *Object) MayHaveKeysBeyond(content kinds.Content) bool {
	return !o.Keys.Known() || !sets.New(content.Keys()...).IsSuperset(o.Keys.Names())
}

// KeyNames returns the object's keys. It is empty if they are not known.
func (o *Object) KeyNames() sets.Set[string] { return o.Keys.Names() }

// HasKeys says whether the object is known to have all of some keys.
func (o *Object) HasKeys(keys ...string) bool { return o.Keys.Names().HasAll(keys...) }

// Meta returns the metadata that is known of the object, to be the base of a patch.
func (o *Object) Meta(key object.Key) metav1.ObjectMeta {
	known := o.Clone()
	if o.HasOwnID {
		known.Annotations[v1alpha1.AnnotationID] = key.Path()
		o.Annotate(known.Annotations)
	}
	return metav1.ObjectMeta{
		Namespace: key.Namespace, Name: key.Name, UID: o.UID, ResourceVersion: o.Version, Labels: known.Labels, Annotations: known.Annotations,
	}
}
