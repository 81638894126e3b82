package page_test

import (
	_ "embed"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/hack/browser"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
)

//go:embed testdata/contrast.js
var faintTexts string

func TestTextHasContrastInLightAndDark(t *testing.T) {
	troubled := smallEstate()
	troubled.Clusters[1].ReadersUnknown = true
	for _, dark := range []bool{false, true} {
		for _, r := range []*inventory.Report{calmEstate(), troubled} {
			w := open(t, r, browser.Options{Dark: dark, Anchor: "source-0"})
			if red := evaluate[int](w, `Number(getComputedStyle(document.body).backgroundColor.match(/\d+/))`); (red < 128) != dark {
				t.Errorf("with dark=%t, the ground has a red of %d", dark, red)
			}
			if faint := evaluate[[]string](w, "%s", faintTexts); len(faint) > 0 {
				t.Errorf("with dark=%t, these texts are faint: %q", dark, faint)
			}
		}
	}
}

// assertFits checks that neither the page nor the panel scrolls sideways.
func (w window) assertFits() {
	w.t.Helper()
	if over := evaluate[int](w, `Math.max(...[document.documentElement, document.getElementById("panel")].map(e => e.scrollWidth - e.clientWidth))`); over > 0 {
		w.t.Errorf("the page is %d pixels wider than the window", over)
	}
}

// edges returns the left and right edge of each element that can be seen.
func (w window) edges(selector string) [][2]float64 {
	w.t.Helper()
	return evaluate[[][2]float64](w, `[...document.querySelectorAll(%q)].map(e => e.getBoundingClientRect()).filter(r => r.height > 0).map(r => [r.left, r.right])`, selector)
}

func TestPageFitsEachWindowAndItsAxisCanBeRead(t *testing.T) {
	for _, width := range []int64{360, 980, 1280} {
		w := open(t, smallEstate(), browser.Options{Width: width})
		w.assertFits()
		for _, line := range []string{"th.timeline text.date", "th.timeline text:not(.date)"} {
			labels := w.edges(line)
			if len(labels) < 5 {
				t.Errorf("at a width of %d, the axis has %d of %s", width, len(labels), line)
			}
			for i := 1; i < len(labels); i++ {
				if labels[i][0] < labels[i-1][1] {
					t.Errorf("at a width of %d, %s overlap: %v", width, line, labels)
				}
			}
		}
	}
}

func TestTimeLineKeepsMinutesAndYearsApart(t *testing.T) {
	r := smallEstate()
	w := open(t, r, browser.Options{})
	middle := func(selector string) float64 {
		t.Helper()
		found := w.edges(selector)
		if len(found) != 1 {
			t.Fatalf("found %d of %s, want one", len(found), selector)
		}
		return (found[0][0] + found[0][1]) / 2
	}
	marks := []float64{
		middle("#source-0 .changed"),         // 400 days ago
		middle("#source-3 .changed"),         // 12 days ago
		middle("#source-1 .max-age"),         // 4 days ago
		middle("#source-2 .changed"),         // 8 minutes ago
		middle("#source-2 line.now"),         // now
		middle("#source-2 .expires"),         // in 52 minutes
		middle("#source-4 .earlier-expires"), // in 3 days
		middle("#source-4 .expires"),         // in 89 days
		middle("#source-0 .expires"),         // in 9 years
	}
	for i := 1; i < len(marks); i++ {
		if marks[i] < marks[i-1]+10 {
			t.Errorf("mark %d is not clearly right of the one before: %.0f", i, marks)
		}
	}
	if label := middle("g.now text.date"); math.Abs(label-marks[4]) > 1 {
		t.Errorf("the axis has now at %.0f, and the rows at %.0f", label, marks[4])
	}
	if middle("#source-1 .or-earlier") > marks[1] || len(w.edges("#source-1 .changed")) > 0 {
		t.Error(`an age of "at least" 94 days is not drawn with an open end`)
	}
}

func TestOddNumbersStayOnTheScale(t *testing.T) {
	r := calmEstate()
	r.Sources[0].ExpiresAt = time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)
	r.Sources[0].ChangedAt = now
	r.Tenants[0].Budget = []inventory.BudgetLine{budget("pods", 0, 0, ""), budget("services", 1, 0, ""), budget("secrets", 1, 4, "")}
	w := open(t, r, browser.Options{})
	if track, mark := w.edges("td.timeline")[0], w.edges("td .expires")[0]; mark[1] > track[1] || mark[0] < w.edges("td line.now")[0][0] {
		t.Errorf("the year 9999 is at %v, and the time line at %v", mark, track)
	}
	got := evaluate[[]string](w, `[...document.querySelectorAll(".bar line")].map(e => e.getAttribute("x2"))`)
	if want := []string{"0%", "100%", "25%"}; !slices.Equal(got, want) {
		t.Errorf("the bars are filled to %q, want %q", got, want)
	}
}
