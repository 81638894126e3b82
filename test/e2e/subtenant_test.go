package e2e

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// applyUserRoles applies the chart's aggregated roles, which let namespace admins manage Subtenants.
func applyUserRoles(c *harness.Cluster) {
	c.T.Helper()
	roles, err := os.ReadFile("../../charts/allotment/templates/rbac-users.yaml")
	c.Must(err)
	c.Apply(regexp.MustCompile(`(?m)^.*\{\{.*\n`).ReplaceAllString(string(roles), "")).OK()
}

func TestTeamLeadMakesAndRemovesPreviewsWithNoClusterRights(t *testing.T) {
	t.Parallel()
	// The story changes the built-in role admin and deletes a CRD, so it cannot use a pooled cluster.
	g := harness.NewFreshCluster(t, controlplane.Options{}).Garden()
	applyUserRoles(g.Cluster)
	g.Start()
	g.Kubectl("apply", "-f", "../../examples/access.yaml", "-f", "../../examples/secret.yaml").OK()
	g.Create(harness.Source("tls"), harness.Tenant("other"))
	g.AwaitReady("search", "other")
	lead := g.As("lee", "search-leads")
	lead.AwaitTrue("the lead's rights", func() bool {
		return lead.Client.Create(g.Context(), harness.Subtenant("search", "trial"), client.DryRunAll) == nil &&
			lead.Client.List(g.Context(), &v1alpha1.SubtenantList{}, client.InNamespace("tenant-search")) == nil
	})

	lead.Kubectl("apply", "-f", "../../examples/subtenant.yaml").OK()
	preview := harness.Subtenant("search", "preview")
	lead.AwaitSubtenant(preview, v1alpha1.ReasonSynced)
	if preview.Status.Namespace != "tenant-search--preview" || len(preview.Finalizers) > 0 {
		t.Errorf("the Subtenant is %+v", preview)
	}
	awaitRight(lead, true, "create", "pods", preview.Status.Namespace)
	g.AwaitCopies("search--preview", "registry")
	lead.Edit(preview, func() { preview.Spec.Roles = v1alpha1.Roles{} })
	g.AwaitCopies("search--preview")
	lead.Edit(preview, func() { harness.Unsetting(preview, "roles").Spec.Roles = nil })
	lead.Create(tenantSource("search", "fixtures"))
	g.AwaitCopies("search--preview", "fixtures", "registry", "tls")
	lead.Kubectl("get", "tenants").Fails("forbidden")
	lead.Kubectl("create", "namespace", "mine").Fails("forbidden")

	t.Log("A preview goes with those below it, also if the controller was down meanwhile.")
	nested := harness.Subtenant("search--preview", "db")
	lead.Create(nested)
	lead.AwaitSubtenant(nested, v1alpha1.ReasonSynced)
	g.Stop()
	lead.Delete(preview)
	g.Start()
	g.AwaitGone(harness.Tenant("search--preview"), harness.Namespace(preview.Status.Namespace), harness.Namespace(nested.Status.Namespace))

	t.Log("A Subtenant that went with its CRD was not deleted by its team.")
	kept, keptTenant := harness.Subtenant("search", "kept"), harness.Tenant("search--kept")
	lead.Create(kept)
	lead.AwaitSubtenant(kept, v1alpha1.ReasonSynced)
	g.Get(keptTenant)
	g.Kubectl("delete", "crd", "subtenants.allotment.dev").OK()
	g.AwaitQuiet()
	g.AssertUnchanged(keptTenant)
	g.Stop()
	g.Apply(g.Allotment("crds").OK()).OK()
	g.Must(g.Plane.AwaitCRDs(g.Context()))
	g.Start()
	g.AwaitQuiet()
	g.AssertUnchanged(keptTenant)
}

func TestFiftySubtenantsAtOnceStayWithinTheLimit(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	team := harness.TenantWith("team", v1alpha1.TenantSpec{MaxSubtenants: 5})
	g.Create(team)
	g.AwaitReady("team")
	first := harness.Subtenant("team", "first")
	g.Create(first)
	g.AwaitSubtenant(first, v1alpha1.ReasonSynced)

	// With these faults, a controller that counted Tenants from its watch, or from the replies to its creates, would count too few.
	lag := g.Proxy.Stall(harness.Match{Verb: "watch", Resource: "tenants"})
	lost := g.Proxy.LoseReplies(harness.Match{Verb: "create", Resource: "tenants"})
	var requests errgroup.Group
	for i := range 50 {
		requests.Go(func() error {
			return g.Client.Create(g.Context(), harness.Subtenant([]string{"team", "team--first"}[i%2], fmt.Sprint("pr-", i)))
		})
	}
	g.Must(requests.Wait())
	g.AwaitHits(lost, 2)
	lost.Lift()
	lag.Lift()

	var ready []v1alpha1.Subtenant
	awaitCounts := func(made, refused int) {
		t.Helper()
		g.Await(fmt.Sprintf("%d Subtenants to be ready and %d refused", made, refused), func() error {
			var all v1alpha1.SubtenantList
			g.List(&all)
			byReason := map[string][]v1alpha1.Subtenant{}
			for _, sub := range all.Items {
				reason := harness.SubtenantReady(&sub).Reason
				byReason[reason] = append(byReason[reason], sub)
			}
			ready = byReason[v1alpha1.ReasonSynced]
			if waiting := len(byReason[v1alpha1.ReasonLimitReached]); len(ready) != made || waiting != refused {
				return fmt.Errorf("they are %d and %d", len(ready), waiting)
			}
			return nil
		})
	}
	awaitCounts(5, 46)
	if made := g.Proxy.Requests(harness.Match{Verb: "create", Resource: "namespaces"}); len(made) != 1+5 {
		t.Errorf("want the team's namespace and five more, got:\n%s", made)
	}

	t.Log("Room, however it comes about, lets exactly one more in.")
	g.Delete(&ready[slices.IndexFunc(ready, func(sub v1alpha1.Subtenant) bool { return sub.Name != first.Name })])
	awaitCounts(5, 45)
	g.Edit(team, func() { team.Spec.MaxSubtenants = 6 })
	awaitCounts(6, 44)
	g.Edit(team, func() { team.Spec.MaxSubtenants = 0 })
	g.AwaitQuiet()
	awaitCounts(6, 44)

	t.Log("The parent takes its self-made descendants along, and no other child.")
	g.Create(harness.Child("made-by-admin", "team"))
	g.AwaitReady("made-by-admin")
	g.Delete(team)
	g.Allow(harness.GarbageCollection)
	awaitSelected(g, v1alpha1.LabelTenant, "made-by-admin")
	g.AwaitReason("made-by-admin", v1alpha1.ReasonParentNotFound)
}
