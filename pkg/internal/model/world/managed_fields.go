package world

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// A copy's stamp must show every change of its content, even an edit by hand while no controller ran. We must not store
// a digest of the content, so we cannot compare with that. But the API server notes in managedFields who last changed
// each key, and when, and this file reads that.

// contentFields is the part of a managedFields entry that is about the keys of a Secret or ConfigMap.
type contentFields struct {
	Data   map[string]struct{} `json:"f:data,omitempty"`
	Binary map[string]struct{} `json:"f:binaryData,omitempty"`
	// Strings has the keys that a server-side apply has set through stringData.
	Strings map[string]struct{} `json:"f:stringData,omitempty"`
}

func keysOwnedBy(entry metav1.ManagedFieldsEntry) sets.Set[string] {
	var fields contentFields
	if entry.FieldsV1 != nil {
		_ = json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fields) // The server has written it.
	}
	return sets.KeySet(fields.Data).Union(sets.KeySet(fields.Binary)).Union(sets.KeySet(fields.Strings)).Delete(".")
}

// LastWrites returns, for each key of a Secret or ConfigMap, the second in which a writer that owns the key last wrote
// the object. The key has not changed since then. A key is missing if the server has noted no such time.
func LastWrites(obj metav1.Object) map[string]time.Time {
	written := map[string]time.Time{}
	for _, entry := range obj.GetManagedFields() {
		for field := range keysOwnedBy(entry) {
			if key := strings.TrimPrefix(field, "f:"); entry.Time != nil && entry.Time.After(written[key]) {
				written[key] = entry.Time.Time
			}
		}
	}
	return written
}

// readManagedFields moves the stamp of a Secret or ConfigMap up to the last write of its content that we did not stamp.
// A key that somebody has applied with the value that it had belongs to both of us, and was not changed.
func (o *Object) readManagedFields(obj metav1.Object) {
	entries, ours := obj.GetManagedFields(), sets.Set[string]{}
	o.OwnsKeys = len(entries) > 0 && o.HasOwnID
	if o.OwnsKeys && !o.OtherManagers {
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
		stampedByUs := entry.Manager == object.FieldManager && o.HasOwnID
		isLatest := entry.Time != nil && entry.Time.After(written)
		if !stampedByUs && isLatest && !ours.IsSuperset(keysOwnedBy(entry)) {
			written = entry.Time.Time
		}
	}
	o.OwnsKeys = o.OwnsKeys && written.IsZero()
	if !o.OwnsKeys && len(others) > 0 {
		rest := o.Attached()
		rest.Managers = others
		o.Attachments = &rest
	}
	// The release d096084 stored copies without a stamp. Their content has an unknown age, so they stay without one.
	neverStamped := o.HasOwnID && o.ChangedAt == 0
	at := StampOf(written.Add(time.Second)) // The server has rounded the time down.
	if written.IsZero() || at <= o.ChangedAt || neverStamped {
		return
	}
	// A write at the time of creation is a restore from a backup, and the content is then what the marks describe.
	if written.After(obj.GetCreationTimestamp().Time) {
		o.Change = o.ChangeOnUpdate(false)
	} else if o.HasOwnID {
		rest := o.Attached()
		rest.BackedUp = o.ChangedAt
		o.Attachments = &rest
	}
	o.ChangedAt = at
}

// ClaimKeys sets managedFields on an object that is about to be updated, so that we own every key. The server will then
// note the next change by anybody else.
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

// NoticeEditSince compares a copy with the version of it that was seen before, which may be nil. It notices a change that
// managedFields does not show: a key that was removed, or an edit of a copy for which the server keeps no entries. The
// copies that the release 5ab94ce has updated have none.
func (o *Object) NoticeEditSince(before *Object) {
	sameObject := before != nil && before.UID == o.UID
	if sameObject && o.ChangedAt != 0 && o.ChangedAt == before.ChangedAt {
		o.Unstamped = before.Unstamped || !before.Sum.SameData(o.Sum)
	}
}
