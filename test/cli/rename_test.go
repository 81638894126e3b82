package cli_test

import (
	"net/http"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestRenameKeepsNamespacesChildrenAndCopiesInEveryCluster(t *testing.T) {
	t.Parallel()
	eu := harness.NewCluster(t)
	g := newGarden(t)
	g.AddMember("eu", eu.AdmitHub(g.Allotment("member-rbac").OK()))
	db := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationTenants+"=env=prod")
	shop := harness.Labelled(harness.TenantWith("shop", v1alpha1.TenantSpec{
		Roles: v1alpha1.Roles{"db"}, MaxSubtenants: 1, MemberSelector: &metav1.LabelSelector{}, Access: admins,
	}), "env=prod")
	g.Create(db, shop, harness.Tenant("taken"))
	g.AwaitReady("shop")
	// The team's own source has a role that the team itself does not admit, and is paused, so that its copies are not written again.
	own, preview := harness.In("tenant-shop", harness.Source("own")), harness.Subtenant("shop", "pr")
	g.Create(own, preview, harness.Child("cart", "shop"))
	var kept [2][]client.Object
	for i, c := range []*harness.Cluster{g.Cluster, eu} {
		for _, tenant := range []string{"cart", "shop--pr"} {
			c.AwaitCopies(tenant, "db", "own")
			kept[i] = append(kept[i], harness.CopyOf(db, tenant), harness.CopyOf(own, tenant))
		}
		c.AwaitPresent(kept[i]...)
	}
	g.Annotate(own, v1alpha1.AnnotationPaused+"=true")
	g.AwaitDelivery(own.Namespace, "secret.own", v1alpha1.ReasonPaused)

	assertWritesNothing(g, func(c *harness.Cluster) {
		c.Allotment("rename", "shop", "taken", "--yes").Fails(`the name "taken" is taken`)
		c.Allotment("rename", "shpo", "store").Fails(`did you mean "shop"?`)
		c.Allotment("rename", "shop", "Store").Fails("lower-case")
		c.Allotment("rename", "shop--pr", "pr").Fails("self-made")
		c.Allotment("rename", "shop", strings.Repeat("a", 62), "--yes").Fails("nothing was changed", "63")
		asked := c.Allotment("rename", "shop", "store")
		asked.Fails("pass --yes")
		harness.AssertSays(t, asked.Stdout, "shop--pr store--pr spec.namespace: tenant-shop--pr", "new parent: cart", "+0 ~0 -0 copies")
	})
	g.Allotment("rename", "shop", "store", "--yes").OK()
	g.AwaitReady("store", "store--pr", "cart")
	g.AwaitSubtenant(preview, v1alpha1.ReasonSynced)
	g.Allowing(harness.GarbageCollection).AwaitGone(shop, harness.Tenant("shop--pr"))
	g.AwaitQuiet()
	g.AssertUnchanged(kept[0]...)
	eu.AssertUnchanged(kept[1]...)
	eu.AwaitPresent(harness.AccessBinding("cart", "store", "admin"))
	eu.AwaitGone(harness.AccessBinding("cart", "shop", "admin"))

	t.Log("The namespaces go with the new Tenant, as they would have with the old.")
	g.Delete(harness.Tenant("store"))
	for _, c := range []*harness.Cluster{g.Cluster, eu} {
		c.Allowing(harness.GarbageCollection).AwaitGone(harness.Namespace("tenant-shop"), harness.Namespace("tenant-shop--pr"))
	}
}

func TestRenameShowsWhatDependsOnTheNameAndPausesUntilItIsFinished(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	shop := harness.Tenant("shop")
	g.Create(shop, harness.Annotated(harness.Source("named"), v1alpha1.AnnotationTenants+"="+v1alpha1.LabelTenant+"=shop"),
		harness.Annotated(harness.Source("login", "user=WHO"), v1alpha1.AnnotationSubstitute+"=WHO=tenant"))
	g.AwaitCopies("shop", "login", "named")
	g.AwaitReady("shop")
	harness.AssertSays(t, g.Allotment("rename", "shop", "store", "--dry-run").OK(), "- Secret named from garden/named", "~ Secret login", `select "store" too`)

	proxy := harness.NewProxy(t, g.Config)
	proxy.Before(harness.Match{Verb: harness.Write, Resource: "namespaces"}, func(r harness.Request) {
		if !r.Query.Has("dryRun") {
			proxy.Fail(harness.Match{Verb: "delete"}, http.StatusServiceUnavailable)
		}
	})
	g.Through(proxy.Config).Allotment("rename", "shop", "store", "--yes").Fails("the same command finishes")
	message := g.AwaitReason("store", v1alpha1.ReasonPaused)
	g.AwaitQuiet()
	g.AwaitCopies("shop", "login", "named")
	g.AssertUnowned(harness.Namespace("tenant-shop"))
	g.Allotment("rename", "shop", "other", "--yes").Fails("is being renamed")

	t.Log("An edit to the old Tenant is not lost.")
	g.Edit(shop, func() { shop.Spec.DeniedRoles = v1alpha1.Roles{"named"} })
	g.Allotment("rename", "shop", "store", "--yes").Fails("has been edited")
	store := harness.Tenant("store")
	g.Edit(store, func() { store.Spec.DeniedRoles = shop.Spec.DeniedRoles })
	g.Shell(g.QuotedCommand(message) + " --yes").OK()
	g.AwaitData("tenant-shop", "login", "user=store")
}
