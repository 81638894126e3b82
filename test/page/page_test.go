// Package page_test opens in Chromium the page that `allotment report -o html` prints from a real control plane. The tests
// beside the package pkg/internal/cli/inventory/page cover how the page behaves.
package page_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/allotment-dev/allotment/hack/browser"
	"github.com/allotment-dev/allotment/hack/certificate"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

func TestAuditorFindsAnswersOnThePage(t *testing.T) {
	harness.RequireProgram(t, "chromium")
	const group = `payers</script><img src=x onerror="console.error(1)">`
	g := harness.NewQuotaCluster(t).Garden()
	g.Start("--prune-delay=1h")
	g.Kubectl("create", "clusterrole", "secret-reader", "--verb=get", "--resource=secrets").OK()
	now := time.Now()
	tls := harness.Source("tls", "tls.crt="+certificate.PEM(now.Add(-88*24*time.Hour), now.Add(60*time.Hour)))
	retired := harness.Source("retired")
	g.Create(harness.TenantWith("shop", v1alpha1.TenantSpec{Quota: harness.Quota("requests.cpu=8")}), harness.Tenant("blog"),
		harness.Child("lost", "nobody"), tls, retired)
	g.AwaitReady("shop", "blog")
	g.AwaitReason("lost", v1alpha1.ReasonParentNotFound)
	g.AwaitCopies("shop", "retired", "tls")
	g.AwaitDelivery(harness.GardenNamespace, harness.DeliveryOf(tls).Name, v1alpha1.ReasonDelivered)
	g.Delete(retired)
	g.Kubectl("create", "rolebinding", "payers", "-n", "tenant-shop", "--clusterrole=secret-reader", "--group="+group).OK()

	path := filepath.Join(t.TempDir(), "report.html")
	harness.Must(t, os.WriteFile(path, []byte(g.Allotment("report", "-o", "html").OK()), 0o600))
	b, err := browser.Start(t.Context())
	harness.Must(t, err)
	defer b.Stop()
	tab, err := b.Open(path, browser.Options{})
	harness.Must(t, err)
	assertSays := func(selector string, parts ...string) {
		t.Helper()
		text, err := chromedp.Run(tab.Context, chromedp.Evaluate[string](fmt.Sprintf(`document.querySelector(%q).innerText.replace(/\s+/g, " ")`, selector)))
		harness.Must(t, err)
		harness.AssertContains(t, text, parts...)
	}

	assertSays("#expiring", "Secret garden/tls", "in 2 days")
	assertSays("#not-ready", "Tenant lost", v1alpha1.ReasonParentNotFound)
	assertSays("#tenants", "shop tenant-shop Ready", "requests.cpu 0 of 8")
	assertSays("#cluster-readers", "Group system:masters", "Kubernetes’ own components")
	assertSays("#holdings", "Secret garden/tls original", "Secret garden/retired gone")

	t.Log("What can this group read?")
	answer, err := tab.Search("group payers")
	harness.Must(t, err)
	harness.AssertContains(t, answer, "1 reader, 1 namespace.")
	harness.Must(t, chromedp.Do(tab.Context, chromedp.Click(chromedp.CSS("#readers tbody a"))))
	assertSays("#panel", "Group "+group, "tenant-shop tenant shop · hub read payers ClusterRole secret-reader", "Secret garden/tls")

	if problems := tab.Problems(); len(problems) > 0 {
		t.Errorf("the page has problems: %q", problems)
	}
}
