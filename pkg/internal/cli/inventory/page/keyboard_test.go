package page_test

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/allotment-dev/allotment/hack/browser"
)

func (w window) press(keys string) {
	w.t.Helper()
	run(w, chromedp.KeyEvent(keys))
}

func (w window) focused() string {
	w.t.Helper()
	return evaluate[string](w, `document.activeElement.ariaLabel ?? document.activeElement.textContent`)
}

// tabTo presses Tab until the element with this name has the focus. Each stop on the way must show that it has it.
func (w window) tabTo(name string) {
	w.t.Helper()
	for range 40 {
		w.press(kb.Tab)
		if !evaluate[bool](w, `{ const s = getComputedStyle(document.activeElement); s.outlineStyle !== "none" && parseFloat(s.outlineWidth) >= 2 }`) {
			w.t.Fatalf("%.80q has the focus, and does not show it", w.focused())
		}
		if w.focused() == name {
			return
		}
	}
	w.t.Fatalf("Tab does not lead to %q", name)
}

func TestPageWorksByKeyboardAlone(t *testing.T) {
	w := open(t, smallEstate(), browser.Options{})

	w.tabTo("Tenants below payments")
	w.press(" ")
	w.assertTexts(tenantNames, "acme", "marketing", "payments", "search")
	w.press(kb.Enter)
	w.assertTexts(tenantNames, "acme", "marketing", "payments", "checkout", "search")

	w.tabTo("Age")
	w.press(kb.Enter)
	w.assertTexts("[aria-sort=descending]", "Age")

	// chromedp would type the character even though the page has taken the key. A keyboard does not.
	_, err := chromedp.Call(w.Context, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "/", Text: "/"})
	must(t, err)
	w.press("payments-devs")
	w.assertSays("#answer", "“payments-devs”: 1 reader")
	w.tabTo("Group payments-devs")
	w.press(kb.Enter)
	w.assertTexts("#panel-title:focus", "Group payments-devs")
	w.tabTo("Close")
	w.press(kb.Escape)
	w.await(`!document.getElementById("panel").open`)
	w.assertTexts("#readers a:focus", "Group payments-devs")

	w.tabTo("and 2 more")
	w.press(kb.Enter)
	w.assertTexts("#readers a:focus", "Secret garden/registry")
}
