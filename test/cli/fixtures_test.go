package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// newGarden returns a garden whose controller has published its settings.
func newGarden(t *testing.T, flags ...string) *harness.Garden {
	t.Helper()
	return startAndAwaitSettings(harness.NewCluster(t).Garden(), flags...)
}

func startAndAwaitSettings(g *harness.Garden, flags ...string) *harness.Garden {
	g.T.Helper()
	g.Start(flags...)
	g.AwaitPresent(harness.PublishedSettings())
	return g
}

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	harness.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	harness.Must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// grant gives a user the verbs on resources of Allotment, RBAC and the core group, and waits until the rights are in force.
func grant(g *harness.Garden, user, verbs, resources string) *harness.Cluster {
	g.T.Helper()
	g.Create(&rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: user}, Rules: []rbacv1.PolicyRule{{
		APIGroups: []string{"", rbacv1.GroupName, v1alpha1.GroupVersion.Group}, Verbs: strings.Fields(verbs), Resources: strings.Fields(resources),
	}}}, harness.ClusterRoleBinding(user, user))
	c := g.As(user)
	g.AwaitTrue("the rights of "+user, func() bool {
		return c.Kubectl("auth", "can-i", strings.Fields(verbs)[0], strings.Fields(resources)[0]).ExitCode == 0
	})
	return c
}

func defaultAccount(tenant string) *corev1.ServiceAccount {
	return harness.ServiceAccount(harness.NamespaceOf(tenant), "default")
}

const (
	pullSecret = "allotment.dev/image-pull-secret-for=default"
	required   = "allotment.dev/required=true"
)

const readOnlyResources = "secrets configmaps rolebindings serviceaccounts namespaces tenants memberclusters"
