package page_test

import (
	"testing"

	"github.com/allotment-dev/allotment/hack/browser"
)

func TestDetailsSayWhoHasWhat(t *testing.T) {
	w := open(t, smallEstate(), browser.Options{})
	rowsOf := func(part string) string { return `#panel table[aria-label="` + part + `"] tbody tr` }
	const payers = "Group payments-devs can read by allotment-edit (ClusterRole edit, from Tenant payments)"

	w.click(sourceNames, "Secret garden/db")
	w.assertSays("#panel .facts", "Last changed 30 Sep 2026, 10:30 UTC, or earlier", "Overdue from 29 Dec 2026, 10:30 UTC (4 days ago)")
	w.assertTexts(rowsOf("Recipients"),
		"tenant-payments tenant payments · hub current "+payers,
		"tenant-checkout tenant checkout · hub current named orders-db "+payers+" ServiceAccount tenant-checkout/deployer can run a pod by deploy (ClusterRole deploy)")
	w.assertTexts(rowsOf("Readers of the source itself"), "Group dbas read gardeners ClusterRole edit")
	w.assertTexts(rowsOf("Cluster-wide readers"), "Group platform-admins hub read platform ClusterRole cluster-admin")

	w.click("#panel a", "checkout")
	w.assertSays(rowsOf("Sources"), "Secret garden/tls hub current 5 hours", "Secret garden/tls member eu old 5 hours")
	w.assertSays(rowsOf("Workloads that may have an old value"),
		"Deployment storefront", "Secret garden/tls old value ends in 3 days old a pod started before the change pods: 2 old, 1 current")

	w.click("#panel a", "ServiceAccount ingress/controller")
	w.assertTexts(rowsOf("In every namespace"), "member eu read ingress ClusterRole ingress Secret garden/tls")

	evaluate[any](w, "history.back()")
	w.await(`document.getElementById("panel-title").textContent === "Tenant checkout"`)
	w.click("#panel button", "Close")

	w.click("#holdings a", "monitoring")
	w.assertSays("#panel", "Belongs to no tenant", "Secret garden/ca current 400 days")
}

// An auditor who asks for one source must not be given the readers of another in the same namespace or cluster.
func TestDetailsKeepNarrowGrantsToTheirSources(t *testing.T) {
	r := smallEstate()
	r.Clusters[0].Readers[0].Only = []string{"Secret garden/db"}
	r.Sources[1].Copies[0].Readers = append(r.Sources[1].Copies[0].Readers[:1:1], group("analysts", "only-db", "only-db"))
	w := open(t, r, browser.Options{Anchor: "source-2"})
	w.assertTexts("#panel-title", "Secret garden/lease")
	w.assertTexts(`#panel a[href^="#reader"]`, "Group payments-devs")

	w.click("#panel a", "payments")
	w.assertSays("#panel", "ClusterRole edit, from Tenant payments Secret garden/ca Secret garden/db Secret garden/lease Secret garden/registry", "Group analysts read only-db ClusterRole only-db Secret garden/db Workloads")
}
