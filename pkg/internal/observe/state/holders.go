package state

import (
	"context"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// HolderChange says that a namespace has gained or lost its copy of a source.
type HolderChange struct {
	Cluster cluster.ID
	Key     object.Key
	// Before is nil if the object was not a copy of a source, and After is nil if it is not one now.
	Before, After *world.Object
	// Step is set if the controller was writing the object when it changed.
	Step *copies.Step
}

// RecordHolders has record called for each HolderChange, until ctx ends. There can be only one recorder at a time.
//
// The recorder is for the audit log. Unlike a listener, it runs on the goroutine that made the change, with no lock
// held. A change that waited in a queue would be lost if the process ended, and would be explained by a later state
// of the world.
func (s *State) RecordHolders(ctx context.Context, record func(*HolderChange)) {
	s.holderRecorder.Store(&record)
	context.AfterFunc(ctx, func() { s.holderRecorder.CompareAndSwap(&record, nil) })
}

// recordAndPublish reports a change to a cluster's contents.
func (s *State) recordAndPublish(change Change) {
	if record := s.holderRecorder.Load(); record != nil && change.holder != nil {
		(*record)(change.holder)
	}
	// Without the pointer, equal changes that wait in the feed count as one.
	change.holder = nil
	s.changes.Publish(change)
}

// Circumstances are what the audit log needs to know to explain a HolderChange.
type Circumstances struct {
	// Offline says that the copy is in a member that is not online. No other field is set then.
	Offline bool
	// Tenant is the tenant that the namespace is labelled for.
	Tenant string

	// The remaining fields are set only if the namespace has lost a copy.

	// NamespaceGone says that the namespace has been deleted, or is terminating.
	NamespaceGone bool
	// Ignored says that the namespace has no Tenant any more.
	Ignored bool
	// Loss is why the controller would have removed the copy, or would have held its removal.
	Loss copies.Loss
}

// CircumstancesOf looks up the namespace of a copy that has just come or gone.
func (s *State) CircumstancesOf(h *HolderChange) Circumstances {
	v := s.viewOf(h.Cluster)
	defer v.close()
	if v.contents.Offline {
		return Circumstances{Offline: true}
	}
	var found Circumstances
	if ns := v.contents.Namespaces[h.Key.Namespace]; ns != nil {
		found.Tenant = ns.Labels[v1alpha1.LabelTenant]
	}
	if h.Before != nil {
		t := v.target(h.Key.Namespace)
		found.NamespaceGone = !t.Namespace.Active()
		found.Ignored = t.Type == audience.Ignored
		found.Loss = v.Decide(t, h.Key.Local(), h.Before).Loss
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
