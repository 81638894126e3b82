package cli_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestAdoptedNamespacesBecomeRetainedTenants(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	owned := harness.Namespace("owned")
	g.Create(harness.Source("registry"), harness.Tenant("acme"), harness.Namespace("shop"), harness.Namespace("acme"), harness.Namespace("a--b"),
		harness.Labelled(harness.Namespace("blog"), "team=web"), harness.Secret("shop", "mine"))
	boss := harness.Namespace("shop")
	g.Get(boss)
	owned.OwnerReferences = []metav1.OwnerReference{{APIVersion: "v1", Kind: "Namespace", Name: boss.Name, UID: boss.UID, Controller: new(true)}}
	g.Create(owned)
	g.AwaitReady("acme")

	var manifests string
	assertWritesNothing(g, func(c *harness.Cluster) {
		c.Allotment("adopt", "shop", "kube-system", "owned").Fails("nothing was adopted", `"kube-system" is reserved`, `is controlled by Namespace "shop"`)
		c.Allotment("adopt", "acme", "a--b").Fails(`which has namespace "tenant-acme"`, "without '--'")
		c.Allotment("adopt", "tenant-acme", "--name", "other").Fails(`belongs to Tenant "acme"`)
		c.Allotment("adopt", "shpo").Fails(`did you mean "shop"?`)
		c.Allotment("adopt", "shop", "--parent", "acne").Fails(`did you mean "acme"?`)
		harness.AssertSays(t, c.Allotment("adopt", "shop", "--dry-run").OK(), "NAMESPACE TENANT PARENT GAINS LOSES shop shop - registry -")
		manifests = c.Allotment("adopt", "-l", "team", "-o", "yaml").OK()
	})
	harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(manifests, "plan", "-f", "-")), "~ Namespace blog is taken up", "+ Secret registry from garden/registry blog")
	// Tenant acme owns its namespace, so pruning it would delete the namespace. Only blog, which retains its namespace, may be
	// pruned.
	if got := prunable(g, g.Allotment("adopt", "blog", "tenant-acme", "-o", "yaml").OK()); !slices.Equal(got, []string{"Tenant/blog"}) {
		t.Errorf("a deployment tool may prune %v", got)
	}
	g.Apply(manifests).OK()
	g.Allotment("adopt", "namespace/shop", "--parent", "acme").OK()
	g.Allotment("adopt", "a--b", "--name", "ab", "--roles=").OK()
	g.AwaitReady("blog", "shop", "ab")
	g.AwaitCopiesIn("shop", "registry")
	g.AwaitCopiesIn("a--b")
	shop := harness.Tenant("shop")
	g.Get(shop)
	if shop.Spec.Parent != "acme" || shop.Status.DeletionPolicy != v1alpha1.DeletionPolicyRetain || !g.Exists(harness.Secret("shop", "mine")) {
		t.Errorf("got %+v", shop)
	}

	t.Log("A preview goes with its Subtenant, although the adopted namespace above it is kept.")
	g.Edit(shop, func() { shop.Spec.MaxSubtenants = 1 })
	preview, made := harness.In("shop", harness.Subtenant("shop", "pr")), harness.Tenant("shop--pr")
	g.Create(preview)
	g.AwaitReady(made.Name)
	g.Get(made)
	if made.Status.DeletionPolicy != v1alpha1.DeletionPolicyDelete {
		t.Errorf("the preview has the policy %s", made.Status.DeletionPolicy)
	}
}

func TestAdoptFinishesHundredsAfterAnInterruption(t *testing.T) {
	t.Parallel()
	const count = 800
	c := harness.NewFreshCluster(t, controlplane.Options{})
	var group errgroup.Group
	group.SetLimit(16)
	for i := range count {
		group.Go(func() error {
			return c.Client.Create(c.Context(), harness.Labelled(harness.Namespace(fmt.Sprint("app-", i)), "team=x"))
		})
	}
	c.Must(group.Wait())
	c.Create(harness.Labelled(harness.Namespace("kube-extra"), "team=x"))

	proxy := harness.NewProxy(t, c.Config)
	proxy.FailOnce(harness.Match{Verb: "create", Resource: "tenants"}, http.StatusServiceUnavailable)
	proxy.FailOnce(harness.Match{Verb: "patch", Name: "app-500"}, http.StatusServiceUnavailable)
	user := c.Through(proxy.Config)
	user.Allotment("adopt", "-l", "team=x").Fails(`passing over namespace "kube-extra"`, "/800 namespaces adopted", "2 of 800 failed")
	harness.AssertSays(t, user.Allotment("adopt", "-l", "team=x").OK(), "Adopted 2 namespaces; 798 had a Tenant already.")

	var tenants v1alpha1.TenantList
	namespaces := metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "NamespaceList"}}
	c.List(&tenants)
	c.List(&namespaces)
	holders := map[string]string{}
	for _, ns := range namespaces.Items {
		holders[ns.Name] = ns.Labels[v1alpha1.LabelTenant]
	}
	for _, tenant := range tenants.Items {
		if holders[tenant.Spec.Namespace] != tenant.Name {
			t.Errorf("the namespace of %s is labelled for %q", tenant.Name, holders[tenant.Spec.Namespace])
		}
	}
	if len(tenants.Items) != count {
		t.Errorf("there are %d Tenants, want %d", len(tenants.Items), count)
	}
}

