package readers

import (
	"cmp"
	"maps"
	"slices"
)

// WideReader is a reader by a ClusterRoleBinding.
type WideReader struct {
	Reader
	// Only names what the reader can get at, unless that is all that was asked about.
	Only []string `json:"only,omitempty"`
}

// Coverage gathers the cluster-wide readers of several things, so that each reader is shown once.
type Coverage map[Reader][]string

// Add notes the readers of one thing. If a thing is added several times, those calls must follow each other.
func (c Coverage) Add(list []Reader, thing string) {
	for _, r := range list {
		c[r] = slices.Compact(append(c[r], thing))
	}
}

// List sorts the readers. all counts the things that were asked about.
func (c Coverage) List(all int) (list []WideReader) {
	inOrder := func(a, b Reader) int {
		return cmp.Or(cmp.Compare(a.String(), b.String()), cmp.Compare(c[a][0], c[b][0]), cmp.Compare(a.Binding, b.Binding), cmp.Compare(a.Can, b.Can))
	}
	for _, r := range slices.SortedFunc(maps.Keys(c), inOrder) {
		wide := WideReader{Reader: r}
		if len(c[r]) < all {
			wide.Only = c[r]
		}
		list = append(list, wide)
	}
	return list
}
