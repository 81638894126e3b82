package input

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/manifests"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

var kindName = regexp.MustCompile(`^[A-Za-z][-A-Za-z0-9]*$`)

// checkKind refuses what looks like a misspelling of Secret, ConfigMap, Namespace, List or one of our own kinds. The
// object would otherwise be passed over, as being of some other kind.
func checkKind(u *unstructured.Unstructured) error {
	schemas, err := manifests.Schemas()
	if err != nil {
		return err
	}
	known := []string{"v1 Secret", "v1 ConfigMap", "v1 Namespace", "v1 List"}
	for kind := range schemas {
		known = append(known, v1alpha1.GroupVersion.String()+" "+kind)
	}
	typed := text.OneLine(u.GetAPIVersion()+" "+u.GetKind(), 200)
	if slices.Contains(known, typed) {
		return nil
	}
	_, edits := text.Nearest(typed, known)
	isAnotherKind := edits > 2 && kindName.MatchString(u.GetKind()) && u.GroupVersionKind().Group != v1alpha1.GroupVersion.Group
	if isAnotherKind {
		return nil
	}
	return fmt.Errorf("there is no kind %q%s", typed, text.Suggest(typed, known))
}

// hugeAmount is a quantity with which arithmetic takes minutes. The schemas of Allotment's own kinds refuse it too.
var hugeAmount = regexp.MustCompile(`^\s*[-+]?([\d.]*[eE][-+]?\d{3}|[\d.]{64})`)

func checkAmounts(u *unstructured.Unstructured) error {
	hasAmounts := u.GetAPIVersion() == "v1" && (u.GetKind() == "ResourceQuota" || u.GetKind() == "LimitRange")
	if hasAmounts && anyText(u.Object["spec"], hugeAmount.MatchString) {
		return errors.New("an amount in spec is out of range; write it as 2, 500m or 4Gi")
	}
	return nil
}

// anyText says whether any string in a JSON value passes the test.
func anyText(value any, test func(string) bool) bool {
	below := func(child any) bool { return anyText(child, test) }
	switch typed := value.(type) {
	case string:
		return test(typed)
	case []any:
		return slices.ContainsFunc(typed, below)
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(typed)), below)
	default:
		return false
	}
}

// check finds the mistakes that later steps would overlook, or would refuse with a message that quotes a Secret's
// value.
func check(u *unstructured.Unstructured) error {
	return cmp.Or(checkKind(u), checkNames(u), checkEntries(u), checkAmounts(u))
}

func checkNames(u *unstructured.Unstructured) error {
	for _, field := range []string{"name", "namespace"} {
		value, _, _ := unstructured.NestedFieldNoCopy(u.Object, "metadata", field)
		if _, isString := value.(string); value != nil && !isString {
			return fmt.Errorf("metadata.%s must be a string; put it in quotes", field)
		}
	}
	return nil
}

func checkEntries(u *unstructured.Unstructured) error {
	encoded := map[string]bool{"metadata.labels": false, "metadata.annotations": false}
	switch u.GetAPIVersion() + " " + u.GetKind() {
	case "v1 Secret":
		encoded["data"], encoded["stringData"] = true, false
	case "v1 ConfigMap":
		encoded["data"], encoded["binaryData"] = false, true
	}
	for _, path := range slices.Sorted(maps.Keys(encoded)) {
		field, _, err := unstructured.NestedFieldNoCopy(u.Object, strings.Split(path, ".")...)
		values, isMap := field.(map[string]any)
		if err != nil || (field != nil && !isMap) {
			return fmt.Errorf("%s must be a map of names to strings", path)
		}
		for _, key := range slices.Sorted(maps.Keys(values)) {
			value, isString := values[key].(string)
			if !isString && values[key] != nil {
				return fmt.Errorf("%s: the value of %q must be a string; put it in quotes", path, key)
			}
			if _, err := base64.StdEncoding.DecodeString(value); encoded[path] && err != nil {
				return fmt.Errorf("%s: the value of %q is not base64; encode it, or give it as text in a Secret's stringData", path, key)
			}
		}
	}
	return nil
}
