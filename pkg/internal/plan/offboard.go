package plan

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// Recall plans the deletion of an object that has come from us, whatever protects or retains it: a copy, an access
// RoleBinding, or a copy that was retained. The action is None for any other object. It is Conflict for a retained copy
// that has since become a source or another controller's, which only a person can judge.
func (w *World) Recall(c *Cluster, key object.Key, have *Object) Step {
	step := Step{Key: key, Action: Delete, Why: NotGranted, Source: have.Source(key.Kind), Have: have}
	if have.IsCopy(c.HubID) {
		return step
	}
	var retained bool
	step.Source, retained = have.RetainedFrom(key.Kind, c.HubID)
	switch _, hasRole := have.Labels[w.RoleLabel]; {
	case !retained, c.ID.IsHub() && key == step.Source:
		return Step{Key: key, Have: have}
	case hasRole && c.ID.IsHub():
		step.Action, step.Why = Conflict, ForeignSource
	case tenancy.ControllerOf(have.rest().Owners) != nil:
		step.Action, step.Why = Conflict, ForeignControlled
	}
	return step
}

// Revoke is Recall in a namespace that outlives its Tenant, for `allotment delete --revoke`.
// A required copy stays, because workloads go on running there and must not lose a default-deny policy or a quota.
// A Secret restrains nobody, so it goes even if it is required.
func (w *World) Revoke(c *Cluster, key object.Key, have *Object) Step {
	step := w.Recall(c, key, have)
	src := w.Sources[step.Source]
	if required := have.hasPolicy(object.PolicyRequired) || (src != nil && src.Required); required && key.Kind != kinds.Secrets && step.Action != None {
		step.Action, step.Why = Hold, Wanted
	}
	return step
}

// Unlist plans a ServiceAccount for Secrets that a command removes. Only entries that Allotment added are dropped.
func (a *Account) Unlist(goes func(secret string) bool) (step PullStep, needed bool) {
	if !slices.ContainsFunc(a.Added, goes) {
		return PullStep{Have: a}, false
	}
	step = PullStep{Have: a, Added: slices.DeleteFunc(slices.Clone(a.Added), goes)}
	step.PullSecrets = slices.DeleteFunc(slices.Clone(a.PullSecrets), func(secret string) bool { return slices.Contains(a.Added, secret) && goes(secret) })
	return step, true
}

// LeftWithoutRecipient returns the sources that have no recipient once some namespaces of the hub have lost their
// Tenants. It looks at the sources that those namespaces are entitled to, and at those in copied. A source that
// stands in one of the namespaces is no longer a source, and is left out.
func (w *World) LeftWithoutRecipient(leaving sets.Set[string], copied sets.Set[object.Key]) (keys []object.Key) {
	for key, src := range w.Sources {
		if leaving.Has(key.Namespace) || src.Invalid != "" {
			continue
		}
		loses, keeps := copied.Has(key), false
		for name := range w.Reach(src) {
			t := w.Target(w.Hub, name)
			// A tenant whose place in the tree is unknown holds its copies, and so may still be a recipient.
			gets := t.unplaced || w.entitled(t.Anywhere(), src)
			if gets && !leaving.Has(name) {
				keeps = true
				break
			}
			loses = loses || (gets && !t.unplaced)
		}
		if loses && !keeps {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, object.Key.Compare)
	return keys
}
