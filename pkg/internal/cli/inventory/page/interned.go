package page

import "encoding/json"

// interned is a list in which each value stands once. The zero value is empty.
type interned[T comparable] struct {
	values  []T
	indexes map[T]int
}

// index returns the place of the value in the list, and adds it if it is new.
func (in *interned[T]) index(value T) int {
	if i, ok := in.indexes[value]; ok {
		return i
	}
	if in.indexes == nil {
		in.indexes = map[T]int{}
	}
	in.indexes[value] = len(in.values)
	in.values = append(in.values, value)
	return len(in.values) - 1
}

// MarshalJSON writes the values as an array.
func (in interned[T]) MarshalJSON() ([]byte, error) {
	if len(in.values) == 0 {
		return []byte("[]"), nil
	}
	return json.Marshal(in.values)
}
