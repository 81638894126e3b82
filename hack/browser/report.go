package browser

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Search puts a query into the search box of a report's page, as if it were pasted, and returns the page's answer.
func (t *Tab) Search(query string) (answer string, err error) {
	if _, err := chromedp.Run(t.Context, chromedp.Evaluate[chromedp.Void](`{ const box = document.getElementById("search"); box.focus(); box.select(); }`)); err != nil {
		return "", err
	}
	if _, err := chromedp.Call(t.Context, input.InsertText, input.InsertTextParams{Text: query}); err != nil {
		return "", err
	}
	return chromedp.Run(t.Context, chromedp.Evaluate[string](`document.getElementById("answer").textContent`))
}

// TimeUntilUsable opens a report's page in a new browser, and searches it. It returns the time from the start of the
// navigation until the answer is on the screen, so the browser's own start does not count. The query must match something.
func TimeUntilUsable(ctx context.Context, path, query string) (time.Duration, error) {
	b, err := Start(ctx)
	if err != nil {
		return 0, err
	}
	defer b.Stop()
	tab, err := b.Open(path, Options{})
	if err != nil {
		return 0, err
	}
	answer, err := tab.Search(query)
	if err != nil {
		return 0, err
	}
	// The second frame begins once the first has been painted.
	const painted = `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now()))))`
	milliseconds, err := chromedp.Run(tab.Context, chromedp.Evaluate[float64](painted, chromedp.EvalAwaitPromise))
	if err != nil {
		return 0, err
	}
	if problems := tab.Problems(); len(problems) > 0 || !strings.HasPrefix(answer, "Showing") {
		return 0, fmt.Errorf("the search for %q in %s answered %q, with the problems %q", query, path, answer, problems)
	}
	return time.Duration(milliseconds * float64(time.Millisecond)), nil
}
