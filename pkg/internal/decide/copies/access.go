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
		if grant, ok := tenant.Grants[name]; ok && t.Type == audience.Tenanted {
			return &Desired{Template: grant, Origin: Origin{HubID: t.Cluster.HubID}}
		}
	}
	return nil
}

func (p Planner) decideAccess(t audience.Target, step *Step) {
	ours := step.Have.IsCopy(t.Cluster.HubID)
	// The tenant that made this RoleBinding is known to be on the chain, so we know what it grants even during a
	// hold. We go ahead, because a person who was taken off the list must not keep their rights.
	// That includes a member which the tenant no longer selects, and which the hold keeps it in.
	if ours && t.Hold.IsSet() && t.Chain.Index(step.Have.Labels[v1alpha1.LabelAccess]) >= 0 {
		t.Type, t.Hold = audience.Tenanted, condition.Condition{}
	}
	step.Want = grantFor(t, step.Key.Name)
	switch {
	case step.Want != nil:
		p.fill(t, step, source.Skip)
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
