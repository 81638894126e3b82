package neighbour

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Writer is a live object of one of the kinds.
type Writer struct {
	kind Kind
	*unstructured.Unstructured
	api *kube.Resource[*unstructured.Unstructured]
}

// List returns the objects of the kind in a namespace. A cluster that lacks the CRD has none.
func (k Kind) List(ctx context.Context, hub *connection.Hub, namespace string) (all []Writer, err error) {
	// Find also says why a kind could not be copied, which does not matter here.
	served, _ := hub.Catalog.Find(k.String())
	if served.ID == "" {
		return nil, nil
	}
	api, err := hub.Untyped(served.GVK, k.Plural)
	if err != nil {
		return nil, err
	}
	_, err = api.Each(ctx, namespace, "", func(u *unstructured.Unstructured) { all = append(all, Writer{k, u, api}) })
	return all, err
}

// WritersOf returns the objects whose controllers write a Secret. It asks for nothing unless one of them has done so.
// With an error, it still returns those that it has found.
func WritersOf(ctx context.Context, hub *connection.Hub, secret metav1.Object) (writers []Writer, err error) {
	for _, k := range []Kind{ExternalSecrets, Certificates} {
		if secret.GetLabels()[k.Label] == "" {
			continue
		}
		all, unread := k.List(ctx, hub, secret.GetNamespace())
		if unread != nil {
			err = errors.Join(err, fmt.Errorf("its %s cannot be read: %s", k.Kind, kube.Cause(unread)))
		}
		writers = append(writers, slices.DeleteFunc(all, func(w Writer) bool { return w.SecretName() != secret.GetName() })...)
	}
	return writers, err
}

// SecretName returns the name of the Secret that the object is for.
func (w Writer) SecretName() string {
	if w.kind == Certificates {
		name, _, _ := unstructured.NestedString(w.Object, "spec", "secretName")
		return name
	}
	if name, _, _ := unstructured.NestedString(w.Object, "spec", "target", "name"); name != "" {
		return name
	}
	return w.GetName()
}

// field returns where the Secret's labels and annotations stand. An ExternalSecret without a template passes on its own.
func (w Writer) field() []string {
	if template, _, _ := unstructured.NestedFieldNoCopy(w.Object, "spec", "target", "template"); w.kind == ExternalSecrets && template == nil {
		return []string{"metadata"}
	}
	return strings.Split(w.kind.Template, ".")
}

// Place names the template in a message.
func (w Writer) Place() string {
	return fmt.Sprintf("%s of %s %s/%s", strings.Join(w.field(), "."), w.kind.Kind, w.GetNamespace(), w.GetName())
}

// Marks returns the labels and annotations that the template spells out.
func (w Writer) Marks() object.Metadata {
	labels, _, _ := unstructured.NestedStringMap(w.Object, append(w.field(), "labels")...)
	annotations, _, _ := unstructured.NestedStringMap(w.Object, append(w.field(), "annotations")...)
	return object.Metadata{Labels: labels, Annotations: annotations}
}

// RemoveLabel takes a label off the template, if that has it.
func (w Writer) RemoveLabel(ctx context.Context, key string) error {
	if _, has := w.Marks().Labels[key]; !has {
		return nil
	}
	_, err := w.api.Patch(ctx, w.Unstructured, func(next *unstructured.Unstructured) {
		unstructured.RemoveNestedField(next.Object, append(w.field(), "labels", key)...)
	})
	return err
}
