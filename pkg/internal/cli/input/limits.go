package input

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// The limits hold for all the files of one command together. docs/reference/plan.md states them.
const (
	maxBytes = 32 << 20
	// maxValues bounds the parsers' memory, which grows with the number of values and not with their size.
	maxValues  = 2_000_000
	maxObjects = 50_000
	maxNesting = 100
	// maxAncestors is well above the depth of a tree, so that the planner can still name an ordinary cycle.
	maxAncestors = 4 * tenancy.MaxDepth
)

// amount is how much input there is.
type amount struct{ bytes, values, objects int }

// countValues estimates the values in YAML or JSON without parsing it. Nearly every value follows one of these marks.
func countValues(data string) (values int) {
	for _, mark := range []string{"\n", "\r", ",", "[", "{", "- ", "? "} {
		values += strings.Count(data, mark)
	}
	return values
}

// add counts more input, and refuses it if that goes past a limit.
func (a *amount) add(more amount) error {
	a.bytes, a.values, a.objects = a.bytes+more.bytes, a.values+more.values, a.objects+more.objects
	const refusal = "the files have more than %d %s, which is the limit; give fewer at a time"
	switch {
	case a.bytes > maxBytes:
		return fmt.Errorf(refusal, maxBytes>>20, "MiB")
	case a.values > maxValues:
		return fmt.Errorf(refusal, maxValues, "lines, list items and brackets")
	case a.objects > maxObjects:
		return fmt.Errorf(refusal, maxObjects, "documents and objects")
	default:
		return nil
	}
}

func checkNesting(value any, depth int) (err error) {
	if depth > maxNesting {
		return fmt.Errorf("it is nested more than %d levels deep, which is the limit", maxNesting)
	}
	switch parent := value.(type) {
	case map[string]any:
		for _, child := range parent {
			if err = checkNesting(child, depth+1); err != nil {
				break
			}
		}
	case []any:
		for _, child := range parent {
			if err = checkNesting(child, depth+1); err != nil {
				break
			}
		}
	}
	return err
}

// checkAncestors refuses a very long chain or cycle of parents. The planner's work grows with the square of its length.
func checkAncestors(manifests []Manifest) error {
	var tenants []Manifest
	parents := map[string]string{}
	for _, m := range manifests {
		if m.IsTenant() {
			tenants = append(tenants, m)
			parents[m.GetName()], _, _ = unstructured.NestedString(m.Object, "spec", "parent")
		}
	}
	for _, m := range tenants {
		seen := map[string]bool{}
		for name := parents[m.GetName()]; name != "" && !seen[name]; name = parents[name] {
			seen[name] = true
			if len(seen) > maxAncestors {
				return fmt.Errorf("%s: Tenant %s has more than %d ancestors, and a tree has at most %d levels; look for a cycle in spec.parent",
					m.Where, m.GetName(), maxAncestors, tenancy.MaxDepth)
			}
		}
	}
	return nil
}