func TestAdoptFindsANamespaceThatItsOwnLabelTookOutOfTheSelector(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	c.Create(harness.Labelled(harness.Namespace("shop"), "team=x"), harness.Labelled(harness.Namespace("spoken-for"), "team=x", v1alpha1.LabelTenant+"=other"))
	proxy := harness.NewProxy(t, c.Config)
	proxy.FailOnce(harness.Match{Verb: "create", Resource: "tenants"}, http.StatusServiceUnavailable)
	user, selector := c.Through(proxy.Config), "team,!"+v1alpha1.LabelTenant
	user.Allotment("adopt", "-l", selector).Fails()
	harness.AssertSays(t, user.Allotment("adopt", "-l", selector).OK(), "Adopted 1 namespace.")
	c.Get(harness.Tenant("shop"))
}

func TestRetainedNamespaceGoesToATenantWithANewName(t *testing.T) {
	t.Parallel()
	eu := harness.NewCluster(t)
	g := newGarden(t)
	g.AddMember("eu", eu.AdmitHub(g.Allotment("member-rbac").OK()))
	source, shop, blog := harness.Source("registry"), harness.RetainedTenant("shop"), harness.RetainedTenant("blog")
	shop.Spec.MemberSelector = &metav1.LabelSelector{}
	g.Create(source, shop, blog)
	eu.AwaitCopies("shop", "registry")
	g.AwaitReady("shop", "blog")

	t.Log("The new Tenant comes first, from Git, and names no policy.")
	store := harness.TenantWith("store", v1alpha1.TenantSpec{Namespace: "tenant-shop", MemberSelector: &metav1.LabelSelector{}})
	g.Create(store)
	harness.AssertSays(t, g.AwaitReason("store", v1alpha1.ReasonNamespaceConflict), `belongs to Tenant "shop"`)
	g.Delete(shop, blog)
	g.AwaitGone(shop, blog)
	var message string
	g.AwaitTrue("the message to name the way out", func() bool {
		message = g.AwaitReason("store", v1alpha1.ReasonNamespaceConflict)
		return strings.Contains(message, "which is gone")
	})
	harness.AssertSays(t, message, "keeps it on Retain")
	g.Shell(g.QuotedCommand(message)).OK()

	t.Log("The command makes the new Tenant.")
	harness.AssertSays(t, g.Allotment("adopt", "tenant-blog", "--name", "news").OK(), "Adopted 1 namespace.")

	g.Rotate(source)
	g.AwaitCurrent(source, "shop", "blog")
	eu.AwaitCurrent(source, "shop")
	g.AwaitReady("store", "news")
	for _, tenant := range []*v1alpha1.Tenant{store, harness.Tenant("news")} {
		g.Get(tenant)
		if tenant.Status.DeletionPolicy != v1alpha1.DeletionPolicyRetain {
			t.Errorf("Tenant %s has the policy %s", tenant.Name, tenant.Status.DeletionPolicy)
		}
		g.Delete(tenant)
		g.AwaitGone(tenant)
	}
	g.AssertUnowned(harness.Namespace("tenant-shop"), harness.Namespace("tenant-blog"))
	eu.AssertUnowned(harness.Namespace("tenant-shop"))
}

// prunable returns the objects in manifests that Argo CD or Flux would delete if they were removed from Git.
func prunable(g *harness.Garden, manifests string) (names []string) {
	g.T.Helper()
	applied := g.KubectlWithInput(manifests, "apply", "--dry-run=server", "-o", "json", "-f", "-").OK()
	for _, item := range decode[metav1.PartialObjectMetadataList](g.T, applied).Items {
		argo := strings.Split(item.Annotations["argocd.argoproj.io/sync-options"], ",")
		argoKeepsIt := slices.Contains(argo, "Prune=false") && slices.Contains(argo, "Delete=false")
		fluxKeepsIt := item.Annotations["kustomize.toolkit.fluxcd.io/prune"] == "disabled"
		if !argoKeepsIt || !fluxKeepsIt {
			names = append(names, item.Kind+"/"+item.Name)
		}
	}
	return names
}

func TestAdoptAsksBeforeANamespaceLosesAnything(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	shop := harness.Labelled(harness.Tenant("shop"), "env=prod")
	g.Create(harness.Annotated(harness.Source("db"), v1alpha1.AnnotationTenants+"=env=prod"), shop)
	g.AwaitCopies("shop", "db")
	g.AwaitReady("shop")
	g.Allotment("release", "shop", "--yes").OK()
	g.Allotment("delete", "shop", "--yes").OK()
	g.AwaitGone(shop)

	rename := []string{"adopt", "tenant-shop", "--name", "store"}
	assertWritesNothing(g, func(c *harness.Cluster) {
		result := c.Allotment(rename...)
		result.Fails("pass --yes")
		harness.AssertSays(t, result.Stdout, "Removals - Secret db from garden/db tenant-shop")
	})
	grant(g, "mover", "list get patch create", "namespaces tenants").Allotment(rename...).Fails("would lose is unknown", "pass --yes")
	g.Allotment(append(rename, "--yes")...).OK()
	g.AwaitCopies("shop")
}
