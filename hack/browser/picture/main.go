// Command picture takes a picture of a report's page, for the README:
//
//	go run ./hack/browser/picture report.html docs/reference/report.png
//
// The page shows nothing of the present time, so one file gives the same picture wherever the fonts are the same.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/allotment-dev/allotment/hack/browser"
)

func main() {
	var options browser.Options
	flag.Int64Var(&options.Width, "width", 1280, "the width of the window")
	flag.Float64Var(&options.Scale, "scale", 1.5, "the pixels of the picture for each pixel of the page")
	flag.BoolVar(&options.Dark, "dark", false, "use the dark colours")
	until := flag.String("until", "#sources", "the CSS selector of the last element in the picture")
	flag.Parse()
	if err := run(flag.Args(), options, *until); err != nil {
		fmt.Fprintln(os.Stderr, "picture:", err)
		os.Exit(1)
	}
}

func run(files []string, options browser.Options, until string) error {
	if len(files) != 2 {
		return errors.New("usage: picture [flags] REPORT.html PICTURE.png")
	}
	b, err := browser.Start(context.Background())
	if err != nil {
		return err
	}
	defer b.Stop()
	tab, err := b.Open(files[0], options)
	if err != nil {
		return err
	}
	bottom, err := chromedp.Run(tab.Context, chromedp.Evaluate[float64](fmt.Sprintf(`Math.ceil(document.querySelector(%q)?.getBoundingClientRect().bottom ?? 0)`, until)))
	if err != nil {
		return err
	}
	if bottom == 0 {
		return fmt.Errorf("%s shows no element %q", files[0], until)
	}
	const margin = 24
	shot, err := chromedp.Call(tab.Context, page.CaptureScreenshot, page.CaptureScreenshotParams{
		CaptureBeyondViewport: new(true),
		Clip:                  &page.Viewport{Width: float64(options.Width), Height: bottom + margin, Scale: 1},
	})
	if err != nil {
		return err
	}
	if problems := tab.Problems(); len(problems) > 0 {
		return fmt.Errorf("the page has problems: %q", problems)
	}
	return os.WriteFile(files[1], shot.Data, 0o644) //nolint:gosec // The picture is for publishing.
}
