// Package epochs keeps a generated value from coming back. Such a value is derived from a tenant's name and epoch, so
// it would return with an epoch that is lost, and pass to whoever gets the name next. It has no client, clock or I/O.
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

// Book has an entry for each name that has been given generated values. Later releases must be able to read its JSON.
type Book struct {
	// Garden is the UID of the namespace in which it was written. Under another, the cluster has been restored.
	Garden  types.UID        `json:"garden"`
	Tenants map[string]Entry `json:"tenants"`
}

// Entry is the past of one name.
type Entry struct {
	// Holder is the start of the UID of the last Tenant to have had the name. It is empty after a restore, until that
	// Tenant is back.
	Holder string `json:"holder,omitempty"`
	// Gone says that the holder has been deleted.
	Gone bool `json:"gone,omitempty"`
	// Epoch is the holder's, and Retired has the earlier ones. The empty epoch is retired unless it is the holder's.
	Epoch   string   `json:"epoch,omitempty"`
	Retired []string `json:"retired,omitempty"`
	// Turn counts the changes, so that a permission to use old values holds for one change alone.
	Turn int `json:"turn,omitempty"`
	// Previews is the epoch of the self-made tenants of a team whose name was another's before.
	Previews string `json:"previews,omitempty"`
}

// Of returns a Tenant's epoch.
func Of(t *v1alpha1.Tenant) string { return strings.TrimSpace(t.Annotations[v1alpha1.AnnotationEpoch]) }

func holderOf(t *v1alpha1.Tenant) string { return fmt.Sprintf("%.8s", t.UID) }

// passesTo says whether the name has gone to somebody else. A team's previews are its own, however often it makes them.
func (e Entry) passesTo(t *v1alpha1.Tenant) bool {
	return e.Holder != "" && e.Holder != holderOf(t) && !tenancy.SelfMade(t.Name)
}

func (e Entry) hasHad(epoch string) bool {
	return epoch == "" || epoch == e.Epoch || slices.Contains(e.Retired, epoch)
}

func (e Entry) permission(t *v1alpha1.Tenant) string { return holderOf(t) + "-" + strconv.Itoa(e.Turn) }

// Refusal says why a Tenant must not get the values of its epoch, if it must not.
func (b Book) Refusal(t *v1alpha1.Tenant) text.Advice {
	e, known := b.Tenants[t.Name]
	var cause string
	switch epoch := Of(t); {
	case !known, !e.hasHad(epoch), strings.TrimSpace(t.Annotations[v1alpha1.AnnotationReuseValues]) == e.permission(t):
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
		WithRemedy("run `%s%s=%d` for new ones, or `%s%s=%s` if the old ones are safe", annotate, v1alpha1.AnnotationEpoch, fresh, annotate, v1alpha1.AnnotationReuseValues, e.permission(t))
}

// Records says whether the book has what it needs to know of a Tenant as it is now.
func (b Book) Records(t *v1alpha1.Tenant) bool {
	e, known := b.Tenants[t.Name]
	if tenancy.SelfMade(t.Name) {
		// Teams make any number of previews, so only one that has been given an epoch of its own gets an entry.
		return Of(t) == e.Epoch || (!known && Of(t) == b.Tenants[tenancy.TeamOf(t.Name)].Previews)
	}
	return e.Holder == holderOf(t) && e.Epoch == Of(t)
}

// Next returns the entry that records a Tenant, and is false if that must not get its values. takesUp says that it
// has the last holder's namespace, which was retained or restored.
func (b Book) Next(t *v1alpha1.Tenant, takesUp bool) (Entry, bool) {
	e, known := b.Tenants[t.Name]
	continues := takesUp && Of(t) == e.Epoch
	if b.Refusal(t).IsSet() && !continues {
		return e, false
	}
	if e.passesTo(t) && !continues {
		e.Previews = holderOf(t)
	}
	if !known && tenancy.SelfMade(t.Name) {
		e.Epoch = b.Tenants[tenancy.TeamOf(t.Name)].Previews
	}
	e.Retired = slices.DeleteFunc(append(slices.Clone(e.Retired), e.Epoch), func(epoch string) bool { return epoch == "" || epoch == Of(t) })
	if e.Holder, e.Gone, e.Epoch = holderOf(t), false, Of(t); known {
		e.Turn++
	}
	return e, true
}

// OfPreviews returns the epoch that a team's new self-made tenants start with. It is empty unless the team's name was
// another's before, whose previews had the values of the same names.
func (b Book) OfPreviews(team *v1alpha1.Tenant) string {
	if e := b.Tenants[team.Name]; !e.passesTo(team) {
		return e.Previews
	}
	return holderOf(team)
}

// In returns the book as it counts in a garden. A restore gives every Tenant a new UID, so there each name that was in use
// belongs to the first Tenant that has it.
func (b Book) In(garden types.UID) Book {
	moved := Book{garden, make(map[string]Entry, len(b.Tenants))}
	for name, e := range b.Tenants {
		if b.Garden != garden && !e.Gone {
			e.Holder = ""
		}
		moved.Tenants[name] = e
	}
	return moved
}
