package kinds

import (
	"encoding/json"
	"testing"
)

func TestContentIsWithinWhatOnlyAddsFields(t *testing.T) {
	content := func(encoded string) (c Content) {
		if err := json.Unmarshal([]byte(encoded), &c.Fields); err != nil {
			t.Fatal(err)
		}
		return c
	}
	sent := content(`{"spec": {"ports": [{"port": 1}], "all": {}}}`)
	for stored, want := range map[string]bool{
		`{"spec": {"ports": [{"port": 1}], "all": {}}}`:                               true,
		`{"spec": {"ports": [{"port": 1, "protocol": "TCP"}], "all": {}}, "more": 1}`: true,
		`{"spec": {"ports": [{"port": 2}], "all": {}}}`:                               false,
		`{"spec": {"ports": [{"port": 1}, {"port": 2}], "all": {}}}`:                  false,
		`{"spec": {"ports": [{"port": 1}]}}`:                                          false,
		`{"spec": {"ports": [{"port": {}}], "all": {}}}`:                              false,
	} {
		if sent.Within(content(stored)) != want {
			t.Errorf("%s: want %t", stored, want)
		}
	}
	if (Content{Text: map[string]string{"a": "1"}}).Within(Content{Text: map[string]string{"a": "2"}}) {
		t.Error("an altered ConfigMap passes for a defaulted one")
	}
}
