package chaos

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

var decoder = serializer.NewCodecFactory(controlplane.Scheme).UniversalDeserializer()

// decode returns nil for a deletion.
func decode[T any](h *history, event etcdEvent) *T {
	if event.Type == "DELETE" {
		return nil
	}
	object, _, err := decoder.Decode(event.KV.Value, nil, nil)
	typed, ok := any(object).(*T)
	if !ok {
		h.report(ruleNoCrash, "the monitor cannot read %s: %v", event.KV.Key, err)
	}
	return typed
}

func secretVersion(s *corev1.Secret) *objectVersion {
	if s == nil {
		return nil
	}
	data := map[string]string{}
	for key, value := range s.Data {
		data[key] = string(value)
	}
	return &objectVersion{meta: s.ObjectMeta, data: data, secretType: s.Type, immutable: ptr.Deref(s.Immutable, false)}
}

func configMapVersion(c *corev1.ConfigMap) *objectVersion {
	if c == nil {
		return nil
	}
	return &objectVersion{meta: c.ObjectMeta, data: c.Data, immutable: ptr.Deref(c.Immutable, false)}
}

// widgetVersion returns nil for a deletion.
func widgetVersion(h *history, event etcdEvent) *objectVersion {
	if event.Type == "DELETE" {
		return nil
	}
	var stored struct {
		Metadata metav1.ObjectMeta
		Spec     map[string]string
	}
	if err := json.Unmarshal(event.KV.Value, &stored); err != nil {
		h.report(ruleNoCrash, "the monitor cannot read %s: %v", event.KV.Key, err)
	}
	return &objectVersion{meta: stored.Metadata, data: stored.Spec}
}
