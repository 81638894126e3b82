package kinds

import (
	"fmt"
	"maps"
	"slices"
)

// MapText returns the content with text applied to each string, and binary to each binary value. In a Secret or
// ConfigMap it changes only the values. In any other kind it also changes the keys of maps, except the top-level field
// names. It fails if two keys of a map become equal, since one of the entries would be lost.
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
		mapped.Fields[name], err = mapText(c.Fields[name], text)
		if err != nil {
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
			entries[changed], err = mapText(v[key], change)
			if err != nil {
				return nil, err
			}
		}
		return entries, nil
	default:
		return value, nil
	}
}
