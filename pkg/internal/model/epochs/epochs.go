// Package epochs decides whether a Tenant may get its generated values, such as its own database password.
//
// A generated value is derived from the Tenant's name and its annotation allotment.dev/epoch. An old password would
// therefore come back if that annotation were lost, and would pass to a new Tenant of the same name. To prevent both,
// the controller stores which epochs each name has had. Start reading at the method Refusal.
package epochs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// History has an entry for each Tenant name that has been given generated values. It is stored in the garden as JSON,
// which later releases must be able to read.
type History struct {
	// Garden is the UID that the garden had when this was stored. If the garden has another UID now, the cluster has been
	// restored from a backup.
	Garden  types.UID        `json:"garden"`
	Tenants map[string]Entry `json:"tenants"`
}

// Entry is the history of one Tenant name.
type Entry struct {
	// Holder is the start of the UID of the last Tenant that had the name. After a restore it is empty until a Tenant of
	// that name is back.
	Holder string `json:"holder,omitempty"`
	// Gone says that the holder has been deleted.
	Gone bool `json:"gone,omitempty"`
	// Epoch is the holder's present epoch, and Retired has the earlier ones. The empty epoch is never listed, but counts
	// as retired unless it is the present one.
	Epoch   string   `json:"epoch,omitempty"`
	Retired []string `json:"retired,omitempty"`
	// Turn counts the changes to the entry. The value of the annotation reuse-values includes it, so that the annotation
	// permits one reuse and not all later ones.
	Turn int `json:"turn,omitempty"`
	// Previews is the epoch that the team's self-made tenants start with. It is set once the team's name has passed from
	// one Tenant to another.
	Previews string `json:"previews,omitempty"`
}

// Of returns a Tenant's epoch.
func Of(t *v1alpha1.Tenant) string { return strings.TrimSpace(t.Annotations[v1alpha1.AnnotationEpoch]) }

func holderOf(t *v1alpha1.Tenant) string { return fmt.Sprintf("%.8s", t.UID) }

// passesTo says whether t is another Tenant than the last holder of its name. That is never so for a self-made tenant,
// which belongs to the same team however often it is made again.
func (e Entry) passesTo(t *v1alpha1.Tenant) bool {
	return e.Holder != "" && e.Holder != holderOf(t) && !tenancy.SelfMade(t.Name)
}

func (e Entry) hasHad(epoch string) bool {
	return epoch == "" || epoch == e.Epoch || slices.Contains(e.Retired, epoch)
}

// reusePermission is the value that the annotation reuse-values must have for t to get old values.
func (e Entry) reusePermission(t *v1alpha1.Tenant) string {
	return holderOf(t) + "-" + strconv.Itoa(e.Turn)
}

func (e Entry) mayReuse(t *v1alpha1.Tenant) bool {
	return strings.TrimSpace(t.Annotations[v1alpha1.AnnotationReuseValues]) == e.reusePermission(t)
}

// Refusal says why a Tenant must not get the values of its epoch, if it must not.
func (h History) Refusal(t *v1alpha1.Tenant) text.Advice {
	e, known := h.Tenants[t.Name]
	var cause string
	switch epoch := Of(t); {
	case !known, !e.hasHad(epoch), e.mayReuse(t):
		return text.Advice{}
	case e.passesTo(t):
		cause = "an earlier Tenant of this name has had"
	case epoch != e.Epoch:
		cause = fmt.Sprintf("the Tenant had before its epoch became %q", e.Epoch)
	default:
		return text.Advice{}
	}
	fresh := 2
	for e.hasHad(strconv.Itoa(fresh)) {
		fresh++
	}
	annotate := "kubectl annotate tenant " + t.Name + " --overwrite "
	return text.Cause("is held, since it would get generated values that %s", cause).
		WithRemedy("run `%s%s=%d` for new ones, or `%s%s=%s` if the old ones are safe", annotate, v1alpha1.AnnotationEpoch, fresh, annotate, v1alpha1.AnnotationReuseValues, e.reusePermission(t))
}

// Records says whether a Tenant's present UID and epoch are recorded already, so that nothing need be stored for it.
func (h History) Records(t *v1alpha1.Tenant) bool {
	e, known := h.Tenants[t.Name]
	if tenancy.SelfMade(t.Name) {
		// Teams make any number of previews, so only one that has been given an epoch of its own gets an entry.
		hasTeamsEpoch := !known && Of(t) == h.Tenants[tenancy.TeamOf(t.Name)].Previews
		return hasTeamsEpoch || Of(t) == e.Epoch
	}
	return e.Holder == holderOf(t) && e.Epoch == Of(t)
}

// ChangeSince says whether a name has another epoch than it had in an earlier history, and which it had.
func (h History) ChangeSince(before History, name string) (had string, changed bool) {
	now := h.Tenants[name]
	if was, known := before.Tenants[name]; known || !tenancy.SelfMade(name) {
		return was.Epoch, known && was.Epoch != now.Epoch
	}
	// A preview without an entry has had the epoch of its team's previews, unless it is new or has outlived that team.
	had = h.Tenants[tenancy.TeamOf(name)].Previews
	return had, had != now.Epoch && now.hasHad(had)
}

// Next returns the entry to store for a Tenant. It returns false if the Tenant must not get its values.
//
// inheritsNamespace says that the Tenant has the last holder's namespace, which was retained or restored. The old
// values are in that namespace already, so the Tenant may go on with the same epoch.
func (h History) Next(t *v1alpha1.Tenant, inheritsNamespace bool) (Entry, bool) {
	e, known := h.Tenants[t.Name]
	continues := inheritsNamespace && Of(t) == e.Epoch
	if h.Refusal(t).IsSet() && !continues {
		return e, false
	}
	if e.passesTo(t) && !continues {
		e.Previews = holderOf(t)
	}
	if !known && tenancy.SelfMade(t.Name) {
		e.Epoch = h.Tenants[tenancy.TeamOf(t.Name)].Previews
	}
	e.Retired = slices.DeleteFunc(append(slices.Clone(e.Retired), e.Epoch), func(epoch string) bool { return epoch == "" || epoch == Of(t) })
	e.Holder = holderOf(t)
	e.Gone = false
	e.Epoch = Of(t)
	if known {
		e.Turn++
	}
	return e, true
}

// HasOutlivedItsTeam says whether a self-made tenant without an entry is older than the epoch that its team gives to
// previews. It has then never had that epoch.
func (h History) HasOutlivedItsTeam(t, team *v1alpha1.Tenant) bool {
	_, known := h.Tenants[t.Name]
	return !known && h.Tenants[team.Name].Previews == holderOf(team) && t.CreationTimestamp.Before(&team.CreationTimestamp)
}

// OfPreviews returns the epoch that a team's new self-made tenants start with. It is empty unless an earlier Tenant had
// the team's name. The previews of that Tenant may have had the same names, and so would have the same values.
func (h History) OfPreviews(team *v1alpha1.Tenant) string {
	if e := h.Tenants[team.Name]; !e.passesTo(team) {
		return e.Previews
	}
	return holderOf(team)
}

// ForGarden returns a copy for use in the garden with this UID. If the UID has changed, the cluster has been restored and
// every Tenant has a new UID too. The holders that were not deleted are then forgotten, so that each name goes to the
// first Tenant that appears with it.
func (h History) ForGarden(garden types.UID) History {
	moved := History{garden, make(map[string]Entry, len(h.Tenants))}
	for name, e := range h.Tenants {
		if h.Garden != garden && !e.Gone {
			e.Holder = ""
		}
		moved.Tenants[name] = e
	}
	return moved
}
