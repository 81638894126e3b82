package cli_test

import (
	"path/filepath"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestWaitWithAValueFileFailsWhileFindWould(t *testing.T) {
	t.Parallel()
	g := newGarden(t, "--restart-delay=2s")
	source := harness.Annotated(harness.Source("db", "token="+leaked), v1alpha1.AnnotationWaves+"=allotment.dev/tenant=blog", v1alpha1.AnnotationSoak+"=1h")
	g.Create(harness.Tenant("blog"), harness.Tenant("shop"))
	g.AwaitReady("blog", "shop")
	g.Create(source)
	g.Allotment("wait", "secret/db").OK()
	g.AwaitTrue("the record to have the stable content", func() bool {
		record := harness.Secret(harness.GardenNamespace, "rotation.secrets.db")
		return g.Exists(record) && len(record.Data["stable.json"]) > 0
	})
	pasted := harness.ConfigMap("default", leaked, "url=postgres://app:"+leaked+"@db")
	g.Create(pasted)
	pod := g.RunningPod("tenant-shop", leaked, "db", nil)
	file := "--value-file=" + writeFile(t, filepath.Join(t.TempDir(), "old.txt"), leaked+"\n")

	g.Rotate(source)
	g.AwaitCurrent(source, "blog")
	harness.AssertSays(t, assertExit(t, 1, find(g.Cluster, leaked)), "garden Secret rotation.secrets.db data[stable.json] base64", "a rotation's record", "tenant-shop Secret db")
	g.AwaitWave(source, 1, v1alpha1.ReasonInProgress)
	g.Allotment("promote", "secret/db", "--all").OK()
	g.Allotment("wait", "secret/db").OK()
	g.Allotment("wait", "secret/db", "--unused", file, "--timeout=0").Fails(`Pod "[redacted]" is`, "The value is in 1 place")
	g.Delete(pod)
	g.Allotment("wait", "secret/db", "--unused").OK()

	g.Allotment("wait", "secret/db", file).Fails("--value-file needs --unused")
	g.Allotment("wait", "secret/db", "--unused", "--value-file=").Fails("name a file")
	g.Allotment("wait", "secret/"+leaked, "--unused", file).Fails(`there is no Secret "[redacted]"`)
	late := g.Allotment("wait", "secret/db", "--unused", file, "--timeout=0")
	late.Fails("timed out", "The value is in 1 place")
	harness.AssertSays(t, late.Stdout, "default ConfigMap [redacted] data[url] inside text")
	assertOmits(t, late.Stdout, "may be revoked")
	report := decode[struct {
		Unused bool
		Search findAnswer
	}](t, assertExit(t, 1, g.Allotment("wait", "secret/db", "--unused", file, "--timeout=0", "-o", "json")))
	assertEntries(t, report.Search.Found, "allotment default ConfigMap [redacted] data url inside text")
	if report.Unused {
		t.Error("the report calls the value unused")
	}

	g.Delete(pasted)
	harness.AssertSays(t, g.Allotment("wait", "secret/db", "--unused", file).OK(), "may be revoked", "The value is nowhere")

	reader := grant(g, "reader", "list get", readOnlyResources+" pods deliveries subtenants")
	reader.Allotment("wait", "secret/db", "--unused").OK()
	reader.Allotment("wait", "secret/db", "--unused", file, "--timeout=1h").Fails("may still be in use", "CronJobs", "you may not list these")
}
