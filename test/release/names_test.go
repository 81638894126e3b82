package release

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestCommandsAndFlagsAreKept(t *testing.T) {
	assertKept(t, func(t *testing.T, v version) sets.Set[string] {
		t.Helper()
		return commandLines(t, v, nil)
	}, "allotment completion bash", "allotment run --leader-elect", "allotment wait --namespace", "allotment wait --namespace as -n")
}

// commandLines returns a command, its flags, and the same for all its subcommands. It asks the shell completion, which is meant for
// programs to read and, unlike the help, has one layout for all flags.
func commandLines(t *testing.T, v version, command []string) sets.Set[string] {
	t.Helper()
	complete := func(words ...string) (names []string) {
		for line := range strings.Lines(v.run(t, append([]string{"__complete"}, words...)...)) {
			if name, _, described := strings.Cut(line, "\t"); described {
				names = append(names, name)
			}
		}
		return names
	}
	prefix := strings.Join(append([]string{"allotment"}, command...), " ")
	lines, long := sets.New(prefix), ""
	for _, flag := range complete(append(slices.Clip(command), "-")...) {
		// A short form comes straight after its flag.
		if strings.HasPrefix(flag, "--") {
			long = flag
			lines.Insert(prefix + " " + long)
		} else {
			lines.Insert(prefix + " " + long + " as " + flag)
		}
	}
	// Complete the arguments of `help`, which are the subcommands. Completing the command's own arguments would need a cluster.
	for _, name := range complete(slices.Concat([]string{"help"}, command, []string{""})...) {
		lines = lines.Union(commandLines(t, v, append(slices.Clip(command), name)))
	}
	return lines
}

func TestChartValuesAreKept(t *testing.T) {
	assertKept(t, func(t *testing.T, v version) sets.Set[string] {
		t.Helper()
		text, err := os.ReadFile(filepath.Join(v.chart(), "values.schema.json"))
		harness.Must(t, err)
		var schema map[string]any
		harness.Must(t, json.Unmarshal(text, &schema))
		return schemaFields("values", schema)
	}, "values.tenantKinds", "values.metrics.serviceMonitor.interval", `values.log.format may be "console"`)

	// Many users keep a whole copy of the values, with their changes in it.
	values := filepath.Join(releasedVersion(t).chart(), "values.yaml")
	harness.Helm(t, harness.Env(t), "", "template", currentVersion(t).chart(), "--kube-version=1.34.0", "--values", values).OK()
}

func TestCRDFieldsAreKept(t *testing.T) {
	assertKept(t, func(t *testing.T, v version) sets.Set[string] {
		t.Helper()
		names := sets.New[string]()
		for document := range strings.SplitSeq(v.run(t, "crds"), "\n---\n") {
			var crd apiextensionsv1.CustomResourceDefinition
			harness.Must(t, yaml.Unmarshal([]byte(document), &crd))
			for _, name := range slices.Concat(crd.Spec.Names.ShortNames, crd.Spec.Names.Categories) {
				names.Insert(crd.Name + " as " + name)
			}
			for _, version := range crd.Spec.Versions {
				if version.Served {
					schema, err := runtime.DefaultUnstructuredConverter.ToUnstructured(version.Schema.OpenAPIV3Schema)
					harness.Must(t, err)
					names = names.Union(schemaFields(version.Name+" "+crd.Spec.Names.Kind, schema))
				}
			}
		}
		return names
	}, "v1alpha1 Tenant.spec.access[].clusterRole", "v1alpha1 Delivery.status.sourceVersion", `v1alpha1 Tenant.spec.deletionPolicy may be "Retain"`)
}

// schemaFields returns the path of each field in a JSON schema, and each value of an enumeration.
func schemaFields(path string, node any) sets.Set[string] {
	schema, ok := node.(map[string]any)
	if !ok {
		return nil
	}
	names := sets.New(path).Union(schemaFields(path+"[]", schema["items"])).Union(schemaFields(path+".*", schema["additionalProperties"]))
	choices, _ := schema["enum"].([]any)
	for _, value := range choices {
		names.Insert(fmt.Sprintf("%s may be %#v", path, value))
	}
	properties, _ := schema["properties"].(map[string]any)
	for name, property := range properties {
		names = names.Union(schemaFields(path+"."+name, property))
	}
	return names
}

// assertKept calls read for both versions, and fails if a name of the release is gone. The examples are names that the release is
// known to have. They make the test fail if read finds nothing.
func assertKept(t *testing.T, read func(*testing.T, version) sets.Set[string], examples ...string) {
	t.Helper()
	before := read(t, releasedVersion(t))
	if missed := slices.DeleteFunc(examples, before.Has); len(missed) > 0 {
		t.Errorf("the test did not find %q in the release", missed)
	}
	if gone := before.Difference(read(t, currentVersion(t))); gone.Len() > 0 {
		t.Errorf("these were released, and are gone:\n  %s", strings.Join(sets.List(gone), "\n  "))
	}
}
