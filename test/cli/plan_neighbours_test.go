package cli_test

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/neighbours"
)

// gardenWithShopAndBlog has the tenants shop, which is gold, and blog. It also returns their manifests.
func gardenWithShopAndBlog(t *testing.T) (*harness.Garden, string) {
	t.Helper()
	g, tenants := newGarden(t, "--prune-delay=0s"), tenantYAML("shop", "tier: gold", "")+tenantYAML("blog", "", "")
	g.Apply(tenants).OK()
	g.AwaitReady("shop", "blog")
	return g, tenants
}

func planOf(c *harness.Cluster, manifests string, flags ...string) harness.Result {
	c.T.Helper()
	return c.AllotmentWithInput(manifests, append([]string{"plan", "-f", "-"}, flags...)...)
}

// templated returns an ExternalSecret whose template makes a source. target has further entries of spec.target.
func templated(namespace, name, annotations, target string) string {
	return neighbours.ExternalSecretYAML(namespace, name, "", "target: {template: {metadata: {"+neighbours.Shared(annotations)+"}}, "+target+"}, "+neighbours.ReadAll)
}

func sharedCertificate(annotations, spec string) string {
	return neighbours.CertificateYAML("garden", "tls", "secretTemplate: {"+neighbours.Shared(annotations)+"}, "+spec)
}

const forGold = "allotment.dev/tenants: tier=gold"

func TestPlanJudgesTemplatesWithoutTheirCRDs(t *testing.T) {
	t.Parallel()
	g, _ := gardenWithShopAndBlog(t)
	g.Apply(tenantYAML("cart", "", "parent: shop")).OK()
	g.AwaitReady("cart")
	var text string
	assertWritesNothing(g, func(c *harness.Cluster) {
		text = assertExit(t, 1, planOf(c, templated("garden", "db", forGold+", allotment.dev/keys: password", "")+
			neighbours.ExternalSecretYAML("tenant-shop", "mail", neighbours.Shared(""), neighbours.ReadAll)))
	})
	harness.AssertSays(t, text, "+ Secret db from garden/db tenant-cart, tenant-shop", "+ Secret mail from tenant-shop/mail tenant-cart",
		"the keys from dataFrom; the values, since the store was not asked: ExternalSecret garden/db")
	assertOmits(t, text, "is held", "tenant-blog")
	harness.AssertSays(t, assertExit(t, 1, g.Allotment("plan", "-f", "../../examples/sharing/certificate.yaml")),
		"+ Secret internal-ca from garden/wildcard tenant-blog, tenant-cart, tenant-shop", "whether the issuer gives a ca.crt")

	t.Log("The keys that a manifest spells out are known, so a typo in one shows.")
	harness.AssertSays(t, assertExit(t, 1, planOf(g.Cluster, sharedCertificate("allotment.dev/keys: tls.cert", ""))), `has no key "tls.cert"`)
	harness.AssertSays(t, assertExit(t, 1, planOf(g.Cluster, templated("default", "db", "", ""))), "Secret default/db stands neither in the garden nor")
	planOf(g.Cluster, sharedCertificate("allotment.dev/protected: true", "")).Fails("standard input:2", "spec.secretTemplate.annotations", "put it in quotes")
	planOf(g.Cluster, strings.Replace(sharedCertificate("", ""), "Certificate", "certificate", 1)).Fails(`has no kind "certificate"; write Certificate`)
	harness.AssertSays(t, planOf(g.Cluster, templated("garden", "db", "", "name: My_DB")).Stdout, `does not change Secret "My_DB": that is no valid name`)

	t.Log("One that makes no source is passed over like any other manifest, even if it is wrong.")
	unrelated := neighbours.CertificateYAML("garden", "own", "dnsNames: 3") + neighbours.ExternalSecretYAML("garden", "own", "", neighbours.ReadAll)
	harness.AssertSays(t, planOf(g.Cluster, unrelated).OK(), "No changes.", "a kind that is not copied: Certificate garden/own", "a kind that is not copied: ExternalSecret garden/own")
	misplaced := neighbours.ExternalSecretYAML("garden", "db", neighbours.Shared(""), "target: {template: {type: Opaque}}, "+neighbours.ReadAll)
	harness.AssertSays(t, planOf(g.Cluster, misplaced).OK(), "does not pass it on to its Secret; put it in spec.target.template.metadata.labels")
}

