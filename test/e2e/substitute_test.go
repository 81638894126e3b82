package e2e

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// valueIn returns a value of a tenant's copy of db.
func valueIn(g *harness.Garden, tenant, key string) string {
	g.T.Helper()
	copied := harness.Secret(harness.NamespaceOf(tenant), "db")
	g.AwaitPresent(copied)
	return string(copied.Data[key])
}

func TestTokensAreReplacedForEachTenantAndOnlyTheirCopiesRewritten(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	binary := "\x00\xff\xfeTE\x80AM"
	source := harness.Source("config", "url=https://NS.example.com/TEAM/TEAM-LEAD/${HOME}/{{ x }}", "TEAM=key", "binary="+binary, "loop=NAME")
	harness.Annotated(harness.Labelled(source, "owner=TEAM", v1alpha1.LabelRole+"=TEAM"), "note=for NAME", v1alpha1.AnnotationTenants+"=*", v1alpha1.AnnotationNamespaces+"=plain")
	acme := harness.Labelled(harness.Tenant("acme"), "team=NS", "lead=pat")
	g.Create(harness.Namespace("plain"), acme, harness.Child("shop", "acme"), harness.Labelled(harness.Child("blog", "acme"), "team=web"), harness.Tenant("bare"),
		withSubstitute(source, " TEAM = label: team,\r\n TEAM-LEAD=label:lead\nNS=namespace NAME=Tenant,\n"))
	expect := func(tenant, team string) *corev1.Secret {
		return g.AwaitData(harness.NamespaceOf(tenant), "config",
			fmt.Sprintf("url=https://tenant-%s.example.com/%s/pat/${HOME}/{{ x }}", tenant, team), "TEAM=key", "binary="+binary, "loop="+tenant)
	}
	expect("acme", "NS")
	expect("shop", "NS")
	if blog := expect("blog", "web"); blog.Labels["owner"] != "web" || blog.Annotations["note"] != "for blog" || blog.Labels[v1alpha1.LabelRole] != "TEAM" {
		t.Errorf("the copy's metadata is %v %v", blog.Labels, blog.Annotations)
	}

	t.Log("A target that lacks a variable fails alone, and is told which.")
	harness.AssertContains(t, g.AwaitReason("bare", v1alpha1.ReasonCopyFailed), `Tenant "bare" has no label lead`)
	harness.AssertContains(t, fmt.Sprint(awaitDeliveryCounts(g, source, v1alpha1.ReasonCopyFailed, 5, 3, 2).Status.Failing), "a plain namespace has only the variable namespace")
	harness.AssertContains(t, g.Allotment("explain", "secret/config", "bare").OK(), "needs the variable label:lead", "label it or an ancestor")
	g.AwaitCopies("bare")

	t.Log("A label changes.")
	manifest := "{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: acme, labels: {team: core, lead: pat}}}"
	harness.AssertContains(t, g.AllotmentWithInput(manifest, "plan", "-f", "-").Stdout, "+0 ~2 -0 copies in 2 namespaces")
	writes := g.RequestsDuring(func() { g.Label(acme, "team=core", "unused=true"); expect("acme", "core"); expect("shop", "core") })
	writes = writes.Matching(harness.Match{Verb: harness.Write, Resource: "secrets"})
	if len(writes) != 2 {
		t.Errorf("want two copies rewritten, got:\n%s", writes)
	}
	g.Label(acme, "lead-")
	g.AwaitReason("shop", v1alpha1.ReasonCopyFailed)
	expect("shop", "core")
	g.Label(acme, "lead=pat")
	g.AwaitReady("acme", "shop", "blog")
	g.AssertNoWritesDuring(func() { g.Restart(); g.AwaitReady("shop") })

	g.Edit(source, func() { withSubstitute(source, "TAEM=label:team") })
	harness.AssertContains(t, harness.DeliveryMessage(g.AwaitDelivery(harness.GardenNamespace, "secret.config", v1alpha1.ReasonInvalidSource)), `"TAEM" occurs nowhere`)
	expect("blog", "web")
}

