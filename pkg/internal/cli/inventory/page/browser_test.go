// Most of these tests open the page in Chromium, with the network off. test/page opens one that the command has printed.
package page_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/allotment-dev/allotment/hack/browser"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory/page"
)

// All tests share one browser, since its start costs more than most of them.
var (
	stopBrowser   = func() {}
	sharedBrowser = sync.OnceValues(func() (*browser.Browser, error) {
		b, err := browser.Start(context.Background())
		if err == nil {
			stopBrowser = b.Stop
		}
		return b, err
	})
)

func TestMain(m *testing.M) {
	m.Run()
	stopBrowser()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, r *inventory.Report) []byte {
	t.Helper()
	var out bytes.Buffer
	must(t, page.Write(&out, r))
	return out.Bytes()
}

// window is an open page.
type window struct {
	*browser.Tab
	t *testing.T
}

// open shows a report. The test fails at its end if the page has made a request, or has written to the console.
func open(t *testing.T, r *inventory.Report, options browser.Options) window {
	t.Helper()
	b, err := sharedBrowser()
	if errors.Is(err, browser.ErrNotInstalled) && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	must(t, err)
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, write(t, r), 0o600))
	tab, err := b.Open(path, options)
	must(t, err)
	t.Cleanup(func() {
		if problems := tab.Problems(); len(problems) > 0 {
			t.Errorf("the page has problems: %q", problems)
		}
		tab.Close()
	})
	return window{tab, t}
}

func run[T any](w window, action chromedp.Action[T]) T {
	w.t.Helper()
	// chromedp waits for ever for an element that does not come.
	ctx, cancel := context.WithTimeout(w.Context, time.Minute)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	must(w.t, err)
	return result
}

func evaluate[T any](w window, format string, args ...any) T {
	w.t.Helper()
	return run(w, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
}

// texts returns the text of each element that can be seen, with single spaces between its words.
func (w window) texts(selector string) []string {
	w.t.Helper()
	return evaluate[[]string](w, `[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.innerText.replace(/\s+/g, " ").trim())`, selector)
}

func (w window) assertTexts(selector string, want ...string) {
	w.t.Helper()
	if diff := cmp.Diff(append([]string{}, want...), w.texts(selector)); diff != "" {
		w.t.Errorf("%s: -want +got:\n%s", selector, diff)
	}
}

func (w window) assertSays(selector string, parts ...string) {
	w.t.Helper()
	assertContains(w.t, strings.Join(w.texts(selector), " "), parts...)
}

func assertContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.3000s", part, text)
		}
	}
}

// click clicks the first element that can be seen and has this text.
func (w window) click(selector, text string) {
	w.t.Helper()
	evaluate[chromedp.Void](w, `[...document.querySelectorAll(%q)].find(e => e.checkVisibility() && e.textContent === %q).click()`, selector, text)
}

func (w window) search(query string) string {
	w.t.Helper()
	answer, err := w.Search(query)
	must(w.t, err)
	return answer
}

func (w window) await(condition string) {
	w.t.Helper()
	run(w, chromedp.Poll[chromedp.Void](condition))
}

const (
	tenantNames = "#tenants tbody th a"
	sourceNames = "#sources tbody th a"
)
