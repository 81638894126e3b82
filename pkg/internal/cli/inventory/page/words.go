package page

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
)

// wording has the functions that the templates call.
var wording = template.FuncMap{
	"legible": legible, "number": number, "count": count, "date": date, "moment": moment,
	"cluster": clusterName, "way": way, "role": boundRole,
}

// legible spells out the characters that cannot be seen, as in "[U+202E]". Escaping keeps a name from becoming markup,
// but a bidi control or a zero-width space could still make it look like another name. So all text from a cluster
// passes through here.
func legible(s string) string {
	if !strings.ContainsFunc(s, isInvisible) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if isInvisible(r) {
			fmt.Fprintf(&out, "[%U]", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isInvisible(r rune) bool {
	return !unicode.IsPrint(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// number groups the digits of a count, as in "2,000".
func number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", number(n/1000), n%1000)
}

// count words a number of things, as in "1 copy" or "2,000 copies".
func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return number(n) + " " + many
}

// date and moment use UTC, so that all who discuss one report see the same times.
func date(t time.Time) string { return t.UTC().Format("2 Jan 2006") }

func moment(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") }

// clusterName keeps the hub apart from a member that is named "hub".
func clusterName(id cluster.ID) string {
	if id.IsHub() {
		return "hub"
	}
	return "member " + legible(id.MemberName())
}

// way completes "This reader can".
func way(can readers.Way) string {
	if can == readers.Perhaps {
		return "perhaps read"
	}
	if can == readers.RunPod {
		return "run a pod"
	}
	return legible(string(can))
}

// boundRole names what a reader's binding refers to.
func boundRole(r readers.Reader) string {
	if r.ClusterRole != "" {
		return "ClusterRole " + legible(r.ClusterRole)
	}
	return "Role " + legible(r.Role)
}
