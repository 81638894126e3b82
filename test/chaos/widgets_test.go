package chaos

import (
	"fmt"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Widgets are the custom kind that the run copies. testdata/widgets.yaml defines them.
const (
	widgetGroup = "chaos.test"
	widgetCRD   = "widgets." + widgetGroup
	sharedKinds = "secrets,configmaps," + widgetCRD
)

// widget returns a Widget whose spec is written as "key=value".
func widget(ref objectRef, data ...string) *unstructured.Unstructured {
	spec := map[string]any{}
	for _, pair := range data {
		key, value, _ := strings.Cut(pair, "=")
		spec[key] = value
	}
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": widgetGroup + "/v1alpha1", "kind": "Widget",
		"metadata": map[string]any{"namespace": ref.namespace, "name": ref.name}, "spec": spec,
	}}
}

// upgradeCRD adds a version, as an operator's upgrade would, and later stops serving the ones before it.
func (r *run) upgradeCRD() (string, func()) {
	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: widgetCRD}}
	var added string
	r.Edit(crd, func() {
		last := &crd.Spec.Versions[len(crd.Spec.Versions)-1]
		next := *last
		added = fmt.Sprintf("v%d", len(crd.Spec.Versions))
		next.Name = added
		last.Storage = false
		crd.Spec.Versions = append(crd.Spec.Versions, next)
	})
	return "to " + added, func() {
		r.Edit(crd, func() {
			for i := 1; i < len(crd.Spec.Versions)-1; i++ {
				crd.Spec.Versions[i].Served = false
			}
		})
	}
}
