package cli_test

import (
	"fmt"

	"github.com/allotment-dev/allotment/test/harness"
)

func tenantYAML(name, labels, spec string) string {
	return fmt.Sprintf("---\napiVersion: allotment.dev/v1alpha1\nkind: Tenant\nmetadata: {name: %s, labels: {%s}}\nspec: {%s}\n", name, labels, spec)
}

func sourceYAML(namespace, name, annotations, value string) string {
	return fmt.Sprintf("---\napiVersion: v1\nkind: Secret\nmetadata: {namespace: %s, name: %s, labels: {allotment.dev/role: %[2]s}, annotations: {%s}}\nstringData: {token: %s}\n",
		namespace, name, annotations, harness.Canary+value)
}

func subtenantYAML(namespace, name, labels, spec string) string {
	return fmt.Sprintf("---\napiVersion: allotment.dev/v1alpha1\nkind: Subtenant\nmetadata: {namespace: %s, name: %s, labels: {%s}}\nspec: {%s}\n", namespace, name, labels, spec)
}

func quotaYAML(hard string) string {
	return fmt.Sprintf("---\n{apiVersion: v1, kind: ResourceQuota, metadata: {namespace: garden, name: limits, labels: {allotment.dev/role: limits}}, spec: {hard: {%s}}}\n", hard)
}

func vaultSecretYAML(namespace, name, path, annotations string) string {
	return fmt.Sprintf(`---
apiVersion: allotment.dev/v1alpha1
kind: VaultSecret
metadata: {namespace: %s, name: %s}
spec:
  address: https://127.0.0.1:8200
  auth: {tokenSecretRef: {name: absent}}
  path: %s
  template: {labels: {allotment.dev/role: %[2]s}, annotations: {%[4]s}}
`, namespace, name, path, annotations)
}
