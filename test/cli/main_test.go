// Package cli_test runs the commands as a user would, against a real control plane and controller.
//
// Most files have the stories of the command that they are named after. The others cover all commands:
//   - interrupted: dry runs, and a kill after each write, for each row of writing_commands;
//   - input: which files the commands accept;
//   - kubectl_conventions, terminal and oidc: flags, settings, prompts and logins;
//   - members: the commands in a hub that has a member.
package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

func TestMain(m *testing.M) {
	vaults.Find()
	harness.Main(m)
}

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

func assertOmits(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(harness.CollapseSpaces(output), part) {
			t.Errorf("want no %q in:\n%s", part, output)
		}
	}
}

// assertExit checks a command's exit code, and returns its standard output.
func assertExit(t *testing.T, code int, r harness.Result) string {
	t.Helper()
	if r.ExitCode != code {
		t.Fatalf("the command exited with %d, want %d:\n%s%s", r.ExitCode, code, r.Stdout, r.Stderr)
	}
	return r.Stdout
}

func decode[T any](t *testing.T, output string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(output), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, output)
	}
	return value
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

// writesOf runs act as the administrator behind a proxy, and returns the writes that it made.
func writesOf(g *harness.Garden, act func(*harness.Cluster)) harness.Requests {
	g.T.Helper()
	proxy := harness.NewProxy(g.T, g.Config)
	act(g.Through(proxy.Config))
	return proxy.Requests(harness.Match{Verb: harness.Write})
}

func assertWritesNothing(g *harness.Garden, act func(*harness.Cluster)) {
	g.T.Helper()
	if writes := writesOf(g, act); len(writes) > 0 {
		g.T.Errorf("want no writes, got:\n%s", writes)
	}
}

func defaultAccount(tenant string) *corev1.ServiceAccount {
	return harness.ServiceAccount(harness.NamespaceOf(tenant), "default")
}
