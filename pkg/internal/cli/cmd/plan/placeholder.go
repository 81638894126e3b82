package plan

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// placeholder takes the place of a value that cannot be known. It has the source's tokens, and is long enough for
// a seed, so that the source is not held for a fault that only the stand-in has.
func placeholder(annotations map[string]string) []byte {
	return fmt.Appendf(nil, `{"a value that is not known in advance": %q}`, tokensOf(annotations))
}

func tokensOf(annotations map[string]string) (tokens string) {
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if strings.HasPrefix(key, v1alpha1.AnnotationSubstitute) {
			tokens += annotations[key] + " "
		}
	}
	return tokens
}

// fillEncrypted assumes that an encrypted value is the one that the live object has, which may be nil. Otherwise
// every plan would show a rotation of every encrypted source. New tokens show that the values are new too.
func (a *manifestChange) fillEncrypted(live *unstructured.Unstructured) {
	var stored map[string]any
	if live != nil && tokensOf(live.GetAnnotations()) == tokensOf(a.GetAnnotations()) {
		stored = live.Object
	}
	for _, entry := range a.Encrypted {
		value, has, _ := unstructured.NestedString(stored, entry.Field, entry.Key)
		switch {
		case has:
		case a.kind.ID == kinds.ConfigMaps && entry.Field == "data":
			value = string(placeholder(a.GetAnnotations()))
		default:
			value = base64.StdEncoding.EncodeToString(placeholder(a.GetAnnotations()))
		}
		if a.Object[entry.Field] == nil {
			a.Object[entry.Field] = map[string]any{}
		}
		_ = unstructured.SetNestedField(a.Object, value, entry.Field, entry.Key) // The reader has checked that the field is a map.
	}
}
