package source

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Set is all sources, indexed by where they are and by the names of their copies.
type Set struct {
	// ByKey is changed only through SetSource and DeleteSource, which keep the indexes.
	ByKey map[object.Key]*Source

	inNamespace index.Sets[string, object.Key]
	shares      map[string]map[object.Name][]*Share
}

// NewSet returns an empty set.
func NewSet() *Set {
	return &Set{map[object.Key]*Source{}, index.Sets[string, object.Key]{}, map[string]map[object.Name][]*Share{}}
}

// SourcesIn returns the keys of a namespace's sources. The caller must not change the result.
func (s *Set) SourcesIn(namespace string) sets.Set[object.Key] { return s.inNamespace[namespace] }

// SharesIn returns the shares of a namespace's sources, by the name of their copies. Where
// several want one name, the one that takes precedence comes first. The caller must not change the result.
func (s *Set) SharesIn(namespace string) map[object.Name][]*Share { return s.shares[namespace] }

// SetSource adds or replaces a source.
func (s *Set) SetSource(source *Source) {
	s.DeleteSource(source.Key)
	s.ByKey[source.Key] = source
	s.inNamespace.Insert(source.Namespace, source.Key)
	for _, share := range source.Shares {
		name := object.Name{Kind: source.Kind, Name: share.Name}
		rivals := append(s.shares[source.Namespace][name], share) //nolint:gocritic // Stored again below.
		slices.SortFunc(rivals, func(a, b *Share) int {
			return cmp.Or(cmp.Compare(a.Source.Name, b.Source.Name), cmp.Compare(a.Suffix, b.Suffix))
		})
		index.Put(s.shares, source.Namespace, name, rivals)
	}
}

// DeleteSource forgets a source.
func (s *Set) DeleteSource(key object.Key) {
	source := s.ByKey[key]
	if source == nil {
		return
	}
	delete(s.ByKey, key)
	s.inNamespace.Delete(key.Namespace, key)
	for _, share := range source.Shares {
		name := object.Name{Kind: key.Kind, Name: share.Name}
		rivals := slices.DeleteFunc(s.shares[key.Namespace][name], func(other *Share) bool { return other == share })
		if len(rivals) > 0 {
			s.shares[key.Namespace][name] = rivals
		} else {
			index.Delete(s.shares, key.Namespace, name)
		}
	}
}
