package cli_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/neighbours"
)

// sharedByNeighbours shares three Secrets with the tenant shop through their writers' templates. For each, it returns
// what its writer does on seeing that the Secret or the template has changed.
func sharedByNeighbours(t *testing.T) (*harness.Garden, map[string]func() *corev1.Secret) {
	t.Helper()
	g, _ := gardenWithShopAndBlog(t)
	eso, certManager := neighbours.InstallExternalSecrets(g.Cluster), neighbours.InstallCertManager(g.Cluster)
	g.Apply(templated("garden", "database", forGold, "name: db") + sharedCertificate(forGold, "") +
		neighbours.ExternalSecretYAML("garden", "mail", neighbours.Shared(forGold), neighbours.ReadAll)).OK()
	certManager.Issue("garden", "tls")
	writers := map[string]func() *corev1.Secret{
		"db":   func() *corev1.Secret { return eso.Refresh("garden", "database") },
		"mail": func() *corev1.Secret { return eso.Refresh("garden", "mail") },
		"tls":  func() *corev1.Secret { return certManager.FollowTemplate("garden", "tls") },
	}
	for _, write := range writers {
		g.AwaitCurrent(write(), "shop")
	}
	return g, writers
}

func TestRevocationIsNotUndoneByTheSourcesWriter(t *testing.T) {
	t.Parallel()
	g, writers := sharedByNeighbours(t)
	g.Allotment("prune", "secret/tls", "--revoke", "--dry-run").OK()
	g.AwaitCurrent(writers["tls"](), "shop")

	t.Log("Somebody who may not see the template still revokes, and learns that it will not last.")
	operator := grant(g, "operator", "list get patch update delete", readOnlyResources+" deliveries vaultsecrets")
	operator.Allotment("prune", "secret/db", "--revoke", "--yes").Fails("its ExternalSecret cannot be read", "may be shared again")
	g.AwaitCopies("shop", "mail", "tls")
	g.AwaitCurrent(writers["db"](), "shop")

	for name, write := range writers {
		g.Allotment("prune", "secret/"+name, "--revoke", "--yes").OK()
		if role, has := write().Labels[v1alpha1.LabelRole]; has {
			t.Errorf("the writer of %s has put the role %s back", name, role)
		}
	}
	g.AwaitCopies("shop")
}

func TestShareRefusesWhatTheSourcesWriterWouldUndo(t *testing.T) {
	t.Parallel()
	g, _ := sharedByNeighbours(t)
	for name, place := range map[string]string{
		"db": "spec.target.template.metadata of ExternalSecret garden/database", "mail": "metadata of ExternalSecret garden/mail", "tls": "spec.secretTemplate of Certificate garden/tls",
	} {
		g.Allotment("share", "secret/"+name, "--tenants", "tier=silver", "--yes").Fails("was not shared", "allotment.dev/tenants", "change it in "+place)
	}
	g.Allotment("share", "secret/tls", "--role", "other", "--yes").Fails("allotment.dev/role")
	g.Allotment("share", "secret/db", "--tenants", "tier=gold", "--rename", "main", "--yes").OK()
	g.AwaitCopies("shop", "main", "mail", "tls")
}
