package text

// Groups collects words under keys, and remembers the order in which the keys first came. The zero value is empty.
type Groups[K comparable] struct {
	Keys  []K
	Items map[K][]string
}

// Add puts an item under a key.
func (g *Groups[K]) Add(key K, item string) {
	if g.Items == nil {
		g.Items = map[K][]string{}
	}
	if g.Items[key] == nil {
		g.Keys = append(g.Keys, key)
	}
	g.Items[key] = append(g.Items[key], item)
}
