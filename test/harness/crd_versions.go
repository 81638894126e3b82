package harness

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Kettles is a custom resource for stories in which a CRD changes.
const Kettles = "kettles.kitchen.example.com"

// KettleVersion is one version in the CRD of Kettles.
type KettleVersion struct {
	Name string
	// Retired keeps the version in the CRD, but no longer serves it.
	Retired bool
	// Defaults gives spec.lid and spec.spouts[].shape a default, which the server then fills in.
	Defaults bool
}

// ServeKettles creates or changes the CRD of Kettles, and waits until the change is in force.
// The last version is the one that is stored.
func (c *Cluster) ServeKettles(versions ...KettleVersion) {
	c.T.Helper()
	var entries []string
	for i, v := range versions {
		text := "{type: string}"
		if v.Defaults {
			text = "{type: string, default: round}"
		}
		entries = append(entries, fmt.Sprintf(`{name: %s, served: %t, storage: %t, schema: {openAPIV3Schema: {type: object, properties: {
  spec: {type: object, properties: {litres: {type: integer}, lid: %[4]s,
    spouts: {type: array, items: {type: object, properties: {side: {type: string}, shape: %[4]s}}}}}}}}}`,
			v.Name, !v.Retired, i == len(versions)-1, text))
	}
	c.Apply(fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %s}, spec: {
  group: kitchen.example.com, scope: Namespaced, names: {plural: kettles, kind: Kettle}, versions: [%s]}}`, Kettles, strings.Join(entries, ", "))).OK()
	for _, v := range versions {
		c.AwaitTrue(fmt.Sprintf("Kettles to be served as %+v", v), func() bool {
			probe := Kettle(v.Name, "default", "probe")
			err := c.Client.Create(c.Context(), probe, client.DryRunAll)
			if v.Retired {
				return err != nil
			}
			_, filled, _ := unstructured.NestedString(probe.Object, "spec", "lid")
			return err == nil && filled == v.Defaults
		})
	}
}

// Kettle returns a Kettle of one litre, which leaves out the fields that may have defaults.
func Kettle(version, namespace, name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "kitchen.example.com/" + version, "kind": "Kettle",
		"metadata": map[string]any{"namespace": namespace, "name": name},
		"spec":     map[string]any{"litres": int64(1), "spouts": []any{map[string]any{"side": "left"}}},
	}}
}

// ResizeKettle gives a Kettle another size.
func (c *Cluster) ResizeKettle(kettle *unstructured.Unstructured, litres int64) {
	c.T.Helper()
	c.Edit(kettle, func() { c.Must(unstructured.SetNestedField(kettle.Object, litres, "spec", "litres")) })
}

// AwaitLitres waits until a Kettle exists and has the size.
func (c *Cluster) AwaitLitres(kettle *unstructured.Unstructured, litres int64) {
	c.T.Helper()
	c.AwaitObject(kettle, fmt.Sprintf("to hold %d litres", litres), func() bool {
		got, _, _ := unstructured.NestedInt64(kettle.Object, "spec", "litres")
		return got == litres
	})
}
