package kinds

// Size is about how many bytes the content takes.
func (c Content) Size() int {
	size := 0
	for key, value := range c.Binary {
		size += len(key) + len(value)
	}
	for key, value := range c.Text {
		size += len(key) + len(value)
	}
	if len(c.Fields) > 0 {
		size += len(encode(c.Fields))
	}
	return size
}

// EntryOverhead is about how many bytes an entry of a map or list takes beside its text.
const EntryOverhead = 64

// Entries counts the keys, fields and list items of the content.
func (c Content) Entries() int { return len(c.Binary) + len(c.Text) + entries(c.Fields) }

func entries(value any) (n int) {
	switch v := value.(type) {
	case map[string]any:
		for _, inner := range v {
			n += 1 + entries(inner)
		}
	case []any:
		for _, inner := range v {
			n += 1 + entries(inner)
		}
	}
	return n
}

// Size is about how many bytes the shared part takes in memory.
func (s MergedFields) Size() (size int) {
	for _, name := range s.PullSecrets {
		size += EntryOverhead + len(name)
	}
	if len(s.Fields) > 0 {
		size += len(encode(s.Fields)) + EntryOverhead*entries(s.Fields)
	}
	if len(s.Filled) > 0 {
		size += len(encode(s.Filled))
	}
	return size
}
