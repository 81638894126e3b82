package plancmd

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// reasonUnknown is that of a Problem whose outcome depends on values that are in Vault or encrypted.
const reasonUnknown = "Unknown"

// standIn takes the place of a value that cannot be known. It has the source's tokens, and is long enough for
// a seed, so that the source is not held for a fault that only the stand-in has.
func standIn(annotations map[string]string) []byte {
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
func (a *application) fillEncrypted(live *unstructured.Unstructured) {
	var stored map[string]any
	if live != nil && tokensOf(live.GetAnnotations()) == tokensOf(a.GetAnnotations()) {
		stored = live.Object
	}
	for _, entry := range a.Encrypted {
		value, has, _ := unstructured.NestedString(stored, entry.Field, entry.Key)
		switch {
		case has:
		case a.kind.ID == kinds.ConfigMaps && entry.Field == "data":
			value = string(standIn(a.GetAnnotations()))
		default:
			value = base64.StdEncoding.EncodeToString(standIn(a.GetAnnotations()))
		}
		if a.Object[entry.Field] == nil {
			a.Object[entry.Field] = map[string]any{}
		}
		_ = unstructured.SetNestedField(a.Object, value, entry.Field, entry.Key) // The reader has checked that the field is a map.
	}
}

// problemOf is the planner's verdict, unless that rests on a comparison with values which cannot be known.
func (s *Simulation) problemOf(step copies.Step) condition.Condition {
	why, unknown := s.unknown[step.Source]
	if !unknown || step.Why != copies.ForeignDiffers {
		return copies.ProblemOf(s.Snapshot.World, step)
	}
	return condition.New(reasonUnknown, "it is unknown whether %s equals its source, since %s: if so it is taken over, and if not it is a %s",
		s.Describe(step.Key.Local()), why, v1alpha1.ReasonCopyConflict)
}

// sayIfUnknown qualifies a write over an object that may well have the source's real values already.
func (s *Simulation) sayIfUnknown(impact *Impact, step copies.Step) {
	if why, unknown := s.unknown[step.Source]; unknown && step.Action.Stores() && step.Have != nil {
		impact.say("whether its values change is unknown, since " + why)
	}
}
