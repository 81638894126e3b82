package schedule

import "slices"

// FairQueue is first in, first out within a group, and round robin between groups. The zero value is
// an empty queue. It is not safe for concurrent use.
type FairQueue[T any] struct {
	groups map[string][]T
	// turns has the groups that have items, in the order in which they are served.
	turns []string
	size  int
}

// Push adds an item to the end of its group.
func (q *FairQueue[T]) Push(group string, item T) {
	if q.groups == nil {
		q.groups = map[string][]T{}
	}
	if len(q.groups[group]) == 0 {
		q.turns = append(q.turns, group)
	}
	q.groups[group] = append(q.groups[group], item)
	q.size++
}

// Len counts the items.
func (q *FairQueue[T]) Len() int { return q.size }

// Pop takes the first item of the group whose turn it is. Groups that are not ready keep their place.
func (q *FairQueue[T]) Pop(ready func(group string) bool) (item T, ok bool) {
	i := slices.IndexFunc(q.turns, ready)
	if i < 0 {
		return item, false
	}
	group := q.turns[i]
	copy(q.turns[1:i+1], q.turns[:i])
	q.turns = q.turns[1:]

	items := q.groups[group]
	// The slot is cleared, so that the slice does not keep the item alive.
	var none T
	item = items[0]
	items[0] = none
	if len(items) == 1 {
		delete(q.groups, group)
	} else {
		q.groups[group] = items[1:]
		q.turns = append(q.turns, group)
	}
	q.size--
	return item, true
}
