// Package guides_test follows the guides in docs/guides, and compares what the commands print with what each guide shows.
package guides_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

const chart = "../../charts/allotment"

// install installs the chart, and starts its controller. The restart delay is shortened, because a test cannot wait for the default.
func install(c *harness.Cluster, values string) *harness.Controller {
	c.T.Helper()
	harness.Helm(c.T, c.Env(), values, "install", "allotment", chart, "--namespace=allotment-system", "--create-namespace", "--take-ownership", "--values=-",
		"--set=restarts.delay=2s").OK()
	deployment := harness.ControllerDeployment()
	c.Get(deployment)
	controller := c.StartPod(harness.Binary(c.T), deployment).Controller
	c.AwaitPresent(harness.PublishedSettings())
	c.AwaitTrue("the guards to be in force", func() bool {
		return c.Kubectl("delete", "crd", "tenants.allotment.dev", "--dry-run=server").ExitCode != 0
	})
	return controller
}

// clusterWithPods returns a cluster in which pods seem to run, and the controller that the chart has put there with these values.
func clusterWithPods(t *testing.T, values string) (*harness.Cluster, *harness.Controller) {
	t.Helper()
	c := harness.NewFreshCluster(t, controlplane.Options{Controllers: append(slices.Clone(standin.Controllers), controlplane.QuotaController)})
	_, err := standin.Start(t.Context(), c.Config, 0)
	c.Must(err)
	return c, install(c, values)
}

// reader is someone who follows one guide, on the cluster that the earlier guides have left.
type reader struct {
	*harness.Cluster
	guide      guide
	controller *harness.Controller
	// paris is a second cluster, which becomes a member in existing-namespaces.md.
	paris *harness.Cluster
}

// readingOrder has the guides in the order in which they link to each other. Each function sets up what its guide says that the
// reader has, follows the guide, and checks its promises. None may remove or repair what an earlier guide has left.
var readingOrder = []struct {
	page string
	read func(reader)
}{
	{"getting-started.md", getStarted},
	{"production.md", goToProduction},
	{"existing-namespaces.md", bringExistingNamespaces},
	{"team-leads.md", leadATeam},
	{"leaked-secret.md", handleALeak},
	{"tenant-passwords.md", rotateTenantPasswords},
	{"ca-rollover.md", rollOverACA},
	{"answer-an-audit.md", answerAnAudit},
}

// A subtest needs those before it, so -run cannot pick a later one alone.
func TestAllGuidesInOrderOnOneCluster(t *testing.T) {
	t.Parallel()
	// paris comes first, so that it is emptied only after the controller that writes to it has stopped.
	paris := harness.NewCluster(t)
	hub, controller := clusterWithPods(t, readGuide(t, "production.md").blocks("yaml")[0])
	for _, next := range readingOrder {
		passed := t.Run(strings.TrimSuffix(next.page, ".md"), func(t *testing.T) {
			next.read(reader{Cluster: reportingTo(t, hub), guide: readGuide(t, next.page), controller: controller, paris: reportingTo(t, paris)})
		})
		if !passed {
			return // The later guides would fail for the same reason.
		}
	}
}

func TestEachGuideEndsWithALinkToTheNext(t *testing.T) {
	for i, next := range readingOrder[1:] {
		if page := readingOrder[i].page; !strings.HasSuffix(readGuide(t, page).text, "]("+next.page+").\n") {
			t.Errorf("%s does not end with a link to %s", page, next.page)
		}
	}
}

// reportingTo returns the same cluster, with its failures reported to a subtest.
func reportingTo(t *testing.T, c *harness.Cluster) *harness.Cluster {
	t.Helper()
	same := *c
	same.T = t
	return &same
}

func (r reader) followGuide() {
	r.T.Helper()
	r.guide.follow(r.Cluster, r.controller)
}

// deploy starts the Deployments. A pod that starts at about the time of a change counts as unknown, so the pods start well after
// the value that their Secrets have now, and well before the next.
func (r reader) deploy(deployments ...*appsv1.Deployment) {
	r.T.Helper()
	r.AwaitAged(time.Now(), 3*time.Second)
	for _, d := range deployments {
		r.Create(d)
	}
	for _, d := range deployments {
		r.AwaitObject(d, "to be available", func() bool { return d.Status.AvailableReplicas == 1 })
	}
	r.AwaitAged(time.Now(), time.Second)
}

// audience returns the annotation that shares a source with the tenants that the selector matches.
func audience(selector string) string { return v1alpha1.AnnotationTenants + "=" + selector }

func getStarted(r reader) { r.guide.follow(r.Allowing(harness.GarbageCollection), r.controller) }

func goToProduction(r reader) {
	r.followGuide()

	alerts, err := os.ReadFile(chart + "/files/alerts.yaml")
	r.Must(err)
	for _, named := range regexp.MustCompile("`(Allotment\\w+)`").FindAllStringSubmatch(r.guide.text, -1) {
		harness.AssertContains(r.T, string(alerts), "alert: "+named[1]+"\n")
	}
}

func leadATeam(r reader) {
	harness.Helm(r.T, r.Env(), "rbac: {viewers: [payments-team]}", "upgrade", "allotment", chart, "--namespace=allotment-system", "--reuse-values", "--values=-").OK()
	wildcard := harness.Source("wildcard", "tls.crt="+certificateFor(5))
	r.Create(harness.Annotated(harness.WithRole(wildcard, "tls"), audience("tier=gold")))
	r.Apply(r.guide.blocks("yaml")[0]).OK()
	r.AwaitReady("payments")
	lead := r.As("lead", "payments-team")
	r.AwaitTrue("the team's rights", func() bool {
		return lead.Kubectl("auth", "can-i", "create", "subtenants.allotment.dev", "--namespace=tenant-payments").ExitCode == 0
	})
	r.guide.follow(lead, r.controller)
}
