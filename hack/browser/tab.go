package browser

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Options say how a file is shown. The zero value is a light window of 1280 by 800, with JavaScript.
type Options struct {
	Width, Height int64
	// Scale is the number of pixels in a screenshot for each pixel of the page.
	Scale         float64
	Dark          bool
	WithoutScript bool
	// Anchor is the part of the address after "#".
	Anchor string
}

// Tab shows one file.
type Tab struct {
	// Context is for chromedp's actions.
	Context context.Context
	// Close closes the tab.
	Close context.CancelFunc

	file     string
	mu       sync.Mutex
	problems []string
}

// Open shows a file in a new tab, and returns once it has loaded.
func (b *Browser) Open(path string, o Options) (*Tab, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	tab := &Tab{file: address.String()}
	tab.Context, tab.Close = chromedp.NewContext(b.ctx)
	address.Fragment = o.Anchor
	if err := tab.load(address.String(), o); err != nil {
		tab.Close()
		return nil, fmt.Errorf("opening %s: %w", path, err)
	}
	return tab, nil
}

func (t *Tab) load(address string, o Options) error {
	if err := chromedp.Listen(t.Context, t.record); err != nil {
		return err
	}
	offline := network.EmulateNetworkConditionsByRuleParams{MatchedNetworkConditions: []*network.Conditions{{Offline: true}}}
	if _, err := chromedp.Call(t.Context, network.EmulateNetworkConditionsByRule, offline); err != nil {
		return err
	}
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if o.Dark {
		scheme.Value = "dark"
	}
	if _, err := chromedp.Call(t.Context, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}}); err != nil {
		return err
	}
	if _, err := chromedp.Call(t.Context, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: o.WithoutScript}); err != nil {
		return err
	}
	return chromedp.Do(t.Context,
		chromedp.EmulateViewport(cmp.Or(o.Width, 1280), cmp.Or(o.Height, 800), chromedp.EmulateScale(cmp.Or(o.Scale, 1))),
		chromedp.Navigate(address))
}

// Problems returns what a page that stands alone must not cause: each request for anything but the file, each uncaught
// exception, and each line on the console. The console is also where the browser says what a security policy has refused.
func (t *Tab) Problems() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.problems)
}

func (t *Tab) record(event any) {
	var problem string
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if e.Request.URL != t.file {
			problem = "request for " + e.Request.URL
		}
	case *runtime.EventExceptionThrown:
		problem = (&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error()
	case *runtime.EventConsoleAPICalled:
		problem = fmt.Sprintf("call of console.%s", e.Type)
	case *log.EventEntryAdded:
		// The verbose level has hints about speed, which depend on how busy the machine is.
		if e.Entry.Level != "verbose" {
			problem = "console: " + e.Entry.Text
		}
	}
	if problem != "" {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.problems = append(t.problems, problem)
	}
}
