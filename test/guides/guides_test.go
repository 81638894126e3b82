// Package guides_test follows each guide in docs/guides, and compares what the commands print with what the guide shows.
package guides_test

import (
	"net/url"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

const chart = "../../charts/allotment"

// install installs the chart, and starts its controller.
func install(c *harness.Cluster, values string) *harness.Controller {
	c.T.Helper()
	harness.Helm(c.T, c.Env(), values, "install", "allotment", chart, "--namespace=allotment-system", "--create-namespace", "--take-ownership", "--values=-").OK()
	deployment := harness.ControllerDeployment()
	c.Get(deployment)
	controller := c.StartPod(harness.Binary(c.T), deployment).Controller
	c.AwaitPresent(harness.PublishedSettings())
	c.AwaitTrue("the guards to be in force", func() bool {
		return c.Kubectl("delete", "crd", "tenants.allotment.dev", "--dry-run=server").ExitCode != 0
	})
	return controller
}

func TestGettingStarted(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.AwaitPresent(harness.PublishedSettings())
	readGuide(t, "getting-started.md").follow(g.Allowing(harness.GarbageCollection), g.Controller)
}

// clusterWithPods returns a cluster in which pods seem to run, and the controller that the chart has put there.
func clusterWithPods(t *testing.T) (*harness.Cluster, *harness.Controller) {
	t.Helper()
	c := harness.NewFreshCluster(t, controlplane.Options{Controllers: standin.Controllers})
	_, err := standin.Start(t.Context(), c.Config, 0)
	c.Must(err)
	return c, install(c, "restarts: {delay: 2s}")
}

// deploy starts the Deployment api of a manifest in the tenants blog and shop. A pod that starts at about the time of a change
// counts as unknown, so the pods start well after the first value, and well before the second.
func deploy(c *harness.Cluster, manifest string) {
	c.T.Helper()
	c.AwaitAged(time.Now(), 3*time.Second)
	for _, namespace := range []string{"tenant-blog", "tenant-shop"} {
		c.KubectlWithInput(manifest, "apply", "--namespace", namespace, "--filename=-").OK()
		c.Kubectl("wait", "--namespace", namespace, "deployment/api", "--for=condition=Available").OK()
	}
	c.AwaitAged(time.Now(), time.Second)
}

// exampleApp returns a Deployment that reads the Secret db.
func exampleApp(t *testing.T) string {
	t.Helper()
	manifest, err := os.ReadFile("../../examples/rotation/app.yaml")
	harness.Must(t, err)
	return string(manifest)
}

func TestLeakedSecret(t *testing.T) {
	t.Parallel()
	c, controller := clusterWithPods(t)
	const password = harness.Canary + "first/p@ss"
	c.Create(harness.Source("db", "password="+password), harness.Source("pull"), harness.Tenant("blog"), harness.Tenant("shop"))
	c.AwaitReady("blog", "shop")
	c.Allotment("wait", "secret/db").OK()
	deploy(c, exampleApp(t))
	c.KubectlWithInput(`{apiVersion: batch/v1, kind: CronJob, metadata: {namespace: tenant-shop, name: backup}, spec: {schedule: "@daily", suspend: true,
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: backup, image: backup,
    args: ["postgres://shop:`+url.QueryEscape(password)+`@db/shop"]}]}}}}}}`, "create", "--filename=-").OK()
	guide := readGuide(t, "leaked-secret.md")
	guide.files = map[string][]byte{"old-password.txt": []byte(password + "\n")}
	guide.follow(c, controller)
}

func TestTeamLeads(t *testing.T) {
	t.Parallel()
	c, guide := harness.NewQuotaCluster(t), readGuide(t, "team-leads.md")
	controller := install(c, readGuide(t, "production.md").blocks("yaml")[0]+"rbac: {viewers: [payments-team]}")
	c.Create(harness.Annotated(harness.WithRole(harness.Source("wildcard"), "tls"), v1alpha1.AnnotationTenants+"=tier=gold"))
	c.Apply(guide.blocks("yaml")[0]).OK()
	c.AwaitReady("payments")
	lead := c.As("lead", "payments-team")
	c.AwaitTrue("the team's rights", func() bool {
		return lead.Kubectl("auth", "can-i", "create", "subtenants.allotment.dev", "--namespace=tenant-payments").ExitCode == 0
	})
	guide.follow(lead, controller)
}

func TestGoingToProduction(t *testing.T) {
	t.Parallel()
	c, guide := harness.NewFreshCluster(t, controlplane.Options{}), readGuide(t, "production.md")
	guide.follow(c, install(c, guide.blocks("yaml")[0]))

	alerts, err := os.ReadFile(chart + "/files/alerts.yaml")
	c.Must(err)
	for _, named := range regexp.MustCompile("`(Allotment\\w+)`").FindAllStringSubmatch(guide.text, -1) {
		harness.AssertContains(t, string(alerts), "alert: "+named[1]+"\n")
	}
}
