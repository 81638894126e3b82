package harness

import (
	"fmt"
	"strings"
)

// InstallCRD installs a namespaced kind that takes any fields, and gives spec.size a default.
func (c *Cluster) InstallCRD(group, kind, subresources string) {
	c.T.Helper()
	plural := strings.ToLower(kind) + "s"
	c.Apply(fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]s.%[2]s}
spec:
  group: %[2]s
  scope: Namespaced
  names: {plural: %[1]s, kind: %[3]s}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {%[4]s}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties:
            spec: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {size: {type: integer, default: 3}}}
`, plural, group, kind, subresources)).OK()
	c.AwaitTrue("kubectl to know "+plural, func() bool { return c.Kubectl("get", plural+"."+group).ExitCode == 0 })
}
