package text

import (
	"regexp"
	"slices"
)

// Group is some items that can be said in one line.
type Group[T any] struct {
	Items []T
	// Varies says that the items' words differ in their names. The first item then stands as an example.
	Varies bool
}

// Words returns what the first item says, marked as an example if the others say it about other names.
func (g Group[T]) Words(ofFirst string) string {
	if g.Varies {
		return "such as: " + ofFirst
	}
	return ofFirst
}

// Join returns JoinFew of something that each item has.
func (g Group[T]) Join(of func(T) string) string {
	all := make([]string, len(g.Items))
	for i, item := range g.Items {
		all[i] = of(item)
	}
	return JoinFew(all, ", ")
}

var nameLike = regexp.MustCompile(`[\w-]+`)

// GroupAlike groups the items that have the same words, in the order in which they first come. If there are more than a
// few, it also groups those whose words differ only in each item's own names.
func GroupAlike[T any](items []T, describe func(T) (words string, names []string)) (groups []Group[T]) {
	words, patterns, counts := make([]string, len(items)), make([]string, len(items)), map[string]int{}
	for i, item := range items {
		var names []string
		words[i], names = describe(item)
		patterns[i] = nameLike.ReplaceAllStringFunc(words[i], func(word string) string {
			if slices.Contains(names, word) {
				return "\x00"
			}
			return word
		})
		counts[patterns[i]]++
	}
	type first struct{ group, item int }
	firsts := map[string]first{}
	for i, item := range items {
		key := words[i]
		if counts[patterns[i]] > few {
			key = patterns[i]
		}
		if _, known := firsts[key]; !known {
			firsts[key] = first{len(groups), i}
			groups = append(groups, Group[T]{})
		}
		g := &groups[firsts[key].group]
		g.Items = append(g.Items, item)
		g.Varies = g.Varies || words[i] != words[firsts[key].item]
	}
	return groups
}
