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

// unknownKey stands for the keys of a Secret of which no key is known.
const unknownKey = "unknown"

// placeholder takes the place of a value that cannot be known. It has the source's tokens, and is long enough for a
// seed, so that the source is not held for a fault that only the placeholder has.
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

// fillEncrypted assumes that each encrypted value equals the value in the live object, which may be nil. Otherwise
// every plan would show a rotation of every encrypted source. If the source's tokens have changed, its values must have
// changed too, so they get placeholders.
func (c *manifestChange) fillEncrypted(live *unstructured.Unstructured) {
	var stored map[string]any
	if live != nil && tokensOf(live.GetAnnotations()) == tokensOf(c.GetAnnotations()) {
		stored = live.Object
	}
	for _, entry := range c.Encrypted {
		value, has, _ := unstructured.NestedString(stored, entry.Field, entry.Key)
		switch {
		case has:
		case c.kind.ID == kinds.ConfigMaps && entry.Field == "data":
			value = string(placeholder(c.GetAnnotations()))
		default:
			value = base64.StdEncoding.EncodeToString(placeholder(c.GetAnnotations()))
		}
		if c.Object[entry.Field] == nil {
			c.Object[entry.Field] = map[string]any{}
		}
		_ = unstructured.SetNestedField(c.Object, value, entry.Field, entry.Key) // The reader has checked that the field is a map.
	}
}
