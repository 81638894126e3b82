package plan

import (
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/source"
)

func isAccess(name object.Name) bool {
	return name.Kind == kinds.RoleBindings && strings.HasPrefix(name.Name, object.AccessPrefix)
}

// grantFor returns the RoleBinding of this name that spec.access gives a target, or nil.
func grantFor(t Target, name string) *Desired {
	for _, tenant := range t.Chain {
		if grant, ok := tenant.Grants[name]; ok && t.Type == Tenanted {
			return &Desired{Template: grant, Origin: Origin{HubID: t.Cluster.HubID}}
		}
	}
	return nil
}

func (w *World) decideAccess(t Target, step *Step) {
	ours := step.Have.IsCopy(t.Cluster.HubID)
	// The tenant that made this RoleBinding is known to be on the chain, so we know what it grants even during a
	// hold. We go ahead, because a person who was taken off the list must not keep their rights.
	// That includes a member which the tenant no longer selects, and which the hold keeps it in.
	if ours && t.Hold.IsSet() && t.Chain.Index(step.Have.Labels[v1alpha1.LabelAccess]) >= 0 {
		t.Type, t.Hold = Tenanted, condition.Condition{}
	}
	step.Want = grantFor(t, step.Key.Name)
	switch {
	case step.Want != nil:
		if w.fill(t, step, source.Skip); step.OpensAccess() && w.awaitsQuota(t) {
			step.Action, step.Why = Hold, QuotaPending
		}
	case ours && t.Hold.IsSet():
		step.Action, step.Why = Hold, TargetHeld
	case ours:
		w.remove(step, NotGranted)
	}
}
