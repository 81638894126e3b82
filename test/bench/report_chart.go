package main

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// The chart's layout, in pixels.
const (
	chartColumns = 2
	panelWidth   = 460
	nameWidth    = 135
	longestBar   = 250
	rowHeight    = 22
	margin       = 20
	titleHeight  = 60
)

var chartNames = map[string]string{
	baselineName: "Bare client", withStatusName: "… with Tenants", allotmentName: "Allotment", gardenerName: "Gardener", accurateName: "Accurate",
}

type panel struct {
	title, unit string
	values      func(*result) series
}

func timePanel(title, phase string) panel {
	return panel{title, "s", func(r *result) series { return r.valuesOf(phase, seconds) }}
}

var panels = []panel{
	timePanel("Rotate one Secret", rotateOne), timePanel("Rotate all Secrets", rotateAll),
	timePanel("Provision", provision), timePanel("Revoke one Secret", revoke),
	timePanel("A new tenant during a rotation", newTenant), timePanel("Restart the controller", restart),
	{"CPU, whole run", "s", (*result).cpu},
	{"Peak memory", "MiB", (*result).peak},
}

// chart draws results that were taken under the same conditions, as SVG.
func (all results) chart() string {
	panelHeight := (len(all) + 2) * rowHeight
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="%[3]d" y="26" font-size="15" font-weight="bold">Tenants × Secrets × size: %[4]s, on Kubernetes %[5]s</text>
<text x="%[3]d" y="45" fill="#59636e">Shorter is better. A bar is the median; its line runs from the least to the greatest.</text>
`, chartColumns*panelWidth+2*margin, titleHeight+len(panels)/chartColumns*panelHeight, margin, all[0].Size, html.EscapeString(all[0].Kubernetes))
	for i, p := range panels {
		fmt.Fprintf(&svg, "<g transform=\"translate(%d %d)\">\n%s</g>\n", margin+i%chartColumns*panelWidth, titleHeight+i/chartColumns*panelHeight, p.draw(all))
	}
	return svg.String() + "</svg>\n"
}

func (p panel) draw(all results) string {
	var everything series
	for _, r := range all {
		everything = append(everything, p.values(r)...)
	}
	scale := longestBar / math.Max(everything.worst(), 1e-9)
	var svg strings.Builder
	fmt.Fprintf(&svg, "<text y=\"16\" font-weight=\"bold\">%s</text>\n", p.title)
	for i, r := range all {
		values := p.values(r)
		if len(values) == 0 {
			continue
		}
		top := (i+1)*rowHeight + 2
		colour := "#afb8c1"
		if r.Contender == allotmentName {
			colour = "#2da44e"
		}
		least, most := nameWidth+scale*slices.Min(values), nameWidth+scale*slices.Max(values)
		fmt.Fprintf(&svg, `<text y="%[1]d">%[2]s</text><rect x="%[3]d" y="%[4]d" width="%.1[5]f" height="16" fill="%[6]s"/>`,
			top+13, chartNames[r.Contender], nameWidth, top, scale*values.median(), colour)
		fmt.Fprintf(&svg, `<path d="M%.1f %dH%.1f" stroke="#1f2328"/><text x="%.1f" y="%d">%s %s</text>`+"\n",
			least, top+8, most, most+6, top+13, number(values.median()), p.unit)
	}
	return svg.String()
}