func TestPlanSaysWhatAnEditOfAnExternalSecretDoes(t *testing.T) {
	t.Parallel()
	g, _ := gardenWithShopAndBlog(t)
	eso := neighbours.InstallExternalSecrets(g.Cluster)
	// follow plans a manifest, and then applies it.
	follow := func(manifest string, says ...string) string {
		t.Helper()
		text := assertExit(t, 1, planOf(g.Cluster, manifest))
		harness.AssertSays(t, text, says...)
		g.Apply(manifest).OK()
		eso.Refresh("garden", "db")
		return text
	}
	first := templated("garden", "db", forGold, "")
	follow(first, "+1 ~0 -0 copies", "+ Secret db from garden/db tenant-shop")
	g.AwaitCopies("shop", "db")
	harness.AssertSays(t, planOf(g.Cluster, first).OK(), "No changes.")

	t.Log("A new audience keeps the content, so the copy that exists is not written.")
	const forAll = `allotment.dev/tenants: "*"`
	wider := templated("garden", "db", forAll, "")
	reviewer := grant(g, "reviewer", "list get", readOnlyResources)
	harness.AssertSays(t, assertExit(t, 1, planOf(reviewer, wider, "--fail-on=widening")), "+1 ~0 -0 copies", "you may not get externalsecrets")
	planOf(reviewer, first).OK()
	assertOmits(t, follow(wider, "+1 ~0 -0 copies", "Widened audiences + Secret db from garden/db tenant-blog"), "Not judged")
	g.AwaitCopies("blog", "db")
	harness.AssertSays(t, assertExit(t, 1, planOf(g.Cluster, strings.Replace(wider, "key: db", "key: other", 1))), "+0 ~2 -0 copies", "whether its values change is unknown")

	t.Log("A template with data of its own takes the store's keys away, and its values are not shown.")
	url := strings.Replace(wider, "template: {", "template: {data: {url: '"+harness.Value()+":{{ .password }}'}, ", 1)
	follow(url, "loses the keys password, user; gains the keys url", "spec.target.template.data.url: (none) -> (hidden)")
	g.AwaitCurrent(eso.Refresh("garden", "db"), "shop", "blog")

	t.Log("A new target takes the place of the old one.")
	follow(templated("garden", "db", forAll, "name: main"), "+2 ~0 -2 copies", "Secret garden/db is deleted, since it is no longer the target")
	g.AwaitCopies("blog", "main")
	harness.AssertSays(t, assertExit(t, 1, planOf(g.Cluster, templated("garden", "db", forGold, "name: main, immutable: true"))),
		`ExternalSecret "db" does not change Secret "main": its target is immutable`)
	harness.AssertSays(t, assertExit(t, 1, planOf(g.Cluster, templated("garden", "second", forGold, "name: main"))), `the Secret belongs to ExternalSecret "db"`)
	harness.AssertSays(t, assertExit(t, 1, planOf(g.Cluster, templated("tenant-shop", "main", "", ""))), "that is a copy")

	t.Log("A label that leaves the template leaves the Secret.")
	follow(neighbours.ExternalSecretYAML("garden", "db", "", "target: {name: main}, "+neighbours.ReadAll), "+0 ~0 -2 copies")
	g.AwaitCopies("blog")
}

func TestPlanSaysWhatAnEditOfACertificateDoes(t *testing.T) {
	t.Parallel()
	g, _ := gardenWithShopAndBlog(t)
	certManager := neighbours.InstallCertManager(g.Cluster)
	certManager.CA = ""
	g.Apply(sharedCertificate(forGold, "dnsNames: [a.example]")).OK()
	certManager.Issue("garden", "tls")
	g.AwaitCopies("shop", "tls")

	says := func(manifest string, parts ...string) {
		t.Helper()
		harness.AssertSays(t, assertExit(t, 1, planOf(g.Cluster, manifest)), parts...)
	}
	says(sharedCertificate(`allotment.dev/tenants: "*"`, "dnsNames: [a.example], renewBefore: 1h"), "+1 ~0 -0 copies")
	says(sharedCertificate(forGold, "dnsNames: [b.example]"), "+0 ~1 -0 copies", "whether its values change is unknown", "the issuer was not asked")
	says(sharedCertificate(forGold+", allotment.dev/keys: ca.crt", "dnsNames: [a.example]"), `has no key "ca.crt"`)
	says(strings.Replace(sharedCertificate(forGold, "dnsNames: [a.example]"), "secretName: tls", "secretName: next", 1),
		"+1 ~0 -0 copies", "Secret garden/tls stays, and is no longer renewed")

	t.Log("An annotation that leaves the template is a lost one.")
	lost := sharedCertificate("", "dnsNames: [a.example]")
	harness.AssertSays(t, assertExit(t, 1, planOf(g.Cluster, lost, "--fail-on=loss")), "is held", "allotment.dev/tenants")
	g.Apply(lost).OK()
	certManager.FollowTemplate("garden", "tls")
	g.AwaitDelivery("garden", "secret.tls", "InvalidSource")
}

