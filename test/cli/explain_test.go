package cli_test

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestExplainNamesTheRuleThatDecided(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	annotated := func(name string, annotations ...string) {
		g.Create(harness.Annotated(harness.Source(name), annotations...))
	}
	g.Create(harness.Labelled(harness.Tenant("acme"), "tier=silver"), harness.Child("shop", "acme"), harness.Namespace("ci"),
		harness.TenantWith("strict", v1alpha1.TenantSpec{Roles: v1alpha1.Roles{"tls"}}), harness.Child("leaf", "strict"), harness.Child("lost", "nobody"),
		harness.Namespace("tenant-squatted"), harness.Tenant("squatted"), harness.Secret("garden", "private", "token="+harness.Value()))
	g.AwaitReady("acme", "shop", "strict", "leaf")
	g.Create(harness.Secret("tenant-shop", "clash", "token=mine"), harness.Secret("ci", "adopted", "token=other"),
		harness.In("tenant-acme", harness.Annotated(harness.Source("mirror"), "allotment.dev/rename=registry")), harness.In("tenant-acme", harness.Source("team")))
	annotated("registry")
	annotated("clash")
	annotated("gold", "allotment.dev/tenants=tier=gold", "allotment.dev/tenants.ca=*", "allotment.dev/rename.ca=ca")
	annotated("plain", "allotment.dev/namespaces=c.*,def.*")
	annotated("opt-in", "allotment.dev/namespace-selector=wants=it")
	annotated("adopted", "allotment.dev/namespaces=ci", "allotment.dev/on-conflict=Adopt")
	annotated("quota", "allotment.dev/required=true")
	annotated("typo", "allotment.dev/tenant=*")
	annotated("paused", "allotment.dev/paused=true")
	g.AwaitCopies("shop", "ca", "quota", "registry", "team")
	for _, name := range []string{"registry", "gold", "plain", "quota"} {
		g.AwaitDelivery("garden", "secret."+name, v1alpha1.ReasonDelivered)
	}

	for _, c := range []struct{ args, result, rule, object, words string }{
		{"secret/registry shop", "yes", "copy", "Secret tenant-shop/registry", "is there, and current"},
		{"Secrets/registry ns/tenant-shop", "yes", "copy", "Secret tenant-shop/registry", "is there"},
		{"secret/registry leaf", "no", "roles", "Tenant strict", `add "registry" to spec.roles of Tenant "strict"`},
		{"secret/quota leaf", "yes", "roles", "Secret garden/quota", "spec.roles does not apply"},
		{"secret/gold shop", "yes", "audience", "Secret garden/gold", "which has tier=silver"},
		{"secret/clash shop", "no", "copy", "Secret tenant-shop/clash", "is not managed by Allotment"},
		{"secret/adopted ci", "no", "copy", "Secret ci/adopted", "differs from the source"},
		{"secret/mirror shop -n tenant-acme", "no", "copy", "Secret garden/registry", "is taken by the source garden/registry"},
		{"secret/team leaf -n tenant-acme", "no", "offer", "Namespace tenant-acme", "only to the tenants below"},
		{"secret/plain ci", "yes", "audience", "Secret garden/plain", `allotment.dev/namespaces="c.*,def.*"`},
		{"secret/plain default", "no", "audience", "Secret garden/plain", "is reserved"},
		{"secret/plain shop", "no", "audience", "Secret garden/plain", "names only plain namespaces"},
		{"secret/opt-in ci", "no", "audience", "Secret garden/opt-in", "which has no label wants"},
		{"secret/private shop", "no", "source", "Secret garden/private", "lacks the label allotment.dev/role"},
		{"secret/typo shop", "held", "source", "Secret garden/typo", `did you mean "allotment.dev/tenants"?`},
		{"secret/paused shop", "held", "source", "Secret garden/paused", "remove its annotation allotment.dev/paused"},
		{"secret/registry lost", "held", "target", "Tenant lost", `Tenant "nobody", the parent of "lost", does not exist`},
		{"secret/registry squatted", "no", "target", "Namespace tenant-squatted", "to adopt it"},
	} {
		out := g.Allotment(append([]string{"explain", "-o", "json"}, strings.Fields(c.args)...)...).OK()
		answer := decode[struct {
			Result string
			Checks []struct{ Rule, Object, Message, Remedy string }
		}](t, out)
		found := false
		for _, check := range answer.Checks {
			isWanted := check.Rule == c.rule && check.Object == c.object && strings.Contains(check.Message+check.Remedy, c.words)
			found = found || isWanted
		}
		if answer.Result != c.result || !found {
			t.Errorf("want %+v, got:\n%s", c, out)
		}
	}

	harness.AssertSays(t, g.Allotment("explain", "secret/registry", "leaf").OK(), "Tenant leaf does not get Secret garden/registry.", `What to change add "registry"`)
	g.Allotment("explain", "secret/regsitry", "shop").Fails(`did you mean "registry"?`)
	g.Allotment("explain", "secrte/registry", "shop").Fails(`did you mean "secrets"?`)
	g.Allotment("explain", "secret/registry", "shpo").Fails(`did you mean "shop"?`)
	g.Allotment("explain", "registry", "shop").Fails("is not KIND/NAME")

	g.Stop()
	g.Rotate(harness.Source("registry"))
	harness.AssertSays(t, g.Allotment("explain", "secret/registry", "shop").OK(), "not in place yet", "see that the controller runs")
}
