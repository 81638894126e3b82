package who

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func TestAGatewayRefersToSecretsAndConfigMapsInAnyNamespace(t *testing.T) {
	gateway := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(`
metadata: {namespace: edge}
spec:
  listeners:
    - {name: plain}
    - {tls: malformed}
    - tls:
        certificateRefs: [{name: own}, {group: "", kind: Secret, namespace: shop, name: theirs}, {group: example.com, kind: Secret, name: custom}, {kind: Service, name: other}]
        frontendValidation: {caCertificateRefs: [{kind: ConfigMap, name: earlier-ca}]}
  infrastructure: {parametersRef: {group: "", kind: ConfigMap, name: parameters}}
  backendTLS: {clientCertificateRef: {name: earlier-client}}
  tls:
    backend: {clientCertificateRef: {name: client}}
    frontend:
      default: {validation: {caCertificateRefs: [{kind: ConfigMap, name: ca}]}}
      perPort: [{port: 443, tls: {validation: {caCertificateRefs: [{kind: ConfigMap, name: port-ca}]}}}]
`), &gateway.Object); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, key := range referencesOf(gateway) {
		got = append(got, string(key.Kind)+" "+key.Path())
	}
	want := []string{
		"secrets edge/own", "secrets shop/theirs", "configmaps edge/parameters", "configmaps edge/ca", "configmaps edge/port-ca",
		"secrets edge/client", "configmaps edge/earlier-ca", "secrets edge/earlier-client",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
