package copies

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

// decideCert plans the name "cert" in the namespace of the tenant shop.
func decideCert(w *world.World, have kinds.Object) Step { return decideCertWith(AtRest(w), have) }

func decideCertWith(p Planner, have kinds.Object) Step {
	var seen *world.Object
	if have != nil {
		seen = world.ReadObject(sourcetest.Secrets, have)
	}
	return p.Decide(audience.TargetOf(p.World, p.World.Hub, "tenant-shop"), object.Name{Kind: kinds.Secrets, Name: "cert"}, seen)
}

// worldWithCopy returns the sample world with the source garden/cert, and the copy that the tenant shop gets of it.
func worldWithCopy(t *testing.T) (*world.World, *corev1.Secret) {
	t.Helper()
	w := worldtest.Sample(t)
	worldtest.AddSource(t, w, sourcetest.Secret())
	return w, decideCert(w, nil).Build(sourcetest.Secrets, time.Now()).(*corev1.Secret)
}

func rotated() *corev1.Secret {
	secret := sourcetest.Secret()
	secret.Data["ca.crt"] = []byte("next")
	return secret
}

func assertStep(t *testing.T, when string, step Step, action decide.Action, why Why) {
	t.Helper()
	if step.Action != action || step.Why != why {
		t.Errorf("%s: %s because %d, want %s because %d", when, step.Action, step.Why, action, why)
	}
}
