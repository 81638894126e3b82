package chaos

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/test/harness"
)

// hubRef refers to a Secret, ConfigMap or Widget in the hub. The first letter of the name decides the kind.
func hubRef(namespace, name string) objectRef {
	switch name[0] {
	case 'c':
		return objectRef{hub, "configmap", namespace, name}
	case 'w':
		return objectRef{hub, "widget", namespace, name}
	default:
		return objectRef{hub, "secret", namespace, name}
	}
}

// newObject builds the object that the reference names, with data written as "key=value".
func (o objectRef) newObject(data ...string) client.Object {
	switch o.kind {
	case "configmap":
		return harness.ConfigMap(o.namespace, o.name, data...)
	case "widget":
		return widget(o, data...)
	default:
		return harness.Secret(o.namespace, o.name, data...)
	}
}

// setValue sets one key of an object's data, and describes that for the steps. The object may have no data yet, as a
// copy in a closed wave does once its share has lost all its keys.
func setValue(object client.Object, key, value string) string {
	switch o := object.(type) {
	case *corev1.Secret:
		if o.Data == nil {
			o.Data = map[string][]byte{}
		}
		o.Data[key] = []byte(value)
	case *corev1.ConfigMap:
		o.Data = labels.Merge(o.Data, labels.Set{key: value})
	case *unstructured.Unstructured:
		utilruntime.Must(unstructured.SetNestedField(o.Object, value, "spec", key))
	}
	return key + "=" + value
}
