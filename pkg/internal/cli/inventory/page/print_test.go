package page_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/allotment-dev/allotment/hack/browser"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
)

// print prints the page to a PDF. It returns the text that the page had meanwhile, and the number of sheets.
func (w window) print() (text string, sheets int) {
	w.t.Helper()
	emulate := func(media string) {
		_, err := chromedp.Call(w.Context, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: media})
		must(w.t, err)
	}
	emulate("print")
	defer emulate("")
	// This listener runs after the page's own.
	evaluate[any](w, `addEventListener("beforeprint", () => { window.printed = document.body.innerText })`)
	pdf := run(w, chromedp.PrintToPDF(chromedp.PDFPreferCSSPageSize()))
	return strings.Join(strings.Fields(evaluate[string](w, "printed")), " "), bytes.Count(pdf, []byte("/Type /Page\n"))
}

// foldedEstate has more of everything than the screen shows at first.
func foldedEstate() *inventory.Report {
	r := calmEstate()
	r.Sources = nil
	var copies []inventory.Copy
	for i := range 40 {
		name := fmt.Sprint("team-", i)
		r.Tenants = append(r.Tenants, tenant(name, "acme", 1))
		r.Attention = append(r.Attention, inventory.Finding{Concern: inventory.NotReady, Tenant: name, Message: "has trouble"})
		copies = append(copies, copyFor(name, group(name+"-devs", "devs", "edit")))
	}
	for i := range 9 {
		r.Sources = append(r.Sources, secret(fmt.Sprint("key-", i+1), inDays(-1), append([]inventory.Copy{}, copies...)...))
	}
	r.Sources[3].Copies[39].State = rotation.Old
	for _, c := range copies {
		r.Sources[0].OldWorkloads = append(r.Sources[0].OldWorkloads, oldWorkload(c.Tenant, "app-of-"+c.Tenant))
	}
	return r
}

func TestPrintoutHasAllThatTheScreenFolds(t *testing.T) {
	w := open(t, foldedEstate(), browser.Options{})
	before := w.texts("main")

	printed, _ := w.print()
	assertContains(t, printed, "2 Jan 2027, 10:30 UTC", "Only RBAC is evaluated", "Tenant team-39 has trouble", "team-39 tenant-team-39 Ready 9",
		"4. Secret garden/key-4", "tenant team-39 · hub 1–3, 5–9, 4 old Group team-39-devs can read by devs",
		"Deployment app-of-team-39", "ServiceAccount kube-system/job-controller")
	if strings.Contains(printed, "Show all") {
		t.Errorf("the printout leaves rows out:\n%s", printed)
	}
	w.assertTexts("main", before...)

	w.search("team-39-devs")
	printed, _ = w.print()
	assertContains(t, printed, "Showing only what matches “team-39-devs”", "Secret garden/key-9")
}

func TestLongPrintoutSaysWhereItStopsUnlessEveryRowIsAskedFor(t *testing.T) {
	r := calmEstate()
	for i := range 501 {
		name := fmt.Sprint("app-", i+1)
		r.Sources[0].OldWorkloads = append(r.Sources[0].OldWorkloads, oldWorkload("acme", name))
		r.Attention = append(r.Attention, inventory.Finding{Concern: inventory.NotReady, Member: name})
	}
	w := open(t, r, browser.Options{})
	// This only announces the printing, since laying out all those sheets takes seconds.
	announce := func(event string) { evaluate[any](w, "dispatchEvent(new Event(%q))", event) }

	announce("beforeprint")
	w.assertSays("#attention", "Member app-500 Only the first 500 of 501 rows are printed.")
	w.assertSays("#workloads", "Deployment app-500", "Only the first 500 of 501 rows are printed.")
	announce("afterprint")

	w.click("label", " Print every row")
	announce("beforeprint")
	w.assertSays("main", "Member app-501", "Deployment app-501")
}

func TestOpenDetailsArePrintedWholeAndAlone(t *testing.T) {
	w := open(t, foldedEstate(), browser.Options{Anchor: "source-0"})
	printed, sheets := w.print()
	assertContains(t, printed, "2 Jan 2027, 10:30 UTC", "Group team-39-devs", "Deployment app-of-team-39", "Only RBAC is evaluated")
	if strings.Contains(printed, "Needs attention") || sheets < 3 {
		t.Errorf("want 80 rows on several sheets and no overview, got %d sheets with:\n%s", sheets, printed)
	}
}
