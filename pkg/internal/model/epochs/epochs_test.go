package epochs

import (
	"math/rand/v2"
	"strconv"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

func tenant(name string, uid int, epoch string) *v1alpha1.Tenant {
	return &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(strconv.Itoa(uid)), Annotations: map[string]string{v1alpha1.AnnotationEpoch: epoch}}}
}

func (h History) admits(t *v1alpha1.Tenant) bool {
	e, allowed := h.Next(t, false)
	if allowed && !h.Records(t) {
		h.Tenants[t.Name] = e
	}
	return allowed
}

func TestValueGoesToOneTenantForOneSpellOnly(t *testing.T) {
	for seed := range uint64(200) {
		dice := rand.New(rand.NewPCG(seed, 0))
		history, given := History{}.ForGarden("garden"), map[string]bool{}
		var last *v1alpha1.Tenant
		for uid, step := 1, 0; step < 20; step++ {
			uid += dice.IntN(4) / 3
			now := tenant("shop", uid, []string{"", "1", "2", "3", "4", "5"}[dice.IntN(6)])
			same := last != nil && last.UID == now.UID && Of(last) == Of(now)
			if got, want := history.admits(now), same || !given[Of(now)]; got != want {
				t.Fatalf("seed %d: Tenant %d at epoch %q is admitted: %t, after %v", seed, uid, Of(now), got, given)
			} else if got {
				// A name may have had the empty epoch before any history was stored.
				last, given[Of(now)], given[""] = now, true, true
			}
		}
	}
}

func TestRestoreKeepsTheValuesOfTenantsThatWereThere(t *testing.T) {
	history := History{Garden: "old", Tenants: map[string]Entry{"shop": {Holder: "1", Epoch: "2"}, "left": {Holder: "2", Gone: true}}}.ForGarden("new")
	switch {
	case history.admits(tenant("shop", 3, "")), history.admits(tenant("left", 4, "")):
		t.Error("a restore has let an old value through")
	case !history.admits(tenant("shop", 3, "2")):
		t.Error("a restored Tenant is held")
	case history.admits(tenant("shop", 5, "2")):
		t.Error("a restored name has passed on with its value")
	}
}

func TestPreviewsCostNoEntryAndKeepTheirValues(t *testing.T) {
	history := History{}.ForGarden("garden")
	if !history.admits(tenant("shop--pr", 1, "")) || !history.admits(tenant("shop--pr", 2, "")) || len(history.Tenants) > 0 {
		t.Errorf("a preview that is made again is held, or has an entry: %+v", history)
	}
	if !history.admits(tenant("shop--pr", 2, "2")) || history.admits(tenant("shop--pr", 3, "")) {
		t.Error("a preview that was given an epoch has got its first value back")
	}
}

func TestOnlyAPreviewFromBeforeItsTeamsEpochHasOutlivedTheTeam(t *testing.T) {
	team, older, newer := tenant("shop", 2, ""), tenant("shop--pr", 3, "x"), tenant("shop--pr", 4, "x")
	team.CreationTimestamp, older.CreationTimestamp, newer.CreationTimestamp = metav1.Unix(20, 0), metav1.Unix(10, 0), metav1.Unix(20, 0)
	passedOn, continued := History{Tenants: map[string]Entry{"shop": {Previews: "2"}}}, History{Tenants: map[string]Entry{"shop": {Previews: "1"}}}
	if !passedOn.HasOutlivedItsTeam(older, team) || passedOn.HasOutlivedItsTeam(newer, team) || continued.HasOutlivedItsTeam(older, team) {
		t.Error("a preview that may have had its team's epoch must have it retired, and only such a one")
	}
}
