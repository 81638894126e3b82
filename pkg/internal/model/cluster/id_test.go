package cluster

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestOnlyTheEmptyNameIsTheHub(t *testing.T) {
	for name, isHub := range map[string]bool{"": true, "paris": false, "hub": false} {
		if id := Member(name); id.IsHub() != isHub || (id == Hub) != isHub || id.MemberName() != name {
			t.Errorf("Member(%q) is the hub: %t, and has the name %q", name, id.IsHub(), id.MemberName())
		}
	}
}

func TestHubComesFirst(t *testing.T) {
	want := []ID{Hub, Member("oslo"), Member("paris")}
	if got := WithHub(Members([]string{"oslo", "paris"})); !slices.Equal(got, want) {
		t.Errorf("WithHub returns %v, want %v", got, want)
	}
	got := []ID{Member("paris"), Hub, Member("oslo")}
	slices.SortFunc(got, ID.Compare)
	if !slices.Equal(got, want) {
		t.Errorf("the order is %v, want %v", got, want)
	}
}

func TestJSONNamesAMemberAndLeavesTheHubOut(t *testing.T) {
	type target struct {
		Cluster ID `json:"member,omitzero"`
	}
	for id, want := range map[ID]string{Hub: `{}`, Member("paris"): `{"member":"paris"}`} {
		got, err := json.Marshal(target{id})
		if err != nil || string(got) != want {
			t.Errorf("got %s and the error %v, want %s", got, err, want)
		}
		var read target
		if err := json.Unmarshal([]byte(want), &read); err != nil || read.Cluster != id {
			t.Errorf("%s is read as %v, with the error %v", want, read, err)
		}
	}
}