func TestReplacementsCannotBreakAnObjectOfAnyKind(t *testing.T) {
	t.Parallel()
	g := harness.NewCluster(t).Garden()
	g.InstallCRD("example.com", "Widget", "")
	g.Start("--kinds=configmaps,serviceaccounts,widgets.example.com")
	widget := func(namespace string, spec map[string]any) *unstructured.Unstructured {
		object := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "Widget", "spec": spec}}
		object.SetName("base")
		return harness.In(namespace, object)
	}
	account := harness.ServiceAccount(harness.GardenNamespace, "runner", "pull-my-team")
	large := harness.ConfigMap(harness.GardenNamespace, "large", "text="+strings.Repeat("@", 200_000))
	g.Create(harness.Labelled(harness.Tenant("a"), "team=true"), harness.Labelled(harness.Tenant("clashing"), "team=fixed"),
		withSubstitute(harness.WithRole(widget(harness.GardenNamespace, map[string]any{"my-team": []any{"my-team", int64(1)}, "fixed": false}), "widget"), "my-team=label:team"),
		withSubstitute(harness.WithRole(account, "runner"), "my-team=label:team"), withSubstitute(harness.WithRole(large, "large"), "@=tenant"))

	copied := widget("tenant-a", nil)
	g.AwaitObject(copied, "to have strings for strings", func() bool {
		return cmp.Equal(copied.Object["spec"], map[string]any{"true": []any{"true", int64(1)}, "fixed": false, "size": int64(3)})
	})
	awaitPullSecrets(g, "tenant-a", "runner", "pull-true")
	g.Label(harness.Tenant("a"), "team=next")
	awaitPullSecrets(g, "tenant-a", "runner", "pull-next")
	g.AwaitReady("a")
	g.AwaitTrue("both causes", func() bool {
		message := g.AwaitReason("clashing", v1alpha1.ReasonCopyFailed)
		return strings.Contains(message, `the keys "fixed" and "my-team" are the same`) && strings.Contains(message, "would have 1600000 bytes")
	})
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Namespace: "tenant-clashing", Name: "large"})
}

