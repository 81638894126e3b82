package copies

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Recall plans the deletion of an object that has come from us, whatever protects or retains it: a copy, an access
// RoleBinding, or a copy that was retained. The action is None for any other object. It is Conflict for a retained copy
// that has since become a source or another controller's, which only a person can judge.
func Recall(w *world.World, c *world.ClusterContents, key object.Key, have *world.Object) Step {
	step := Step{Key: key, Action: decide.Delete, Why: NotGranted, Source: have.Source(key.Kind), Have: have}
	if have.IsCopy(c.HubID) {
		return step
	}
	var retained bool
	step.Source, retained = have.RetainedFrom(key.Kind, c.HubID)
	switch _, hasRole := have.Labels[w.Rules.RoleLabel]; {
	case !retained, c.ID.IsHub() && key == step.Source:
		return Step{Key: key, Have: have}
	case hasRole && c.ID.IsHub():
		step.Action, step.Why = decide.Conflict, ForeignSource
	case tenancy.ControllerOf(have.Attached().Owners) != nil:
		step.Action, step.Why = decide.Conflict, ForeignControlled
	}
	return step
}

// Revoke is Recall in a namespace that outlives its Tenant, for `allotment delete --revoke`.
// A required copy stays, because workloads go on running there and must not lose a default-deny policy or a quota.
// A Secret restrains nobody, so it goes even if it is required.
func Revoke(w *world.World, c *world.ClusterContents, key object.Key, have *world.Object) Step {
	step := Recall(w, c, key, have)
	src := w.Sources.ByKey[step.Source]
	if required := have.HasPolicy(object.PolicyRequired) || (src != nil && src.Required); required && key.Kind != kinds.Secrets && step.Action != decide.None {
		step.Action, step.Why = decide.Hold, Wanted
	}
	return step
}
