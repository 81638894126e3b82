// Package unset reads the word with which people confirm that they have left a setting out on purpose. A template, a
// merge or `kubectl replace` drops a setting in just the same way, so its absence alone confirms nothing.
package unset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/parse"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// List has the names of annotations, fields or flags.
type List []string

// In returns what an object's annotation allotment.dev/unset names.
func In(annotations map[string]string) List { return Of(annotations[v1alpha1.AnnotationUnset]) }

// Of reads names that are written with or without their prefix.
func Of(values ...string) (names List) {
	for _, name := range parse.AllNames(values) {
		for _, prefix := range []string{v1alpha1.Prefix, "spec.", "--"} {
			name = strings.TrimPrefix(name, prefix)
		}
		names = append(names, name)
	}
	return names
}

// Has disregards letter case.
func (l List) Has(name string) bool {
	return slices.ContainsFunc(l, func(listed string) bool { return strings.EqualFold(listed, name) })
}

// Retraction is the remedy for a name that is both set and unset.
func Retraction(object string) string {
	return fmt.Sprintf("remove one of the two; `kubectl annotate %s %s-` takes the confirmation back", object, v1alpha1.AnnotationUnset)
}

// Command words the command that adds names to the list. object is as kubectl takes it, such as "tenant shop".
func (l List) Command(object string, names ...string) string {
	value := v1alpha1.AnnotationUnset + "=" + strings.Join(slices.Concat(l, names), ",")
	return fmt.Sprintf("`kubectl annotate %s --overwrite %s`", object, text.ShellWord(value))
}
