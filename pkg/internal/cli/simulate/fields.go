package simulate

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Field is one value that a write adds, changes or removes.
type Field struct {
	Path string `json:"path"`
	// Old is nil for a field that is added, and New for one that is removed.
	Old *string `json:"old,omitempty"`
	New *string `json:"new,omitempty"`
	// Hidden says that Old and New are placeholders for the values.
	Hidden bool `json:"hidden,omitempty"`
}

const hiddenValue = "(hidden)"

// values are the leaves of an object, by path.
type values map[string]value

type value struct {
	text   string
	hidden bool
}

// add records a JSON value. A list of plain values, such as spec.roles, counts as one.
func (v values) add(path string, of any, hidden bool) {
	switch typed := of.(type) {
	case nil:
		return
	case string:
		v[path] = value{typed, hidden}
		return
	case map[string]any:
		for key, child := range typed {
			v.add(fieldPath(path, key), child, hidden)
		}
		// An empty map can mean something, as in memberSelector: {}, but not at the top of an object.
		if len(typed) > 0 || !strings.Contains(path, ".") {
			return
		}
	case []any:
		if len(typed) > 0 && isMap(typed[0]) {
			for i, item := range typed {
				v.add(fmt.Sprintf("%s[%d]", path, i), item, hidden)
			}
			return
		}
	}
	// The value was decoded from JSON, so it can be encoded.
	encoded, _ := json.Marshal(of)
	v[path] = value{string(encoded), hidden}
}

func isMap(of any) bool { _, is := of.(map[string]any); return is }

func fieldPath(path, key string) string {
	if strings.ContainsAny(key, "./[]") {
		return path + "[" + key + "]"
	}
	return strings.TrimPrefix(path+"."+key, ".")
}

func (v values) addMetadata(meta object.Metadata, hidden func(key string) bool) {
	for path, entries := range map[string]map[string]string{"metadata.labels": meta.Labels, "metadata.annotations": meta.Annotations} {
		for key, text := range entries {
			if key != corev1.LastAppliedConfigAnnotation && key != corev1.LabelMetadataName {
				v[fieldPath(path, key)] = value{text, hidden(key)}
			}
		}
	}
}

// valuesOf returns what a manifest can set on an object, which may be nil.
//
// Of a Secret it shows only the type and our own marks. Other tools keep the content, or a digest of it, in labels
// and annotations of their own, and no list of those would be complete.
func valuesOf(u *unstructured.Unstructured, roleLabel string) values {
	v := values{}
	if u == nil {
		return v
	}
	secret := u.GroupVersionKind() == corev1.SchemeGroupVersion.WithKind("Secret")
	v.addMetadata(object.MetadataOf(u), func(key string) bool { return secret && key != roleLabel && !object.IsOurs(key) })
	for name, field := range u.Object {
		switch name {
		case "apiVersion", "kind", "status":
		case "metadata":
			for _, list := range []string{"finalizers", "ownerReferences"} {
				items, _, _ := unstructured.NestedFieldNoCopy(u.Object, name, list)
				v.add(fieldPath(name, list), items, false)
			}
		default:
			v.add(name, field, secret && name != "type" && name != "immutable")
		}
	}
	return v
}

// ChangedFields returns the fields in which two versions of an object differ. before is nil for a new object.
func ChangedFields(before, after *unstructured.Unstructured, roleLabel string) []Field {
	return compare(valuesOf(before, roleLabel), valuesOf(after, roleLabel))
}

// compare returns the fields that differ, sorted by path.
func compare(before, after values) (fields []Field) {
	for _, path := range sets.List(sets.KeySet(before).Union(sets.KeySet(after))) {
		old, had := before[path]
		next, has := after[path]
		if had == has && old == next {
			continue
		}
		field := Field{Path: path}
		if had {
			field.Old = &old.text
		}
		if has {
			field.New = &next.text
		}
		if old.hidden || next.hidden {
			field = field.Hide()
		}
		fields = append(fields, field)
	}
	return fields
}

// Hide returns the field with placeholders for its values.
func (f Field) Hide() Field {
	f.Hidden = true
	if f.Old != nil {
		f.Old = new(hiddenValue)
	}
	if f.New != nil {
		f.New = new(hiddenValue)
	}
	return f
}

// String gives the field on one line, as in "spec.hard.pods: 10 -> 2".
func (f Field) String() string {
	from := 0
	if f.Old != nil && f.New != nil {
		from = firstDifference([]rune(*f.Old), []rune(*f.New))
	}
	return fmt.Sprintf("%s: %s -> %s", f.Path, excerpt(f.Old, from), excerpt(f.New, from))
}

func firstDifference(a, b []rune) (at int) {
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	return at
}

// excerpt shortens a long value, such as a file in a ConfigMap, to the part around one place.
func excerpt(of *string, around int) string {
	const longest, context = 160, 40
	if of == nil {
		return "(none)"
	}
	runes, shown := []rune(*of), *of
	if len(runes) > longest {
		start := max(around-context, 0)
		end := min(start+longest, len(runes))
		shown = string(runes[start:end])
		if start > 0 {
			shown = "..." + shown
		}
		if end < len(runes) {
			shown += "..."
		}
	}
	// Without quotes, a line break or a space at the end could be the only difference and not be seen.
	if shown == "" || shown != strings.TrimSpace(shown) || strings.ContainsFunc(shown, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(shown)
	}
	return shown
}
