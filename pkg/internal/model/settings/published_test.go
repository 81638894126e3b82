package settings

import (
	"reflect"
	"testing"
)

func TestDecode(t *testing.T) {
	inOrchard := Default()
	inOrchard.Garden = "orchard"
	encoded, err := inOrchard.Encode()
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		data    map[string]string
		want    Settings
		damaged bool
	}{
		"what Encode wrote":        {encoded, inOrchard, false},
		"settings that are absent": {map[string]string{Key: `{"gardenNamespace": "orchard"}`}, inOrchard, false},
		"a value of another type":  {map[string]string{Key: `{"gardenNamespace": "orchard", "kinds": 1}`}, Default(), true},
		"no data":                  {nil, Default(), true},
	} {
		if got, err := Decode(c.data); !reflect.DeepEqual(got, c.want) || (err != nil) != c.damaged {
			t.Errorf("%s: got %+v and the error %v", name, got, err)
		}
	}
}
