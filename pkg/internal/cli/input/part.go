package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	strictjson "sigs.k8s.io/json"
)

// DecodePart fills a type that has only some of the fields of another project's kind. It passes over the other fields.
// A value of the wrong type gives an error, but the rest is still filled in.
func DecodePart(u *unstructured.Unstructured, into any) error {
	encoded, err := u.MarshalJSON()
	if err != nil {
		return err
	}
	err = strictjson.UnmarshalCaseSensitivePreserveInts(encoded, into)
	wrong, is := errors.AsType[*json.UnmarshalTypeError](err)
	if !is {
		return err
	}
	// The decoder's path also has the names of embedded Go types, which mean nothing to the user.
	names := slices.DeleteFunc(strings.Split(wrong.Field, "."), func(name string) bool { return !bytes.Contains(encoded, []byte(`"`+name+`":`)) })
	path := strings.Join(names, ".")
	switch kind := wrong.Type.Kind(); {
	case kind == reflect.String && (wrong.Value == "array" || wrong.Value == "object"):
		return fmt.Errorf("%s has a list or a map where a string must be; put it in quotes", path)
	case kind == reflect.String:
		return fmt.Errorf("%s has a %s where a string must be; put it in quotes", path, wrong.Value)
	case kind == reflect.Bool:
		return fmt.Errorf("%s must be true or false, without quotes", path)
	case kind == reflect.Slice:
		return fmt.Errorf("%s must be a list", path)
	default:
		return fmt.Errorf("%s must be a map", path)
	}
}
