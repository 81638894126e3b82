package kinds

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Content is what a copy has from its source, metadata aside. It shares
// memory with the object that it was read from, and is never changed. Its JSON is part of a rotation's record.
type Content struct {
	Type      corev1.SecretType `json:"type,omitempty"`
	Immutable bool              `json:"immutable,omitempty"`
	// Binary is a Secret's data or a ConfigMap's binaryData.
	Binary map[string][]byte `json:"binary,omitempty"`
	// Text is a ConfigMap's data.
	Text map[string]string `json:"text,omitempty"`
	// Fields are the top-level fields of any other kind.
	Fields map[string]any `json:"fields,omitempty"`
}

// MergedFields is the part of an object that other controllers write too. An update of a copy must keep it.
type MergedFields struct {
	// PullSecrets are a ServiceAccount's imagePullSecrets. They merge, as labels do.
	PullSecrets []string
	// Fields are top-level fields that controllers fill in.
	Fields map[string]any
	Filled []FilledField
}

const pullSecretsField = "imagePullSecrets"

// Read splits an object made by New into its content and the part that other controllers write too.
func (k Kind) Read(obj Object) (Content, MergedFields) {
	switch o := obj.(type) {
	case *corev1.Secret:
		return Content{Type: o.Type, Immutable: ptr.Deref(o.Immutable, false), Binary: o.Data}, MergedFields{}
	case *corev1.ConfigMap:
		return Content{Immutable: ptr.Deref(o.Immutable, false), Binary: o.BinaryData, Text: o.Data}, MergedFields{}
	case *unstructured.Unstructured:
		return k.readFields(o)
	default:
		panic("kinds: the object was not made by New")
	}
}

func (k Kind) readFields(obj *unstructured.Unstructured) (Content, MergedFields) {
	content, shared := Content{Fields: map[string]any{}}, MergedFields{}
	for name, value := range obj.Object {
		switch {
		case value == nil, k.ignores(name):
		case k.isWrittenByControllers(name):
			if shared.Fields == nil {
				shared.Fields = map[string]any{}
			}
			shared.Fields[name] = value
		case name == pullSecretsField && k.ID == ServiceAccounts:
			shared.PullSecrets = referenceNames(value)
		default:
			content.Fields[name] = value
		}
	}
	if record := obj.GetAnnotations()[v1alpha1.AnnotationFilledIn]; record != "" && k.ID.Custom() {
		content.Fields, shared.Filled = takeFilled(content.Fields, record)
	}
	return content, shared
}

// ignores says whether a top-level field is neither content nor has to be kept in an update.
func (k Kind) ignores(field string) bool {
	return field == "apiVersion" || field == "kind" || field == "metadata" || (field == "status" && k.HasStatus)
}

func (k Kind) isWrittenByControllers(field string) bool {
	return field == "status" || (field == "secrets" && k.ID == ServiceAccounts)
}

func referenceNames(list any) (names []string) {
	items, _ := list.([]any)
	for _, item := range items {
		reference, _ := item.(map[string]any)
		if name, ok := reference["name"].(string); ok {
			names = append(names, name)
		}
	}
	return names
}

// Build returns an object with this content and no metadata.
func (k Kind) Build(content Content, shared MergedFields) Object {
	var immutable *bool
	if content.Immutable {
		immutable = new(true)
	}
	switch k.ID {
	case Secrets:
		return &corev1.Secret{Type: content.Type, Immutable: immutable, Data: content.Binary}
	case ConfigMaps:
		return &corev1.ConfigMap{Immutable: immutable, BinaryData: content.Binary, Data: content.Text}
	default:
		fields := map[string]any{}
		maps.Copy(fields, shared.Fields)
		maps.Copy(fields, content.Fields)
		if len(shared.PullSecrets) > 0 {
			var references []any
			for _, name := range shared.PullSecrets {
				references = append(references, map[string]any{"name": name})
			}
			fields[pullSecretsField] = references
		}
		u := &unstructured.Unstructured{Object: runtime.DeepCopyJSON(fields)}
		for _, f := range shared.Filled {
			if f.Value != nil {
				_ = unstructured.SetNestedField(u.Object, f.Value, f.Path...) // StillFilled has checked that the parent field exists.
			}
		}
		u.SetGroupVersionKind(k.GVK)
		return u
	}
}
