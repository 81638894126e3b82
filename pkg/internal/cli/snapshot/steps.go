package snapshot

import (
	"cmp"
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// StepsIn returns the planner's steps for a target, sorted. It also tells the planner of the foreign objects that are
// in a copy's way, which are not in the World.
func (s *Snapshot) StepsIn(view *ClusterView, t audience.Target) (steps []copies.Step) {
	for step := range copies.AtRest(s.World).Steps(t) {
		if have := cmp.Or(step.Have, view.Others[step.Key]); onlyMetadataRead(have) {
			step = decideFromMetadata(s.World, t, step.Key.Local(), have)
		} else if have != step.Have {
			step = copies.AtRest(s.World).Decide(t, step.Key.Local(), have)
		}
		steps = append(steps, step)
	}
	slices.SortFunc(steps, func(a, b copies.Step) int { return a.Key.Compare(b.Key) })
	return steps
}

func onlyMetadataRead(o *world.Object) bool { return o != nil && o.Sum == kinds.Sum{} }

// DecideWithContent decides a step again if the outcome depends on the content of a foreign object, of which only the
// metadata was read. It reads the object for that. Any other step is returned as it is.
func (s *Snapshot) DecideWithContent(ctx context.Context, view *ClusterView, t audience.Target, step copies.Step) (copies.Step, error) {
	isUnreadForeign := onlyMetadataRead(step.Have) && !step.Have.IsCopy(view.HubID)
	contentMatters := step.Action.Writes() || step.Why == copies.ForeignDiffers
	if !isUnreadForeign || !contentMatters {
		return step, nil
	}
	kind := s.World.Kinds[step.Key.Kind]
	resource := view.Client.For(kind)
	obj, err := resource.Get(ctx, step.Key.Namespace, step.Key.Name)
	if apierrors.IsNotFound(err) {
		return copies.AtRest(s.World).Decide(t, step.Key.Local(), nil), nil
	} else if err != nil {
		return step, err
	}
	have := world.ReadObject(kind, obj)
	if view.Others[step.Key] != nil {
		view.Others[step.Key] = have // So that it is read only once.
	}
	return copies.AtRest(s.World).Decide(t, step.Key.Local(), have), nil
}

// decideFromMetadata asks the planner about an object of which only the metadata was read. It assumes that a copy's
// content is right, so it plans a write only if the metadata calls for one.
func decideFromMetadata(w *world.World, t audience.Target, name object.Name, have *world.Object) copies.Step {
	step := copies.AtRest(w).Decide(t, name, have)
	if step.Want == nil || step.Want.Reused || !have.IsCopy(t.Cluster.HubID) {
		return step
	}
	assumed, rest := *have, have.Attached()
	rest.PullSecrets = step.Want.PullSecrets
	assumed.Sum, assumed.Attachments = step.Want.Sum, &rest
	return copies.AtRest(w).Decide(t, name, &assumed)
}
