package schedule

import (
	"slices"
	"testing"
)

func lineOf(keys ...string) *WaitingLine[string] {
	line := &WaitingLine[string]{}
	for _, key := range keys {
		line.Join(key)
	}
	return line
}

func TestLineServesTheLongestWaitingFirst(t *testing.T) {
	line := lineOf("a", "b", "a", "c")
	for free, want := range map[int][]string{-1: nil, 0: nil, 2: {"a", "b"}, 9: {"a", "b", "c"}} {
		if got := line.Next(free, nil); !slices.Equal(got, want) {
			t.Errorf("%d free slots go to %v, want %v", free, got, want)
		}
	}
}

func TestKeyThatDoesNotFitKeepsItsPosition(t *testing.T) {
	line := lineOf("a1", "a2", "b1", "c1")
	firstOfItsLetter := func(key string, ahead []string) bool {
		return !slices.ContainsFunc(ahead, func(other string) bool { return other[0] == key[0] })
	}
	if got := line.Next(2, firstOfItsLetter); !slices.Equal(got, []string{"a1", "b1"}) {
		t.Errorf("two slots go to %v", got)
	}
	line.Leave("a1")
	if got := line.Next(1, firstOfItsLetter); !slices.Equal(got, []string{"a2"}) {
		t.Errorf("after the first key has left, a slot goes to %v", got)
	}
}

func TestKeyHoldsItsSlotUntilItLeaves(t *testing.T) {
	line := lineOf("a", "b")
	line.Admit("a")
	line.Join("a")
	if !line.HasSlot("a") || line.HasSlot("b") || !slices.Equal(line.Admitted(), []string{"a"}) || line.NumWaiting() != 1 {
		t.Errorf("after one admission, the line is %+v", line)
	}
	line.Leave("a")
	line.Leave("a stranger")
	line.Join("a")
	if got := line.Next(2, nil); line.NumAdmitted() != 0 || !slices.Equal(got, []string{"b", "a"}) {
		t.Errorf("after a key has left and joined again, the line is %+v", line)
	}
}
