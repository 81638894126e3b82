package cli_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestShareSetsRoleAndAudienceInOneWrite(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	secret := harness.Secret("garden", "wildcard", "token="+harness.Value())
	g.Create(harness.Labelled(harness.Tenant("gold"), "tier=gold"), harness.Labelled(harness.Tenant("tin"), "tier=tin"), secret, harness.Secret("default", "astray"))
	g.AwaitReady("gold", "tin")

	assertWritesNothing(g, func(c *harness.Cluster) {
		harness.AssertSays(t, c.Allotment("share", "secret/wildcard", "--role", "tls", "--dry-run=client").OK(), "+2 ~0 -0 copies", "tenant-gold, tenant-tin")
		c.Allotment("share", "secret/wildcard").Fails("--role needs a word")
		c.Allotment("share", "secret/wildcard", "--role", "tls", "--tenants", "").Fails("was not shared", "empty")
		c.Allotment("share", "secret/wildcard", "--role", "tls", "--keys", "tokne").Fails(`did you mean "token"?`)
		c.Allotment("share", "secret/astray", "-n", "default", "--role", "tls").Fails("neither in the garden")
	})
	writes := writesOf(g, func(c *harness.Cluster) {
		harness.AssertSays(t, c.Allotment("share", "secret/wildcard", "--role", "tls", "--tenants", "tier=gold").OK(), "+1 ~0 -0 copies in 1 namespace", "tenant-gold")
	})
	if len(writes) != 1 {
		t.Errorf("want one write, got:\n%s", writes)
	}
	g.Allotment("wait", "secret/wildcard").OK()
	g.AwaitCurrent(secret, "gold")
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: "tenant-tin"})

	assertWritesNothing(g, func(c *harness.Cluster) {
		c.Allotment("share", "secret/wildcard", "--tenants", "tier=tin").Fails("Removals", "no terminal to ask on", "--yes")
		c.Allotment("share", "secret/wildcard", "-n", "tenant-gold", "--role", "tls").Fails("is a copy", "garden/wildcard")
	})
	g.Allotment("share", "secret/wildcard", "--tenants", "tier=tin", "--yes").OK()
	g.AwaitCopies("gold")
	g.AwaitCopies("tin", "wildcard")
}

func TestShareAndPlanWarnOfAPlatformsOwnNamespaces(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	secret := harness.Secret("garden", "pull-secret", corev1.DockerConfigJsonKey+"={}")
	secret.Type = corev1.SecretTypeDockerConfigJson
	g.Create(secret, harness.Namespace("web"),
		harness.Namespace("openshift-etcd"), harness.Namespace("istio-system"), harness.Namespace("longhorn-system"))

	for _, command := range [][]string{
		{"share", "secret/pull-secret", "--role=registry", "--namespaces=*", "--dry-run"},
		{"plan", "-f", "../../examples/sharing/pull-secret.yaml", "--fail-on=loss,widening"},
	} {
		harness.AssertSays(t, g.Allotment(command...).OK(), "Secret garden/pull-secret reaches", "namespaces: istio-system, longhorn-system;", "excludeNamespaces")
		out := g.Allotment(append(command, "--exclude-namespaces=istio-*,longhorn-*")...).OK()
		if strings.Contains(out, "platform") || !strings.Contains(out, "web") {
			t.Errorf("with those namespaces reserved, want a copy for web and no warning from %s:\n%s", command[0], out)
		}
	}
}
