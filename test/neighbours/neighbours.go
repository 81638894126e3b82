// Package neighbours has stand-ins for the controllers of External Secrets 2.9 and cert-manager 1.21. Each makes the
// requests that the real one makes for a Secret: the same verbs, field managers, marks and owner references. They watch
// nothing, so a story calls them when the real one would act. They share no code with `allotment plan`.
package neighbours

import (
	"bytes"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/allotment-dev/allotment/test/harness"
)

// metadata is the labels and annotations in a template.
type metadata struct {
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
}

// read returns an object of another project, and the part of its spec that T has.
func read[T any](c *harness.Cluster, kind schema.GroupVersionKind, namespace, name string) (*unstructured.Unstructured, T) {
	c.T.Helper()
	u := &unstructured.Unstructured{}
	u.SetGroupVersionKind(kind)
	u.SetNamespace(namespace)
	u.SetName(name)
	c.Get(u)
	var whole struct {
		Spec T `json:"spec"`
	}
	c.Must(runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, &whole))
	return u, whole.Spec
}

func emptySecret(namespace, name string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
}

// fieldsOf returns the fields of a Secret that a manager has set.
func fieldsOf(c *harness.Cluster, secret *corev1.Secret, manager string) *fieldpath.Set {
	c.T.Helper()
	fields := fieldpath.NewSet()
	for _, entry := range secret.ManagedFields {
		if entry.Manager == manager {
			c.Must(fields.FromJSON(bytes.NewReader(entry.FieldsV1.GetRawBytes())))
		}
	}
	return fields
}
