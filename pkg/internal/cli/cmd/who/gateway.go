package who

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// gatewayReferences are the fields in which a Gateway can name a Secret or a ConfigMap. The last two are where earlier
// versions of the Gateway API had the fields above them.
var gatewayReferences = []string{
	"spec.listeners.tls.certificateRefs",
	"spec.infrastructure.parametersRef",
	"spec.tls.frontend.default.validation.caCertificateRefs",
	"spec.tls.frontend.perPort.tls.validation.caCertificateRefs",
	"spec.tls.backend.clientCertificateRef",
	"spec.listeners.tls.frontendValidation.caCertificateRefs",
	"spec.backendTLS.clientCertificateRef",
}

// referencesOf returns the Secrets and ConfigMaps that a Gateway names, whether or not a ReferenceGrant allows that.
func referencesOf(gateway *unstructured.Unstructured) (keys []object.Key) {
	for _, path := range gatewayReferences {
		for _, ref := range objectsAt(gateway.Object, strings.Split(path, ".")) {
			field := func(name string) string {
				value, _ := ref[name].(string)
				return value
			}
			kind := map[string]kinds.ID{"": kinds.Secrets, "Secret": kinds.Secrets, "ConfigMap": kinds.ConfigMaps}[field("kind")]
			if kind != "" && field("group") == "" {
				keys = append(keys, object.Key{Kind: kind, Namespace: cmp.Or(field("namespace"), gateway.GetNamespace()), Name: field("name")})
			}
		}
	}
	return keys
}

// objectsAt follows a path of fields, through every item of the lists on its way.
func objectsAt(value any, path []string) (found []map[string]any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			found = append(found, objectsAt(item, path)...)
		}
	case map[string]any:
		if len(path) == 0 {
			return []map[string]any{value}
		}
		return objectsAt(value[path[0]], path[1:])
	}
	return found
}
