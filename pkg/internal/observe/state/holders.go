package state

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// HolderChange says that a namespace has gained or lost its copy of a source.
type HolderChange struct {
	// Before and After are each nil if the object was, or is, no copy of a source.
	Before, After *world.Object
	// Step is set if the object was being written when it changed.
	Step *copies.Step
}

// Circumstances are what the record of grants and revocations needs to know about a HolderChanged.
type Circumstances struct {
	// Offline says that the copy is in a member that is not online, and that nothing else is known.
	Offline bool
	// Tenant is the tenant that the namespace is labelled for.
	Tenant string
	// The rest is set only if a copy has been lost. NamespaceGone includes one that is being deleted, and Ignored
	// says that the namespace has no Tenant any more.
	NamespaceGone, Ignored bool
	// Loss is why the controller would have removed the copy, or would have held its removal.
	Loss copies.Loss
}

// CircumstancesOf is asked about a HolderChanged.
func (s *State) CircumstancesOf(c Change) Circumstances {
	v := s.viewOf(c.Cluster)
	defer v.close()
	if v.contents.Offline {
		return Circumstances{Offline: true}
	}
	var found Circumstances
	if ns := v.contents.Namespaces[c.Key.Namespace]; ns != nil {
		found.Tenant = ns.Labels[v1alpha1.LabelTenant]
	}
	if lost := c.Holder.Before; lost != nil {
		t := v.target(c.Key.Namespace)
		found.NamespaceGone, found.Ignored = !t.Namespace.Active(), t.Type == audience.Ignored
		found.Loss = v.Decide(t, c.Key.Local(), lost).Loss
	}
	return found
}

// Holders returns the namespaces that have a copy, by the "<namespace>/<name>" of its source.
func (c *Copies) Holders() map[string][]string {
	c.cluster.guard.RLock()
	defer c.cluster.guard.RUnlock()
	holders := map[string][]string{}
	for namespace, objects := range c.store.Table {
		for _, o := range objects {
			if src := sourceOf(o); src != "" && o.IsCopy(c.cluster.HubID()) {
				holders[src] = append(holders[src], namespace)
			}
		}
	}
	return holders
}
