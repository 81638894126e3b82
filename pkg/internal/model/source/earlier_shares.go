package source

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// EarlierShares builds what the tenants in a shut wave get during a rotation. It maps each share of the source to a share
// that gives out an earlier content, in its earlier shape. That share has the present metadata, and lacks any key that
// the source has stopped listing. It is nil if the earlier content cannot be given that shape.
func (s *Source) EarlierShares(rules *settings.Rules, content kinds.Content, shapes map[string]Shape) map[*Share]*Share {
	p := parser{rules: rules, source: s, content: content}
	seedErr, all := p.takeSeed(), map[*Share]*Share{}
	for _, share := range s.Shares {
		all[share] = nil
		if seedErr == nil {
			all[share] = p.reshape(share, s.earlierShape(share, shapes))
		}
	}
	return all
}

// earlierShape returns the shape that a share's copies had before. For a share with a new suffix, that is the shape of
// a share that has gone and whose copies had the same name. If there is none, it is the share's present shape.
func (s *Source) earlierShape(share *Share, shapes map[string]Shape) Shape {
	if shape, existed := shapes[share.Suffix]; existed {
		return shape
	}
	for _, suffix := range slices.Sorted(maps.Keys(shapes)) {
		stillExists := slices.ContainsFunc(s.Shares, func(other *Share) bool { return other.Suffix == suffix })
		if !stillExists && shapes[suffix].Name == share.Name {
			return shapes[suffix]
		}
	}
	return share.shape
}

// reshape returns a copy of a share that gives out the parser's content in another shape, or nil if that is impossible.
func (p *parser) reshape(present *Share, shape Shape) *Share {
	share := *present
	share.Template.Content = p.content
	share.Substitution = nil
	keys := p.availableKeys(shape.Keys)
	// Taking a key off the list is a revocation, so the present list applies at once. The keys that stay keep their values.
	losesKey := present.SomeKeys && !sets.New(present.Template.Content.Keys()...).IsSuperset(sets.KeySet(keys))
	if losesKey {
		// A key that is new on the list comes along only if it is another name for a value that the copy had.
		listed, had := p.availableKeys(present.shape.Keys), sets.New(slices.Collect(maps.Values(keys))...)
		maps.DeleteFunc(listed, func(_, old string) bool { return !had.Has(old) })
		for _, name := range present.Template.Content.Keys() {
			if old, stays := keys[name]; stays {
				listed[name] = old
			}
		}
		keys = listed
	}
	if shape.Keys != "" || losesKey {
		share.Template.Content = p.content.Select(keys)
	}
	share.Template.Sum = p.source.Kind.Sum(share.Template.Content)
	share.Template.Size += share.Template.Content.Size() - present.Template.Content.Size()
	if shape.Substitute == "" {
		return &share
	}
	var err error
	share.Substitution, err = p.substitution(&share, shape.Substitute)
	if err != nil {
		return nil
	}
	return &share
}

// availableKeys reads the value of a keys annotation. It maps each key of the copy to a key of the content, and leaves
// out those that the content lacks. An empty list means all keys.
func (p *parser) availableKeys(list string) map[string]string {
	keys, present := maps.Collect(keysIn(list)), sets.New(p.content.Keys()...)
	if list == "" {
		for key := range present {
			keys[key] = key
		}
	}
	maps.DeleteFunc(keys, func(_, old string) bool { return !present.Has(old) })
	return keys
}
