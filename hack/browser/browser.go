// Package browser opens a file in the machine's own Chromium, with the network off. It serves the tests of the report's
// page, the benchmark and the README's picture. It never downloads a browser.
//
// Start with Start and Browser.Open. report.go has what is special to the report's page.
package browser

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"github.com/chromedp/chromedp"
)

// ErrNotInstalled says that the machine has no browser.
var ErrNotInstalled = errors.New("neither chromium nor google-chrome is on PATH; on Debian, install the package chromium")

// Browser is a running Chromium without a window. It is driven through a pipe, so it listens on no port.
type Browser struct {
	ctx  context.Context
	stop context.CancelFunc
}

// Start starts a browser with a profile of its own. It runs until Stop, or until the context ends.
func Start(ctx context.Context) (*Browser, error) {
	program, err := find()
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program),
		chromedp.DisableGPU,
		// Each tab is offline. This also keeps the browser itself from reaching any host.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		chromedp.Flag("no-proxy-server", true),
		// Without hinting, text has the same width at every scale.
		chromedp.Flag("font-render-hinting", "none"),
	)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	ctx, _ = chromedp.NewContext(ctx)
	if err := chromedp.Do(ctx); err != nil {
		stop()
		return nil, fmt.Errorf("starting %s: %w", program, err)
	}
	return &Browser{ctx: ctx, stop: stop}, nil
}

// Stop ends the browser, and removes its profile.
func (b *Browser) Stop() {
	// A browser that is asked to close ends its helper processes first, so none is left writing to the profile.
	_ = chromedp.Cancel(b.ctx)
	b.stop()
}

func find() (string, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrNotInstalled
}
