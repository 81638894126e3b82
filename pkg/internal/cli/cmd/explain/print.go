package explain

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
)

var (
	colours   = map[Result]console.Colour{Yes: console.Green, No: console.Red, Pending: console.Yellow, Held: console.Yellow, Unknown: console.Yellow}
	headlines = map[Result]string{
		Yes: "%s gets %s.", No: "%s does not get %s.", Pending: "%s is entitled to %s, which is not in place yet.",
		Held: "%s gets no change of %s: it is held.", Partly: "%s is entitled to %s, but not every copy is known to be in place.",
		Unknown: "Whether %s gets %s cannot be told with your rights.",
	}
)

// Print gives the answer, the checks that led to it, and what to change.
func (e Explanation) Print(c *console.Console) {
	c.Say(console.Bold, headlines[e.Result], e.Target, e.Source)
	c.Gap()
	var rows, remedies [][]console.Text
	for _, check := range e.Checks {
		rule := check.Rule
		if check.Share != "" {
			rule += "." + check.Share
		}
		if !check.Cluster.IsHub() {
			rule += " in " + check.Cluster.MemberName()
		}
		rows = append(rows, append([]console.Text{colours[check.Result].Of(string(check.Result))}, console.Row(rule, check.Message)...))
		if check.Remedy != "" {
			remedies = append(remedies, console.Row(check.Remedy))
		}
	}
	c.Table("  ", rows)
	if e.Result != Yes {
		c.Section("What to change", slices.CompactFunc(remedies, slices.Equal))
	}
}
