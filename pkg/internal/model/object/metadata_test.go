package object

import (
	"maps"
	"testing"
)

func TestOnlyRecordedKeysAreRemoved(t *testing.T) {
	m := Metadata{map[string]string{"a": "1", "b": "2"}, map[string]string{"c": "3"}}
	m.RecordKeys()
	theirs := Metadata{map[string]string{"x": "1"}, map[string]string{"y": "2"}}
	m.Add(theirs)
	m.RemoveRecorded()
	if !m.Equal(theirs) {
		t.Errorf("what is left is %v", m)
	}
}

func TestEmptyValueIsNotAnAbsentKey(t *testing.T) {
	have, want := map[string]string{"same": "1", "changed": "1", "gone": ""}, map[string]string{"same": "1", "changed": "2", "new": ""}
	if got := Changes(have, want); !maps.Equal(got, map[string]string{"changed": "2", "gone": "", "new": ""}) {
		t.Errorf("the changes are %v", got)
	}
	if empty := (map[string]string{"new": ""}); Within(empty, have) || !Within(empty, want) {
		t.Error("Within confuses the two")
	}
}

func TestWhichKeysAreOurs(t *testing.T) {
	for key, want := range map[string]bool{"allotment.dev/x": true, "a.tree.allotment.dev/depth": true, "myallotment.dev/x": false, "x/allotment.dev": false} {
		if IsOurs(key) != want {
			t.Errorf("%s: want %t", key, want)
		}
	}
}
