package kinds

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// FilledField is a field of a custom resource that another controller fills in. We cannot know such fields
// beforehand, so we notice them when they appear, and record them on the copy.
type FilledField struct {
	Path []string
	// Value is nil while the field is not filled in.
	Value any
}

// Custom says whether the kind is a custom resource, so that nothing is known of its fields.
func (id ID) Custom() bool {
	group := id.GroupResource().Group
	return strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io")
}

// takeFilled splits off the fields that record names, which is the value of the annotation filled-in.
func takeFilled(fields map[string]any, record string) (map[string]any, []FilledField) {
	var paths [][]string
	if json.Unmarshal([]byte(record), &paths) != nil {
		return fields, nil
	}
	fields = runtime.DeepCopyJSON(fields)
	var filled []FilledField
	for _, path := range paths {
		if len(path) > 0 {
			value, _, _ := unstructured.NestedFieldNoCopy(fields, path...)
			filled = append(filled, FilledField{path, value})
			unstructured.RemoveNestedField(fields, path...)
		}
	}
	return fields, filled
}

// StillFilled drops the fields that the source now sets itself, and those whose parent field the source no longer has.
func (c Content) StillFilled(filled []FilledField) []FilledField {
	return slices.DeleteFunc(slices.Clone(filled), func(f FilledField) bool {
		last := len(f.Path) - 1
		value, _, _ := unstructured.NestedFieldNoCopy(c.Fields, f.Path[:last]...)
		parent, isObject := value.(map[string]any)
		_, set := parent[f.Path[last]]
		return !isObject || set
	})
}

// RecordFilled returns the annotation's value for these fields; it is empty for none.
func RecordFilled(filled []FilledField) string {
	if len(filled) == 0 {
		return ""
	}
	paths := make([][]string, len(filled))
	for i, f := range filled {
		paths[i] = f.Path
	}
	return string(encode(paths))
}

// Within says whether other has all of this content's fields with the same values, and so differs
// only by fields that were added. Lists must have the same length, but their items may gain fields.
func (c Content) Within(other Content) bool { return c.Fields != nil && within(c.Fields, other.Fields) }

func within(part, whole any) bool {
	switch p := part.(type) {
	case map[string]any:
		w, isObject := whole.(map[string]any)
		for name, value := range p {
			if !within(value, w[name]) {
				return false
			}
		}
		return isObject
	case []any:
		w, isList := whole.([]any)
		return isList && slices.EqualFunc(p, w, within)
	default:
		return part == whole
	}
}

// Additions returns the fields that were added to c to give have. It returns nil if the two differ in any other way.
func (c Content) Additions(have Content) []FilledField {
	added := additions(c.Fields, have.Fields, nil)
	if rest, _ := takeFilled(have.Fields, RecordFilled(added)); string(encode(rest)) != string(encode(c.Fields)) {
		return nil
	}
	return added
}

func additions(want, have map[string]any, at []string) (added []FilledField) {
	for _, name := range slices.Sorted(maps.Keys(have)) {
		path := append(slices.Clone(at), name)
		wanted, set := want[name]
		if !set {
			added = append(added, FilledField{path, have[name]})
		} else if object, ok := wanted.(map[string]any); ok {
			inner, _ := have[name].(map[string]any)
			added = append(added, additions(object, inner, path)...)
		}
	}
	return added
}
