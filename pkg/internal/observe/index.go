package observe

import (
	"iter"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// index tells a feed which versions a table has. That of a missing object is empty.
type index struct {
	version  func(key) string
	versions iter.Seq2[key, string]
}

// byName indexes cluster-scoped objects.
func byName[V any](all map[string]V, version func(V) string) index {
	return byNamespace(map[string]map[string]V{"": all}, version)
}

func byNamespace[V any](all map[string]map[string]V, version func(V) string) index {
	same := func(name string) string { return name }
	return nested(all, same, same, version)
}

// bySlot indexes one kind in a map that has them all.
func bySlot[V any](all map[string]map[plan.Name]V, kind kinds.ID, version func(V) string) index {
	local := func(name string) plan.Name { return plan.Name{Kind: kind, Name: name} }
	return nested(all, local, func(n plan.Name) string { return n.Name }, version)
}

func nested[K comparable, V any](all map[string]map[K]V, local func(string) K, name func(K) string, version func(V) string) index {
	return index{
		version: func(k key) string {
			if value, ok := all[k.Namespace][local(k.Name)]; ok {
				return version(value)
			}
			return ""
		},
		versions: func(yield func(key, string) bool) {
			for namespace, values := range all {
				for k, value := range values {
					if local(name(k)) == k && !yield(key{Namespace: namespace, Name: name(k)}, version(value)) {
						return
					}
				}
			}
		},
	}
}
