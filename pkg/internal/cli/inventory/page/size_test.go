package page_test

import (
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/allotment-dev/allotment/hack/browser"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory/page"
)

func TestPageOfALargeEstateIsAtMostFiveMiB(t *testing.T) {
	for _, chance := range []float64{1, 0.5} {
		if size := len(write(t, largeEstate(chance))); size > 5<<20 {
			t.Errorf("where a tenant has a source with a chance of %v, the page has %d bytes", chance, size)
		}
	}
}

func TestLargeEstateIsFoldedAndLosesNothing(t *testing.T) {
	r := largeEstate(0.5)
	w := open(t, r, browser.Options{})

	// The one member is not lost among 2,000 tenants, and those do not push the next concern off the screen.
	w.assertTexts("#not-ready li:first-child, #not-ready summary", "Member eu cannot be reached", "1,997 more")
	if !evaluate[bool](w, `document.getElementById("old-value").getBoundingClientRect().bottom < innerHeight`) {
		t.Error("the last concern is not on the first screen")
	}
	if shown := len(w.texts(tenantNames)); shown != 20 {
		t.Errorf("the tree starts with %d rows, want the 20 at its top", shown)
	}
	w.assertSays("#workloads", "Showing 10 of 10,000 rows.")

	var held []string
	for _, s := range r.Sources {
		if slices.ContainsFunc(s.Copies, func(c inventory.Copy) bool { return c.Tenant == "team-1999" }) {
			held = append(held, s.Label)
		}
	}
	w.search("team-1999")
	w.assertSays("#not-ready", "Tenant team-1999")
	w.click(tenantNames, "team-1999")
	w.click("#panel button", "Show all")
	w.assertTexts(`#panel table[aria-label="Sources"] a`, held...)

	w.click("#panel a", "Group on-call")
	w.click("#panel button", "Show 100 more")
	w.assertSays("#panel", fmt.Sprintf("Can get at %d sources", len(r.Sources)), "Showing 110 of 2,000 rows.")
}

func BenchmarkWrite(b *testing.B) {
	r := largeEstate(1)
	b.ReportAllocs()
	for b.Loop() {
		if err := page.Write(io.Discard, r); err != nil {
			b.Fatal(err)
		}
	}
}
