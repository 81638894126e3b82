package world

import (
	"encoding/json"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// The stamp must follow the content whoever wrote it, also while no controller ran. We may store no digest to notice
// that by. But the API server notes in managedFields who last changed each key, and when, and this file reads that.

// contentFields is the part of a managedFields entry that is about the keys of a Secret or ConfigMap.
type contentFields struct {
	Data   map[string]struct{} `json:"f:data,omitempty"`
	Binary map[string]struct{} `json:"f:binaryData,omitempty"`
}

func keysOwnedBy(entry metav1.ManagedFieldsEntry) sets.Set[string] {
	var fields contentFields
	if entry.FieldsV1 != nil {
		_ = json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fields) // The server has written it.
	}
	return sets.KeySet(fields.Data).Union(sets.KeySet(fields.Binary)).Delete(".")
}

// readWriters moves the stamp of a Secret or ConfigMap up to the last write of its content that we did not stamp.
// A key that somebody has applied with the value that it had belongs to both of us, and was not changed.
func (o *Object) readWriters(obj metav1.Object) {
	entries, ours := obj.GetManagedFields(), sets.Set[string]{}
	if o.OwnsKeys = len(entries) > 0 && o.HasOwnID; o.OwnsKeys && !o.OtherManagers {
		return
	}
	var others []metav1.ManagedFieldsEntry
	for _, entry := range entries {
		if entry.Manager != object.FieldManager {
			others = append(others, entry)
		} else if o.ChangedAt != 0 {
			ours = ours.Union(keysOwnedBy(entry))
		}
	}
	var written time.Time
	for _, entry := range entries {
		if entry.Time != nil && entry.Time.After(written) && !ours.IsSuperset(keysOwnedBy(entry)) && (entry.Manager != object.FieldManager || !o.HasOwnID) {
			written = entry.Time.Time
		}
	}
	if o.OwnsKeys = o.OwnsKeys && written.IsZero(); !o.OwnsKeys && len(others) > 0 {
		rest := o.Attached()
		rest.Managers = others
		o.Rest = &rest
	}
	// The server has rounded the time down. A copy from before there were stamps stays without one.
	if at := StampOf(written.Add(time.Second)); !written.IsZero() && at > o.ChangedAt && (o.ChangedAt != 0 || !o.HasOwnID) {
		// A restore writes all of a copy as it creates it, with the content that the marks describe.
		if o.ChangedAt = at; written.After(obj.GetCreationTimestamp().Time) {
			o.Change = o.ChangeOnUpdate(false)
		}
	}
}

// ClaimKeys has an update make us the owner of every key, so that the server notes the next change by anybody else.
func ClaimKeys(obj kinds.Object, kind kinds.ID, content kinds.Content, others []metav1.ManagedFieldsEntry) {
	fields := contentFields{Data: map[string]struct{}{}, Binary: map[string]struct{}{}}
	for _, key := range content.Keys() {
		if _, isBinary := content.Binary[key]; isBinary && kind == kinds.ConfigMaps {
			fields.Binary["f:"+key] = struct{}{}
		} else {
			fields.Data["f:"+key] = struct{}{}
		}
	}
	raw, _ := json.Marshal(fields) // Maps of strings always encode.
	obj.SetManagedFields(append(slices.Clone(others), metav1.ManagedFieldsEntry{
		Manager: object.FieldManager, Operation: metav1.ManagedFieldsOperationUpdate, APIVersion: "v1", FieldsType: "FieldsV1", FieldsV1: metav1.NewFieldsV1(string(raw)),
	}))
}

// Follows compares a copy with the version of it that was seen before, which may be nil. It notices a change that
// managedFields does not show: a key that was removed, or an edit of a copy for which the server keeps no entries.
func (o *Object) Follows(before *Object) {
	if before != nil && before.UID == o.UID && before.ChangedAt == o.ChangedAt && o.ChangedAt != 0 {
		o.Unstamped = before.Unstamped || !before.Sum.SameData(o.Sum)
	}
}
