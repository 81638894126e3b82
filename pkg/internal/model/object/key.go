// Package object has the small values that all other packages share: the key of an object, its labels and annotations,
// and the template from which a copy is made. Start reading at Key.
package object

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// FieldManager is the name under which Allotment writes.
const FieldManager = "allotment"

// Key names a namespaced object of any kind, such as a source or a copy.
type Key struct {
	Kind      kinds.ID
	Namespace string
	Name      string
}

// KeyOf returns the key of an object.
func KeyOf(kind kinds.ID, obj metav1.Object) Key { return Key{kind, obj.GetNamespace(), obj.GetName()} }

// Local drops the namespace.
func (k Key) Local() Name { return Name{k.Kind, k.Name} }

// Path is "<namespace>/<name>".
func (k Key) Path() string { return k.Namespace + "/" + k.Name }

// Compare orders by namespace, kind and name.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Namespace, other.Namespace), cmp.Compare(k.Kind, other.Kind), cmp.Compare(k.Name, other.Name))
}

// Name is a Key without its namespace.
type Name struct {
	Kind kinds.ID
	Name string
}

// In places the name in a namespace.
func (n Name) In(namespace string) Key { return Key{n.Kind, namespace, n.Name} }
