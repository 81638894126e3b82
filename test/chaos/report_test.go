package chaos

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

func (r *run) logStep(format string, args ...any) {
	r.steps = append(r.steps, time.Now().Format("15:04:05.000 ")+fmt.Sprintf(format, args...))
}

func roundedSince(began time.Time) time.Duration {
	return time.Since(began).Round(100 * time.Millisecond)
}

// failureReport has the steps, then the first violations, then the command that repeats the run.
func (r *run) failureReport(violations []violation) string {
	var text strings.Builder
	fmt.Fprintf(&text, "steps:\n%s\n", strings.Join(r.steps, "\n"))
	for _, v := range violations[:min(len(violations), 5)] {
		fmt.Fprintf(&text, "\nVIOLATION of %q: %s\n", v.rule, v.detail)
	}
	fmt.Fprintf(&text, "\nThe same draws, though not the same timing: go test ./test/chaos -timeout=0 -seed=%d -changes=%d -faults=%d -without=%q",
		r.seed, *changesFlag, *faultsFlag, *withoutFlag)
	return text.String()
}

func (r *run) summary() string {
	sorted := slices.Sorted(slices.Values(r.settleTimes))
	return fmt.Sprintf("seed %d, no violation\n%d changes: %v\n%d faults: %v\nwatches that expired: %d\njudged: %v\nsettled in %v at the median, %v at most",
		r.seed, r.changes.total(), r.changes, r.faults.total(), r.faults, r.expiredWatches, r.monitor.judged(), sorted[len(sorted)/2], sorted[len(sorted)-1])
}

// tally counts by name.
type tally map[string]int

func (t tally) total() (n int) {
	for _, count := range t {
		n += count
	}
	return n
}

func (t tally) String() string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(t)) {
		parts = append(parts, fmt.Sprintf("%s %d", name, t[name]))
	}
	return strings.Join(parts, ", ")
}

// timeline lists this round's versions of the objects, for a violation's report. It then lists the changes to the last
// object's namespace and chain of tenants.
func (h *history) timeline(refs ...objectRef) string {
	var text strings.Builder
	for _, ref := range refs {
		for _, v := range h.versions[ref] {
			if v == nil {
				fmt.Fprintf(&text, "  %v is absent\n", ref)
			} else {
				fmt.Fprintf(&text, "  %d %v %v %v %v %s\n", v.revision, ref, v.data, v.meta.Labels, v.meta.Annotations, v.secretType)
			}
		}
	}
	nsRef := refs[len(refs)-1].namespaceRef()
	var last string
	for _, t := range h.trees {
		if state := t.describe(nsRef); state != last {
			fmt.Fprintf(&text, "  %d %s\n", t.revision, state)
			last = state
		}
	}
	return strings.ReplaceAll(text.String(), v1alpha1.Prefix, "")
}

func (t *tree) describe(ref objectRef) string {
	text := "no namespace"
	if ns := t.namespaces[ref]; ns != nil {
		text = fmt.Sprintf("namespace %.4s %s tenant=%s opt=%s owners=%d", ns.UID, ns.Status.Phase, ns.Labels[v1alpha1.LabelTenant], ns.Labels[optInLabel], len(ns.OwnerReferences))
	}
	if ref.cluster == member && t.member != nil {
		text += fmt.Sprint(" in the member ", t.member.Labels)
	}
	chain, broken := t.chainOf(tenantOf(ref.namespace))
	for _, tenant := range chain {
		text += fmt.Sprintf(" > %s(%.4s %v %s %s protected=%s paused=%t deleting=%t %s %s)", tenant.Name, tenant.UID, tenant.Labels,
			describeAdmitted(tenant), tenant.Spec.DeletionPolicy, describeProtection(tenant), paused(tenant.ObjectMeta), tenant.DeletionTimestamp != nil, describeMembers(tenant), describeAccess(tenant))
	}
	return text + " " + broken
}

func describeRoles(roles v1alpha1.Roles) string {
	if roles == nil {
		return "all"
	}
	return fmt.Sprint(roles)
}

func describeAdmitted(t *v1alpha1.Tenant) string {
	text := "roles=" + describeRoles(t.Spec.Roles)
	if t.Spec.DeniedRoles != nil {
		text += fmt.Sprint(" denied=", t.Spec.DeniedRoles)
	}
	return text
}

// lazyString builds its text only if it is printed.
type lazyString func() string

func (l lazyString) String() string { return l() }

func (r *run) timeline(refs ...objectRef) (text string) {
	r.monitor.withHistory(func(h *history) { text = h.timeline(refs...) })
	return text
}
