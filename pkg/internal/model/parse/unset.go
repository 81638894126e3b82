package parse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// UnsetList has the names of the annotations, fields or flags that a user has removed on purpose. A broken template, a
// bad merge or `kubectl replace` can drop a setting too. So Allotment holds an object that has lost an important
// setting, until the user lists that setting here.
type UnsetList []string

// UnsetIn returns what an object's annotation allotment.dev/unset names.
func UnsetIn(annotations map[string]string) UnsetList {
	return UnsetOf(annotations[v1alpha1.AnnotationUnset])
}

// UnsetOf reads names that are written with or without their prefix.
func UnsetOf(values ...string) (names UnsetList) {
	for _, name := range AllNames(values) {
		for _, prefix := range []string{v1alpha1.Prefix, "spec.", "--"} {
			name = strings.TrimPrefix(name, prefix)
		}
		names = append(names, name)
	}
	return names
}

// Has says whether a name is listed, in any letter case.
func (l UnsetList) Has(name string) bool {
	return slices.ContainsFunc(l, func(listed string) bool { return strings.EqualFold(listed, name) })
}

// RetractUnset is the remedy for a name that is both set and unset.
func RetractUnset(object string) string {
	return fmt.Sprintf("remove one of the two; `kubectl annotate %s %s-` takes the confirmation back", object, v1alpha1.AnnotationUnset)
}

// Command returns the kubectl command that adds names to the list. object is as kubectl takes it, such as "tenant
// shop".
func (l UnsetList) Command(object string, names ...string) string {
	value := v1alpha1.AnnotationUnset + "=" + strings.Join(slices.Concat(l, names), ",")
	return fmt.Sprintf("`kubectl annotate %s --overwrite %s`", object, text.ShellWord(value))
}
