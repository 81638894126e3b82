package input

import (
	"fmt"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Holder is a Manifest, or a type that embeds one.
type Holder interface{ manifest() Manifest }

func (m Manifest) manifest() Manifest { return m }

// Distinct drops a manifest that repeats an earlier one, and refuses two that disagree about one object. kubectl
// would apply both in turn, and other tools refuse them or choose one. The namespaces must have been filled in.
func Distinct[T Holder](all []T) (distinct []T, err error) {
	type identity struct {
		kind schema.GroupKind
		path string
	}
	seen := map[identity]Manifest{}
	for _, item := range all {
		m := item.manifest()
		id := identity{m.GroupVersionKind().GroupKind(), strings.TrimPrefix(m.GetNamespace()+"/"+m.GetName(), "/")}
		if first, twice := seen[id]; !twice {
			seen[id] = m
			distinct = append(distinct, item)
		} else if !first.same(m) {
			return nil, fmt.Errorf("%s %s is at %s and, with other content, at %s; give only the files for one cluster", id.kind.Kind, id.path, first.Where, m.Where)
		}
	}
	return distinct, nil
}

func (m Manifest) same(other Manifest) bool {
	return m.Where == other.Where || (len(m.Encrypted)+len(other.Encrypted) == 0 && reflect.DeepEqual(m.Object, other.Object))
}
