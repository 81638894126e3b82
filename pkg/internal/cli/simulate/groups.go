package simulate

// Groups keeps places by key, in the order in which the keys came.
type Groups struct {
	Keys  []string
	Items map[string][]string
}

func (g *Groups) Add(key, place string) {
	if g.Items == nil {
		g.Items = map[string][]string{}
	}
	if g.Items[key] == nil {
		g.Keys = append(g.Keys, key)
	}
	g.Items[key] = append(g.Items[key], place)
}
