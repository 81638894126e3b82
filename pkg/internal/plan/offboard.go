package plan

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/object"
)

// Revoke plans a copy or an access RoleBinding in a namespace that outlives its Tenant, for `allotment delete --revoke`.
// A required copy stays, because workloads go on running there and must not lose a default-deny policy or a quota.
// A Secret restrains nobody, so it goes even if it is required.
func (w *World) Revoke(key object.Key, have *Object) Step {
	step := Step{Key: key, Action: Delete, Why: NotGranted, Source: have.Source(key.Kind), Have: have}
	src := w.Sources[step.Source]
	if required := have.hasPolicy(object.PolicyRequired) || (src != nil && src.Required); required && key.Kind != kinds.Secrets {
		step.Action, step.Why = None, Wanted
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
