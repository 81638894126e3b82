package snapshot

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// decideFromMetadata is Decide for an object of which only the metadata was read. It assumes that a copy's content is
// right, so it plans a write only if the metadata calls for one.
func decideFromMetadata(w *world.World, t audience.Target, name object.Name, have *world.Object) copies.Step {
	step := copies.AtRest(w).Decide(t, name, have)
	if step.Want == nil || step.Want.Reused || !have.IsCopy(t.Cluster.HubID) {
		return step
	}
	assumed, rest := *have, have.Attached()
	rest.PullSecrets = step.Want.PullSecrets
	assumed.Sum, assumed.Rest = step.Want.Sum, &rest
	return copies.AtRest(w).Decide(t, name, &assumed)
}
