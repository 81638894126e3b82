package chart

import (
	"errors"
	"io"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/allotment-dev/allotment/test/harness"
)

// helm runs Helm with values on its standard input.
func helm(t *testing.T, env []string, values string, args ...string) harness.Result {
	t.Helper()
	return harness.Helm(t, env, values, append(args, "--namespace", systemNamespace)...)
}

// template runs `helm template` with no cluster.
func template(t *testing.T, values string) harness.Result {
	t.Helper()
	return helm(t, harness.Env(t), values, "template", release, chartDir, "--kube-version=1.34.0", "--values=-")
}

// manifests are the objects of a YAML stream, by "Kind/name".
type manifests map[string]*unstructured.Unstructured

func render(t *testing.T, values string) manifests {
	t.Helper()
	return parse(t, template(t, values).OK())
}

func parse(t *testing.T, stream string) manifests {
	t.Helper()
	all := manifests{}
	for decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(stream)); ; {
		object := &unstructured.Unstructured{}
		switch err := decoder.Decode(&object.Object); {
		case errors.Is(err, io.EOF):
			return all
		case err != nil:
			t.Fatal(err)
		case len(object.Object) > 0:
			all[object.GetKind()+"/"+object.GetName()] = object
		}
	}
}

// typed converts one of the manifests, and fails on a field that T does not have.
func typed[T any](t *testing.T, all manifests, name string) *T {
	t.Helper()
	if all[name] == nil {
		t.Fatalf("the chart has no %s", name)
	}
	var object T
	if err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(all[name].Object, &object, true); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return &object
}
