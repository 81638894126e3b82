package harness

import (
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// InstallCRD installs a namespaced kind that takes any fields, and gives spec.size a default.
func (c *Cluster) InstallCRD(group, kind, subresources string) {
	c.T.Helper()
	c.installCRD(group, "v1", kind, subresources)
}

// InstallRollouts installs a CRD with the name, version and subresource of Argo's Rollout.
func (c *Cluster) InstallRollouts() {
	c.T.Helper()
	c.installCRD("argoproj.io", "v1alpha1", "Rollout", "status: {}")
}

// Rollout returns an Argo Rollout with the metadata and spec of a Deployment.
func Rollout(like *appsv1.Deployment) *unstructured.Unstructured {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(like)
	utilruntime.Must(err)
	rollout := &unstructured.Unstructured{Object: fields}
	rollout.SetAPIVersion("argoproj.io/v1alpha1")
	rollout.SetKind("Rollout")
	return rollout
}

func (c *Cluster) installCRD(group, version, kind, subresources string) {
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
    - name: %[5]s
      served: true
      storage: true
      subresources: {%[4]s}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties:
            spec: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {size: {type: integer, default: 3}}}
`, plural, group, kind, subresources, version)).OK()
	c.AwaitTrue("kubectl to know "+plural, func() bool { return c.Kubectl("get", plural+"."+group).ExitCode == 0 })
}
