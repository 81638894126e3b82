package harness

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

var helmPath = sync.OnceValues(func() (string, error) {
	if path, err := exec.LookPath("helm"); err == nil {
		return path, nil
	}
	dir, err := controlplane.Conda(context.Background(), "kubernetes-helm=4")
	return filepath.Join(dir, "helm"), err
})

// Helm runs Helm with values on its standard input.
func Helm(t *testing.T, env []string, values string, args ...string) Result {
	t.Helper()
	path, err := helmPath()
	if err != nil {
		t.Fatalf("helm is not on PATH and could not be fetched: %v", err)
	}
	return Run(t, env, values, path, args...)
}

// MakeDist runs `make dist` in a checkout, with further variables such as "VERSION=1.2.3", and returns the folder of the release.
func MakeDist(t *testing.T, checkout string, variables ...string) string {
	t.Helper()
	helm, err := helmPath()
	if err != nil {
		t.Fatalf("helm is not on PATH and could not be fetched: %v", err)
	}
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "make", append([]string{"-C", checkout, "dist", "DIST=" + dir}, variables...)...)
	cmd.Env = append(os.Environ(), "PATH="+os.Getenv("PATH")+string(filepath.ListSeparator)+filepath.Dir(helm))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return dir
}

// StartPod does the kubelet's job for the controller's Deployment. It starts a program with the Deployment's arguments, environment
// and ServiceAccount, behind a proxy of its own, and waits until the program is ready. Only the listening addresses differ: they
// are on loopback. The test fails if any of the program's requests is forbidden.
func (c *Cluster) StartPod(program string, deployment *appsv1.Deployment) *Garden {
	c.T.Helper()
	spec := deployment.Spec.Template.Spec
	account := c.AsServiceAccount(deployment.Namespace, spec.ServiceAccountName)
	c.Await("the controller's rights", func() error { return account.Client.List(c.Context(), &v1alpha1.TenantList{}) })

	var env []string
	for _, variable := range spec.Containers[0].Env {
		env = append(env, variable.Name+"="+variable.Value)
	}
	proxy := NewProxy(c.T, account.Config)
	controller := c.Through(proxy.Config).launch(program, env, spec.Containers[0].Args)
	c.T.Cleanup(func() { c.AssertNothingForbidden(proxy) })
	controller.AwaitReady()
	return &Garden{Cluster: c, Proxy: proxy, Controller: controller}
}

// AssertNothingForbidden fails the test if RBAC or a guard has refused a request that passed the proxy.
func (c *Cluster) AssertNothingForbidden(proxy *Proxy) {
	c.T.Helper()
	refused := slices.DeleteFunc(proxy.Requests(Match{}), func(r Request) bool { return r.Status != http.StatusForbidden })
	if len(refused) > 0 {
		c.T.Errorf("the controller was forbidden:\n%s", refused)
	}
}

// ControllerDeployment returns an empty Deployment with the name of the chart's, as installed in allotment-system, to pass to Get.
func ControllerDeployment() *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: "allotment-system", Name: "allotment"}}
}
