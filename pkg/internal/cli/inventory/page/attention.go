package page

import (
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
)

// concern has the findings of one concern.
type concern struct {
	Title, Anchor string
	// Tone is the class that colours it.
	Tone string
	// Meaning explains the title. IsUnknown says that not all was seen that could have had a finding.
	Meaning   string
	IsUnknown bool
	Notes     foldedNotes
}

// concerns returns every concern, also those without findings.
func concerns(r *inventory.Report) []concern {
	sources, tenants := map[string]string{}, map[string]string{}
	for i, s := range r.Sources {
		sources[s.Label] = sourceAnchor(i)
	}
	for i, t := range r.Tenants {
		tenants[t.Name] = tenantAnchor(i)
	}
	var all []concern
	for _, c := range inventory.Concerns {
		// One member or source can be why thousands of tenants are not ready, so the tenants come last.
		var ofMembers, ofSources, ofTenants []note
		for _, f := range r.Attention {
			switch {
			case f.Concern != c:
			case f.Member != "":
				ofMembers = append(ofMembers, note{About: "Member " + f.Member, Message: f.Message})
			case f.Source != "":
				ofSources = append(ofSources, note{About: f.Source, Anchor: sources[f.Source], Message: f.Message})
			default:
				ofTenants = append(ofTenants, note{About: "Tenant " + f.Tenant, Anchor: tenants[f.Tenant], Message: f.Message})
			}
		}
		name := string(c)
		all = append(all, concern{
			Title:  strings.ToUpper(name[:1]) + name[1:],
			Anchor: strings.ReplaceAll(name, " ", "-"),
			Tone:   tone(c, r), Meaning: meanings[c],
			IsUnknown: r.Doubt(c) != "" || (c == inventory.OldValue && slices.ContainsFunc(r.Sources, func(s inventory.Source) bool { return s.WorkloadsUnknown })),
			Notes:     fold(slices.Concat(ofMembers, ofSources, ofTenants)),
		})
	}
	return all
}

var meanings = map[inventory.Concern]string{
	inventory.Overdue: "older than allowed", inventory.Expiring: "ends soon, or has ended", inventory.Halted: "a new value has failed",
	inventory.Held: "paused or invalid", inventory.NotReady: "not as it should be", inventory.OldValue: "may still be in use",
}

func tone(c inventory.Concern, r *inventory.Report) string {
	hasExpired := func(s inventory.Source) bool { return sourceRow{Source: s, Now: r.MadeAt}.HasExpired() }
	if c == inventory.Overdue || c == inventory.Halted || (c == inventory.Expiring && slices.ContainsFunc(r.Sources, hasExpired)) {
		return "bad"
	}
	return "warn"
}
