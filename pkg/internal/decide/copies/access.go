package copies

import (
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

func isAccess(name object.Name) bool {
	return name.Kind == kinds.RoleBindings && strings.HasPrefix(name.Name, object.AccessPrefix)
}

// grantFor returns the RoleBinding of this name that spec.access gives a target, or nil.
func grantFor(t audience.Target, name string) *Desired {
	for _, tenant := range t.Chain {
		if grant, ok := tenant.AccessBindings[name]; ok && t.Type == audience.Tenanted {
			return &Desired{Template: grant, Origin: Origin{HubID: t.Cluster.HubID}}
		}
	}
	return nil
}

func (p Planner) decideAccess(t audience.Target, step *Step) {
	ours := step.Have.IsCopy(t.Cluster.HubID)
	// A hold does not apply if the tenant that granted this RoleBinding is on the chain, because we then know what it
	// grants. A person who was taken off the list must lose their rights at once. That is also so in a member which the
	// tenant no longer selects, where the hold keeps everything else in place.
	grantorKnown := ours && t.Chain.Index(step.Have.Labels[v1alpha1.LabelAccess]) >= 0
	if t.Hold.IsSet() && grantorKnown {
		t.Type = audience.Tenanted
		t.Hold = condition.Condition{}
	}
	step.Want = grantFor(t, step.Key.Name)
	switch {
	case step.Want != nil:
		p.chooseWrite(t, step, source.Skip)
		// Until the quota is in force, nothing would limit what the users start.
		if step.OpensAccess() && !p.Runtime.QuotaInForce(t) {
			step.Action, step.Why = decide.Hold, QuotaPending
		}
	case ours && t.Hold.IsSet():
		step.Action, step.Why = decide.Hold, TargetHeld
	case ours:
		remove(p.World, step, NotGranted)
	}
}

// OpensAccess says that the step lets users into a namespace, which must wait for its quota.
func (s Step) OpensAccess() bool { return s.Action == decide.Create && isAccess(s.Key.Local()) }