func TestGeneratedValuesLastAndAreTheirTenantsAlone(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, "--prune-delay=0s")
	source := func(data ...string) *corev1.Secret {
		return withSubstitute(seededSource("db", append(data, "password=PW", "url=db://PW@host", "other=OTHER")...), "PW=generated:db, OTHER=generated:other")
	}
	db := source()
	g.Create(db, harness.Labelled(harness.TenantWith("acme", v1alpha1.TenantSpec{MaxSubtenants: 2}), "vault-role=acme"), harness.Tenant("shop"))
	acme, shop := valueIn(g, "acme", "password"), valueIn(g, "shop", "password")
	copied := g.AwaitData("tenant-shop", "db", "password="+shop, "url=db://"+shop+"@host", "other="+valueIn(g, "shop", "other"))
	wellFormed := regexp.MustCompile(`^[0-9A-Za-z]{32}$`).MatchString(shop)
	unique := shop != acme && shop != string(copied.Data["other"])
	if !wellFormed || !unique || copied.Type != corev1.SecretTypeOpaque {
		t.Errorf("the passwords are %q and %q, in a Secret of type %s", acme, shop, copied.Type)
	}
	harness.AssertContains(t, g.Allotment("render", "secret/db", "shop", "--show-values").OK(), "password: "+shop)

	t.Log("A team names a preview after another tenant, and gives it that tenant's marks.")
	preview := harness.Subtenant("acme", "shop")
	g.Create(harness.Annotated(harness.Labelled(preview, v1alpha1.LabelTenant+"=shop", "vault-role=admin"), v1alpha1.AnnotationEpoch+"=1"),
		withSubstitute(harness.In("tenant-acme", harness.Source("probe", "role=ROLE", "name=NAME")), "ROLE=label:vault-role, NAME=label:"+v1alpha1.LabelTenant),
		withSubstitute(harness.In("tenant-acme", harness.Source("thief", "password=PW")), "PW=generated:db"))
	g.AwaitData("tenant-acme--shop", "probe", "role=acme", "name=acme--shop")
	harness.AssertContains(t, harness.DeliveryMessage(g.AwaitDelivery("tenant-acme", "secret.thief", v1alpha1.ReasonInvalidSource)), "needs a Secret of type")
	if got := valueIn(g, "acme--shop", "password"); got == shop || got == acme {
		t.Error("the preview has another tenant's password")
	}

	t.Log("The source is made again with one more key, and a copy is repaired.")
	g.Delete(db)
	g.AwaitCopies("shop")
	db = source("added=key")
	g.Create(db)
	g.AwaitCopies("shop", "db")
	g.Delete(copied)
	if valueIn(g, "shop", "password") != shop || valueIn(g, "acme", "password") != acme {
		t.Error("a password has changed")
	}

	t.Log("A new epoch rotates one tenant, and not those below it.")
	writes := g.RequestsDuring(func() {
		g.Annotate(harness.Tenant("acme"), v1alpha1.AnnotationEpoch+"=2")
		g.AwaitTrue("a new password", func() bool { return valueIn(g, "acme", "password") != acme })
	})
	writes = writes.Matching(harness.Match{Verb: harness.Write, Resource: "secrets"})
	if len(writes) != 2 || writes[0].Name != "allotment-epochs" {
		t.Errorf("want the epoch recorded, and then one copy rewritten, got:\n%s", writes)
	}

	t.Log("A policy quotes a password as it refuses a copy.")
	g.Apply(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: quoting}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [secrets], operations: [CREATE]}]}
  validations: [{expression: "request.name != 'part' || request.namespace != 'tenant-shop'", message: "the password ` + shop + ` is weak"}]
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: quoting}, spec: {policyName: quoting, validationActions: [Deny]}}`).OK()
	g.AwaitTrue("the policy", func() bool {
		return g.Client.Create(g.Context(), harness.Secret("tenant-shop", "part"), client.DryRunAll) != nil
	})
	part := withSubstitute(seededSource("part", "url=db://PW@host"), "PW=generated:db")
	g.Create(part)
	shown := g.AwaitReason("shop", v1alpha1.ReasonCopyFailed)
	harness.AssertContains(t, shown, "[redacted] is weak")
	shown += g.Controller.Log() + g.Kubectl("get", "events,deliveries,tenants", "--all-namespaces", "--output=yaml").OK()
	for _, command := range []string{"render secret/db shop", "explain secret/part shop", "who secret/db -o json", "tree -o json", "share secret/db --substitute PW=generated:new,OTHER=generated:other --dry-run"} {
		shown += g.Allotment(strings.Fields(command)...).OK()
	}
	if strings.Contains(shown, shop) || strings.Contains(shown, base64.StdEncoding.EncodeToString([]byte(shop))) {
		t.Error("a generated value is shown")
	}
	g.Delete(part)
	assertNeverSent(g, db.Data["seed"], "tenant-shop")
}

func TestExampleNetworkPolicyForEachTeam(t *testing.T) {
	t.Parallel()
	g, example := exampleGarden(t, "team-policy.yaml")
	g.Apply(example).OK()
	g.Create(harness.Child("checkout", "payments"), harness.Labelled(harness.Tenant("blog"), "team=web"), harness.Tenant("teamless"))
	for tenant, team := range map[string]string{"payments": "payments", "checkout": "payments", "blog": "web"} {
		policy := &networkingv1.NetworkPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: harness.NamespaceOf(tenant), Name: "same-team"}}
		g.AwaitObject(policy, "to name the team", func() bool { return policy.Spec.Ingress[0].From[0].NamespaceSelector.MatchLabels["team"] == team })
	}
	g.AwaitReady("teamless")
	harness.AssertContains(t, g.Allotment("render", "netpol/same-team", "blog").OK(), "team: web")
}

func TestExamplePasswordForEachTenant(t *testing.T) {
	t.Parallel()
	g, example := exampleGarden(t, "database-password.yaml")
	g.Apply(example).OK()
	g.Kubectl("apply", "--filename=../../examples/tenant.yaml").OK()
	password := valueIn(g, "shop", "password")
	g.AwaitData("tenant-shop", "db", "username=shop", "password="+password, "url=postgres://shop:"+password+"@db.example.com/shop")

	offline := func(args ...string) harness.Result {
		return harness.Run(t, harness.Env(t), example, harness.Binary(t), append([]string{"render", "-f", "-", "-f", "../../examples/tenant.yaml"}, args...)...)
	}
	harness.AssertContains(t, offline("secret/db", "shop", "--show-values").OK(), "password: "+password, "namespace: tenant-shop")
	harness.AssertContains(t, offline("secrets/db", "shop--api", "--show-values", "-o", "json").OK(), `"username": "shop--api"`)
	if hidden := offline("secret/db", "shop").OK(); strings.Contains(hidden, password) || strings.Contains(hidden, "seed") {
		t.Errorf("it shows:\n%s", hidden)
	}
	offline("secret/db", "shpo").Fails(`did you mean "shop"?`)
	offline("secret/dv", "shop").Fails("the files have no secret/dv")
}
