package index

import "testing"

func TestEmptiedEntriesAreDropped(t *testing.T) {
	s, all := Sets[string, int]{}, map[string]map[int]*int{}
	for i := range 2 {
		s.Insert("a", i)
		PutOrDelete(all, "a", i, &i)
	}
	for i, want := range []int{1, 0} {
		s.Delete("a", i)
		PutOrDelete(all, "a", i, nil)
		if len(s) != want || len(all) != want || len(s["a"]) != want || len(all["a"]) != want {
			t.Errorf("after deleting %d, there are %v and %v", i, s, all)
		}
	}
}
