package cli_test

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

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

	stopRenameAt(g, harness.Match{Verb: "delete"}, "shop", "store")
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

func TestRenameDoesNotInheritThePasswordsOfAFormerTenant(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	db := harness.Annotated(harness.Source("db", "seed=0123456789abcdef0123456789abcdef", "password=PW"), v1alpha1.AnnotationSubstitute+"=PW=generated:db")
	db.Type = v1alpha1.SecretTypeSeeded
	g.Create(db)
	passwords := map[string]string{}
	for _, team := range []string{"former", "shop"} {
		g.Create(harness.TenantWith(team, v1alpha1.TenantSpec{MaxSubtenants: 1}))
		g.AwaitReady(team)
		g.Create(harness.Subtenant(team, "pr"))
		for _, tenant := range []string{team, team + "--pr"} {
			copied := harness.CopyOf(db, tenant)
			g.AwaitPresent(copied)
			passwords[tenant] = string(copied.Data["password"])
		}
	}
	g.Delete(harness.Tenant("former"))
	g.Allowing(harness.GarbageCollection).AwaitGone(harness.Tenant("former--pr"))
	harness.AssertSays(t, g.Allotment("rename", "shop", "former", "--yes").OK(), "an earlier Tenant of this name has had")
	g.AwaitReason("former", v1alpha1.ReasonValueReused)
	g.AwaitData("tenant-shop", "db", "password="+passwords["shop"])
	ofPreview := harness.CopyOf(db, "shop--pr")
	g.AwaitObject(ofPreview, "to get a password that nobody has had", func() bool {
		return !slices.Contains(slices.Collect(maps.Values(passwords)), string(ofPreview.Data["password"]))
	})
}

func TestRenameKeepsWhatFormerDescendantsHaveLeftOnTheBudget(t *testing.T) {
	t.Parallel()
	g := startAndAwaitSettings(harness.NewQuotaCluster(t).Garden())
	child := func(name, pods string) *v1alpha1.Tenant {
		return harness.TenantWith(name, v1alpha1.TenantSpec{Parent: "shop", Quota: harness.Quota("pods=" + pods), DeletionPolicy: retain})
	}
	retired := child("retired", "8")
	g.Create(harness.Source("db"), harness.TenantWith("shop", v1alpha1.TenantSpec{Quota: harness.Quota("pods=10")}), retired)
	g.AwaitReady("shop", "retired")
	g.Delete(retired)
	g.Create(child("hopeful", "7"))
	g.AwaitReason("hopeful", v1alpha1.ReasonQuotaShort)
	g.Allotment("rename", "shop", "store", "--yes").OK()
	g.AwaitReady("store")
	g.AwaitQuiet()
	harness.AssertSays(t, g.AwaitReason("hopeful", v1alpha1.ReasonQuotaShort), `"store" has 2 free`)
	g.Allotment("delete", "store", "--cascade", "--revoke", "--yes").OK()
	g.AwaitCopies("retired")
}

func TestInterruptedRenameFinishesWhateverHappensMeanwhile(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	g.Allow(harness.GarbageCollection)
	g.Create(harness.Source("db"))
	for name, story := range map[string]struct {
		// refused is the write at which the rename stops.
		refused   harness.Match
		meanwhile func(old, next *v1alpha1.Tenant)
	}{
		"new-deleted": {harness.Match{Verb: "delete"}, func(_, next *v1alpha1.Tenant) { g.Delete(next) }},
		"old-deleted": {harness.Match{Verb: "patch", Resource: "namespaces"}, func(old, _ *v1alpha1.Tenant) { g.Delete(old) }},
		"old-paused": {harness.Match{Verb: "delete"}, func(old, next *v1alpha1.Tenant) {
			g.Annotate(old, v1alpha1.AnnotationPaused+"=true")
			g.Allotment("rename", old.Name, next.Name, "--yes").Fails("has been edited")
			g.Annotate(old, v1alpha1.AnnotationPaused+"-")
		}},
	} {
		old, next := harness.TenantWith(name, v1alpha1.TenantSpec{MaxSubtenants: 1}), harness.Tenant(name+"-2")
		g.Create(old, harness.Child(name+"-child", name))
		g.AwaitReady(name)
		g.Create(harness.Subtenant(name, "pr"))
		g.AwaitReady(name + "--pr")
		stopRenameAt(g, story.refused, name, next.Name)
		g.AwaitQuiet()
		g.Allotment("rename", next.Name, name, "--yes").Fails("is being renamed")
		story.meanwhile(old, next)
		g.AwaitQuiet()
		if out := g.Allotment("rename", name, next.Name, "--yes").OK(); strings.Contains(out, "Protection lifted") {
			t.Errorf("%s: nothing was protected, but it says:\n%s", name, out)
		}
		g.AwaitReady(next.Name, next.Name+"--pr", name+"-child")
		if g.Exists(harness.Namespace(harness.NamespaceOf(next.Name + "--pr"))) {
			t.Errorf("%s: the preview has got another namespace", name)
		}
	}

	t.Log("A preview's time runs out during the pause.")
	g.Create(harness.TenantWith("late", v1alpha1.TenantSpec{MaxSubtenants: 1}))
	g.AwaitReady("late")
	preview := harness.Subtenant("late", "pr")
	g.Create(preview)
	g.AwaitReady("late--pr")
	stopRenameAt(g, harness.Match{Verb: "delete"}, "late", "later")
	g.AwaitReason("later", v1alpha1.ReasonPaused)
	g.Edit(preview, func() { preview.Spec.TTL = harness.Duration(time.Second) })
	g.AwaitQuiet()
	g.Allotment("rename", "late", "later", "--yes").OK()
	g.AwaitReady("later")

	t.Log("What a pause hides cannot be shown.")
	g.Annotate(harness.Tenant("later"), v1alpha1.AnnotationPaused+"=true")
	g.Allotment("rename", "later", "last", "--yes").Fails("is paused")
}

// stopRenameAt runs a rename in which one kind of write is refused, once the server has passed the dry run.
func stopRenameAt(g *harness.Garden, refused harness.Match, old, next string) {
	g.T.Helper()
	proxy := harness.NewProxy(g.T, g.Config)
	refuse := sync.OnceFunc(func() { proxy.Fail(refused, http.StatusServiceUnavailable) })
	proxy.Before(harness.Match{Verb: "create", Resource: "tenants"}, func(r harness.Request) {
		if !r.Query.Has("dryRun") {
			refuse()
		}
	})
	g.Through(proxy.Config).Allotment("rename", old, next, "--yes").Fails("the same command finishes")
}
