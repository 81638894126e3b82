package simulate

// Groups collects items under keys, and remembers the order in which the keys first came. The zero value is empty.
type Groups struct {
	Keys  []string
	Items map[string][]string
}

// Add puts an item under a key.
func (g *Groups) Add(key, item string) {
	if g.Items == nil {
		g.Items = map[string][]string{}
	}
	if g.Items[key] == nil {
		g.Keys = append(g.Keys, key)
	}
	g.Items[key] = append(g.Items[key], item)
}
