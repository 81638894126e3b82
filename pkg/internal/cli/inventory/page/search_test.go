package page_test

import (
	"testing"

	"github.com/allotment-dev/allotment/hack/browser"
)

func TestSearchFindsSourcesTenantsAndReaders(t *testing.T) {
	w := open(t, smallEstate(), browser.Options{})

	assertContains(t, w.search("SECRET db"), "1 finding, 1 source, 3 namespaces.")
	w.assertTexts(sourceNames, "Secret garden/db")
	w.assertTexts(tenantNames)

	w.search("checkout")
	w.assertTexts(tenantNames, "checkout")
	w.assertSays("#workloads", "Deployment storefront")

	assertContains(t, w.search("group agency"), "1 reader, 1 namespace.")
	w.assertTexts("#readers tbody tr", "Group agency read tenant-marketing Secret garden/ca Secret garden/registry Secret garden/token")

	// A component is folded away, but is still found.
	assertContains(t, w.search("job-controller"), "1 cluster-wide binding.")

	w.search(" ")
	w.assertTexts("#answer", "")
	w.assertTexts(tenantNames, "acme", "marketing", "payments", "checkout", "search")
}

func TestColumnsSortByValueAndThenGoBack(t *testing.T) {
	w := open(t, smallEstate(), browser.Options{})
	press := func(column, direction string, want ...string) {
		t.Helper()
		w.click("#sources button", column)
		for i := range want {
			want[i] = "Secret garden/" + want[i]
		}
		w.assertTexts(sourceNames, want...)
		if direction == "" {
			w.assertTexts("[aria-sort]")
		} else {
			w.assertTexts("[aria-sort]", column)
			w.assertTexts("[aria-sort="+direction+"]", column)
		}
	}
	press("Age", "descending", "ca", "db", "token", "registry", "tls", "lease")
	// What does not expire comes last in both directions.
	press("Expires", "ascending", "lease", "token", "tls", "ca", "db", "registry")
	press("Expires", "descending", "ca", "tls", "token", "lease", "db", "registry")
	press("Expires", "", "ca", "db", "lease", "registry", "tls", "token")

	w.click("#tenants button", "Budget used")
	w.assertTexts(tenantNames, "marketing", "payments", "acme", "checkout", "search")
}
