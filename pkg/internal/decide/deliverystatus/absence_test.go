package deliverystatus

import (
	"cmp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestWhatHasBecomeOfAnAbsentSource(t *testing.T) {
	withdrawn, unselected := &world.Unselected{}, &world.Unselected{Hold: text.Cause("it does not match")}
	const paused, inProgress = v1alpha1.ReasonPaused, v1alpha1.ReasonInProgress
	for name, c := range map[string]struct {
		namespace                              string
		unknownKind, nothingToKeep, noDelivery bool
		confirmed                              bool
		object                                 *world.Unselected
		remains                                Remains
		want                                   Absence
		reason                                 string
	}{
		"within the prune delay":             {want: Vanishing, reason: inProgress},
		"with nothing to remember":           {nothingToKeep: true, want: Gone},
		"after the prune delay":              {confirmed: true, want: Gone},
		"with held copies":                   {remains: Remains{RemovalHeld: 1}, want: Vanishing, reason: v1alpha1.ReasonRemovalHeld},
		"without its role label":             {confirmed: true, object: withdrawn, want: Withdrawn},
		"left out by a flag":                 {confirmed: true, object: unselected, want: Unselected, reason: paused},
		"and its Delivery deleted":           {confirmed: true, object: unselected, noDelivery: true, want: Withdrawn},
		"and its Delivery deleted too early": {confirmed: true, object: unselected, noDelivery: true, remains: Remains{HasObjects: true}, want: Unselected},
		"of a kind that is not copied":       {unknownKind: true, want: OutOfScope, reason: paused},
		"in a namespace without a Tenant":    {namespace: "tenant-gone", want: OutOfScope, reason: paused},
		"there, with nothing to remember":    {namespace: "tenant-gone", nothingToKeep: true, want: Gone},
		"in a namespace that has gone":       {namespace: "deleted", want: Gone},
	} {
		w, stored := worldtest.Sample(t), &v1alpha1.Delivery{}
		f := Facts{Kind: sourcetest.Secrets, Key: object.Key{Kind: kinds.Secrets, Namespace: cmp.Or(c.namespace, "garden"), Name: "db"}}
		if c.unknownKind {
			f = Facts{}
		}
		if !c.nothingToKeep {
			f.Remembered = []string{"tenants"}
		}
		if c.noDelivery {
			stored = nil
		}
		if c.confirmed {
			w.GoneSources.Insert(f.Key)
		}
		if c.object != nil {
			w.Unselected[f.Key] = *c.object
		}
		f = WithAbsence(w, health.NewWatches(w), f, stored, c.remains)
		if f.Absence != c.want || (c.reason != "" && f.Reason() != c.reason) {
			t.Errorf("%s: got %d and %s, want %d and %q", name, f.Absence, f.Reason(), c.want, c.reason)
		}
	}
}

func TestKeyOfAbsentSourceIsFoundEvenIfItsNameWasShortened(t *testing.T) {
	long := object.Key{Kind: kinds.Secrets, Namespace: "garden", Name: strings.Repeat("a", 253)}
	for _, want := range []object.Key{long, {Kind: kinds.Secrets, Namespace: "garden", Name: "db"}} {
		delivery := types.NamespacedName{Namespace: "garden", Name: source.DeliveryName("Secret", want.Name)}
		if got := KeyOfAbsent(sourcetest.Secrets, delivery, []object.Key{long}); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
