package kinds

import (
	"fmt"
	"maps"
	"slices"
)

// MapText passes all of the content that is text, or may be, through text or, for a binary value, through binary. That is
// the values of a Secret or ConfigMap, and of any other kind the strings and the keys of maps, but not those at the top.
// It fails if two keys of a map become equal, since one of the entries would be lost.
func (c Content) MapText(text func(string) string, binary func([]byte) []byte) (mapped Content, err error) {
	mapped = c
	mapped.Binary, mapped.Text, mapped.Fields = maps.Clone(c.Binary), maps.Clone(c.Text), maps.Clone(c.Fields)
	for key, value := range c.Binary {
		mapped.Binary[key] = binary(value)
	}
	for key, value := range c.Text {
		mapped.Text[key] = text(value)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Fields)) {
		if mapped.Fields[name], err = mapText(c.Fields[name], text); err != nil {
			return Content{}, fmt.Errorf("in %s, %w", name, err)
		}
	}
	return mapped, nil
}

func mapText(value any, change func(string) string) (_ any, err error) {
	switch v := value.(type) {
	case string:
		return change(v), nil
	case []any:
		items := make([]any, len(v))
		for i := 0; i < len(v) && err == nil; i++ {
			items[i], err = mapText(v[i], change)
		}
		return items, err
	case map[string]any:
		entries, from := make(map[string]any, len(v)), make(map[string]string, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			changed := change(key)
			if other, taken := from[changed]; taken {
				return nil, fmt.Errorf("the keys %.80q and %.80q are the same", other, key)
			}
			from[changed] = key
			if entries[changed], err = mapText(v[key], change); err != nil {
				return nil, err
			}
		}
		return entries, nil
	default:
		return value, nil
	}
}
