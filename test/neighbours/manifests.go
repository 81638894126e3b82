package neighbours

import "fmt"

// ExternalSecretYAML returns an ExternalSecret. Both metadata and spec are entries of a YAML map, written on one line.
func ExternalSecretYAML(namespace, name, metadata, spec string) string {
	return fmt.Sprintf("---\napiVersion: external-secrets.io/v1\nkind: ExternalSecret\nmetadata: {namespace: %s, name: %s, %s}\nspec: {secretStoreRef: {name: store}, %s}\n",
		namespace, name, metadata, spec)
}

// CertificateYAML returns a Certificate whose Secret has the same name. spec has further entries, written on one line.
func CertificateYAML(namespace, name, spec string) string {
	return fmt.Sprintf("---\napiVersion: cert-manager.io/v1\nkind: Certificate\nmetadata: {namespace: %s, name: %s}\nspec: {secretName: %[2]s, issuerRef: {name: ca}, %[3]s}\n",
		namespace, name, spec)
}

// ReadAll is the part of an ExternalSecret's spec that reads every property of the store's key db.
const ReadAll = "dataFrom: [{extract: {key: db}}]"

// Shared returns the labels and annotations that make a source, for a template or for metadata.
func Shared(annotations string) string {
	return "labels: {allotment.dev/role: shared}, annotations: {" + annotations + "}"
}
