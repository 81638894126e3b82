package page_test

import (
	"strings"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/hack/browser"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

func TestAllClearIsGivenOnlyIfAllCouldBeRead(t *testing.T) {
	const allClear = "Nothing needs attention."
	assertContains(t, string(write(t, calmEstate())), allClear)

	for says, spoil := range map[string]func(*inventory.Report){
		"pods is forbidden":                    func(r *inventory.Report) { r.Unseen = []usage.Gap{{Message: "pods is forbidden"}} },
		"its copies, readers and workloads":    func(r *inventory.Report) { r.Clusters = append(r.Clusters, inventory.Cluster{ID: eu}) },
		"Some of its RBAC":                     func(r *inventory.Report) { r.Clusters[0].ReadersUnknown = true },
		"The age is unknown":                   func(r *inventory.Report) { r.Sources[0].ChangedAt = time.Time{} },
		"More workloads may have":              func(r *inventory.Report) { r.Sources[0].WorkloadsUnknown = true },
		"The state is unknown":                 func(r *inventory.Report) { r.Sources[0].Copies[0].State = rotation.Unknown },
		"1 source</b> <span>There may be more": func(r *inventory.Report) { r.Sources[0].ReadersUnknown = true },
		"1 copy</b> <span>There may be more":   func(r *inventory.Report) { r.Sources[0].Copies[0].ReadersUnknown = true },
	} {
		r := calmEstate()
		spoil(r)
		got := string(write(t, r))
		assertContains(t, got, says, "This is not an all-clear.", ">Incomplete<")
		if strings.Contains(got, allClear) {
			t.Errorf("the page that says %q gives the all-clear", says)
		}
	}
}

func TestPageSaysWhatItWasMadeFrom(t *testing.T) {
	r := calmEstate()
	r.Tenant, r.OlderThan = "acme", "10d"
	assertContains(t, string(write(t, r)), "Nothing in this part of the estate needs attention.")

	r.Clusters = append(r.Clusters, inventory.Cluster{ID: eu})
	r.Unseen = []usage.Gap{{Namespace: "tenant-acme", Message: "rolebindings is forbidden"}}
	r.Sources[0].Copies[0].ReadersUnknown = true
	r.Sources[0].WorkloadsUnknown = true
	r.Tenants[0].Ready, r.Tenants[0].Reason = false, "NotPermitted"
	w := open(t, r, browser.Options{})
	w.assertSays(".masthead", "2 Jan 2027, 10:30 UTC from hub (https://hub.example.com:6443), member eu not read",
		"Only the tenant acme and those below it. Only sources older than 10d.")
	w.assertSays("#gaps", "tenant-acme in hub rolebindings is forbidden")
	w.assertSays("#tenants", "Unknown NotPermitted")
	w.assertTexts("#sources td:last-child", "unknown")
	w.assertSays("#workloads", "Some pods could not be judged")
	w.assertSays("#cluster-readers", "In member eu This cluster could not be read")
	w.assertTexts(".caveats li", r.Caveats...)
	assertContains(t, w.search("nobody"), "Nothing in this report matches “nobody”. Some things could not be read")

	w.search("acme")
	w.click(tenantNames, "acme")
	w.assertSays("#panel", "Some bindings could not be read, so there may be more readers.", "Some pods could not be judged")
}

func TestOverviewCanBeReadWithoutJavaScript(t *testing.T) {
	w := open(t, smallEstate(), browser.Options{WithoutScript: true})
	w.assertTexts(".tiles li", "1 Overdue older than allowed", "1 Expiring ends soon, or has ended", "0 Halted a new value has failed",
		"0 Held paused or invalid", "1 Not ready not as it should be", "1 Old value may still be in use")
	w.assertSays("#overdue", "Secret garden/db is at least 94 days old")
	w.assertTexts("#tenants tbody tr",
		"acme folder Ready 0 requests.cpu 23 of 40 requests.memory 48Gi of 128Gi",
		"marketing tenant-marketing Ready 3 requests.cpu 9 of 8 over",
		"payments tenant-payments Ready 4 requests.cpu 14 of 20",
		"checkout tenant-checkout Ready 4",
		"search tenant-search Not ready QuotaShort 0")
	w.assertSays("#sources", "Secret garden/db role database at least 94 days Overdue", "in 2 days Expiring", "2 1 not current 1 old value ends in 3 days")
	w.assertTexts("#cluster-readers tbody th", "Group platform-admins", "ServiceAccount ingress/controller")
	w.assertSays("main", "open the file with JavaScript allowed")
	w.assertTexts("input, button")
}