func TestPlanFollowsAPrunedExternalSecretOrCertificate(t *testing.T) {
	t.Parallel()
	g, tenants := gardenWithShopAndBlog(t)
	eso, certManager := neighbours.InstallExternalSecrets(g.Cluster), neighbours.InstallCertManager(g.Cluster)
	owning, certificate := templated("garden", "db", forGold, ""), sharedCertificate(forGold, "")
	// Without a template, the Secret also gets kubectl's annotation, as if it had been applied itself.
	orphaning := neighbours.ExternalSecretYAML("garden", "mail", neighbours.Shared(forGold), "target: {creationPolicy: Orphan}, "+neighbours.ReadAll)
	// This Secret is in the files, and the ExternalSecret only adds keys to it.
	skeleton, merging := sourceYAML("garden", "api", forGold, "1"), neighbours.ExternalSecretYAML("garden", "api", "", "target: {creationPolicy: Merge}, "+neighbours.ReadAll)
	all := tenants + owning + orphaning + certificate + skeleton + merging
	g.Apply(all + neighbours.CertificateYAML("garden", "unrelated", "")).OK()
	for _, name := range []string{"db", "mail", "api"} {
		g.AwaitCurrent(eso.Refresh("garden", name), "shop")
	}
	g.AwaitCurrent(certManager.Issue("garden", "tls"), "shop")
	certManager.Issue("garden", "unrelated")

	whole := planOf(g.Cluster, all, "--prune", "--all").OK()
	harness.AssertSays(t, whole, "No changes.")
	assertOmits(t, whole, "Missing from the files")
	without := func(manifest, instead string) string {
		t.Helper()
		return assertExit(t, 1, planOf(g.Cluster, strings.Replace(all, manifest, instead, 1), "--prune", "--all"))
	}
	harness.AssertSays(t, without(owning, ""), "+0 ~0 -1 copies", "ExternalSecret garden/db is missing from the files; Secret garden/db is deleted with it")
	harness.AssertSays(t, without(orphaning, ""), "ExternalSecret garden/mail is missing from the files; Secret garden/mail stays, and is no longer renewed")
	harness.AssertSays(t, without(certificate, ""), "Certificate garden/tls is missing from the files; Secret garden/tls stays, and is no longer renewed")
	harness.AssertSays(t, without(skeleton, ""), "+0 ~0 -1 copies", "its creationPolicy is Merge, and the Secret does not exist")
	harness.AssertSays(t, without(orphaning, strings.Replace(orphaning, "Orphan", "Owner", 1)), "Protection lifted ~ ExternalSecret garden/mail its Secret will be deleted with it")

	t.Log("Another ExternalSecret takes the place of one that goes.")
	renamed := without(owning, templated("garden", "database", forGold, "name: db"))
	harness.AssertSays(t, renamed, "+0 ~1 -0 copies", "whether its values change is unknown")
	assertOmits(t, renamed, "loses the keys", "belongs to")
}

func TestPlanJudgesAnExternalSecretThatIsASourceItself(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	eso := neighbours.InstallExternalSecrets(c)
	g := startAndAwaitSettings(c.Garden(), "--kinds=secrets,externalsecrets.external-secrets.io")
	shop, both := tenantYAML("shop", "", ""), neighbours.ExternalSecretYAML("garden", "db", neighbours.Shared(""), neighbours.ReadAll)
	parts := []string{"ExternalSecret db from garden/db tenant-shop", " Secret db from garden/db tenant-shop"}
	harness.AssertSays(t, assertExit(t, 1, planOf(c, shop+both)), parts...)
	g.Apply(shop + both).OK()
	g.AwaitCurrent(eso.Refresh("garden", "db"), "shop")
	harness.AssertSays(t, assertExit(t, 1, planOf(c, shop, "--prune", "--all")), append(parts, "1 object missing", "Secret garden/db is deleted with it")...)
}
