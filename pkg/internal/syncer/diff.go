package syncer

import (
	"maps"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/progress"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/state"
)

// diff plans what a change concerns, and no more.
func (c *clusterSyncer) diff(change state.Change) {
	switch key := change.Key; change.Type {
	case state.EverythingChanged:
		c.diffEverything()
	case state.SourceChanged, state.SourceReread:
		c.diffSource(key, change.Type == state.SourceChanged)
	case state.TargetChanged:
		c.diffNamespace(key.Namespace, cause{priority: urgent})
	default:
		c.diffObjects(key.Namespace, []object.Name{key.Local()}, cause{priority: urgent})
	}
}

func (c *clusterSyncer) record(f func(progress.Recorder)) { c.tracker.Announce(c.records.Record(f)) }

// diffEverything lets the world change between namespaces, so that a pass over thousands does not stop the watches.
func (c *clusterSyncer) diffEverything() {
	if connection := c.state.Cluster(c.id); connection != c.connection {
		c.connection = connection
		c.queue.forgetFailures()
	}
	c.record(progress.Recorder.Uncount)
	var namespaces sets.Set[string]
	var sources map[object.Key]*source.Source
	c.state.ReadCluster(c.id, func(w *plan.World, cluster *plan.Cluster) {
		namespaces, sources = w.Targets(cluster), maps.Clone(w.Sources)
	})
	for namespace := range namespaces.Insert(c.records.Namespaces()...) {
		c.diffNamespace(namespace, cause{priority: bulk})
	}
	c.record(func(r progress.Recorder) {
		for key, src := range sources {
			r.Counted(key, src)
		}
		r.Recounted(c.connection != nil)
	})
}

// diffSource plans the places where a source has left something, and those where it may now be wanted.
func (c *clusterSyncer) diffSource(key object.Key, newVersion bool) {
	namespaces, names := c.records.Places(key)
	maps.DeleteFunc(names, func(name object.Name, _ sets.Empty) bool { return name.Kind != key.Kind })
	var src *source.Source
	c.state.Read(func(w *plan.World) {
		if src = w.Sources[key]; src != nil {
			maps.Copy(namespaces, w.ReachIn(c.id, src))
			for _, share := range src.Shares {
				names.Insert(object.Name{Kind: key.Kind, Name: share.Name})
			}
		}
	})
	if key.Namespace == c.state.Rules().Garden {
		c.abandoned.Range(func(namespace, _ any) bool {
			namespaces.Insert(namespace.(string))
			return true
		})
	}
	// Each source of the garden takes its own turns, so that a small rotation does not wait for a large one.
	why := cause{priority: bulk, group: key.Path(), newVersion: newVersion}
	if key.Namespace != c.state.Rules().Garden {
		why.group, why.ofTeam = c.teamOf(key.Namespace), true
	}
	list := names.UnsortedList()
	for namespace := range namespaces {
		c.diffObjects(namespace, list, why)
	}
	c.record(func(r progress.Recorder) { r.Counted(key, src) })
}

func (c *clusterSyncer) diffNamespace(namespace string, why cause) {
	c.inTarget(namespace, why, func(d *differ) {
		stale := sets.New(d.Names(namespace)...)
		d.namespace()
		stale.Delete(object.Name{Kind: plan.Namespaces})
		for step := range d.world.Steps(d.target) {
			d.copy(step)
			stale.Delete(step.Key.Local())
		}
		// An ignored namespace has no steps, but its copies are counted for as long as they are there.
		if left := d.target.Cluster.Objects[namespace]; d.target.Type == plan.Ignored && d.target.Namespace != nil && len(left) > 0 {
			c.abandoned.Store(namespace, nil)
			for name, have := range left {
				d.copy(d.world.Decide(d.target, name, have))
				stale.Delete(name)
			}
		} else {
			c.abandoned.Delete(namespace)
		}
		for name := range stale {
			if name.Kind == pullSecrets && d.target.Cluster.Accounts[namespace][name.Name] != nil {
				continue
			}
			d.Set(name.In(namespace), nil)
		}
		d.accounts()
	})
}

func (c *clusterSyncer) diffObjects(namespace string, names []object.Name, why cause) {
	if len(names) == 1 && names[0].Kind == plan.Namespaces {
		c.diffNamespace(namespace, why)
		return
	}
	c.inTarget(namespace, why, func(d *differ) {
		cluster, pulled := d.target.Cluster, false
		for _, name := range names {
			if key := name.In(namespace); name.Kind == pullSecrets {
				d.account(name.Name)
			} else {
				d.copy(d.world.Decide(d.target, name, cluster.Have(key)))
				pulled = pulled || cluster.IsPullSecret(key)
			}
		}
		if pulled {
			d.accounts()
		}
	})
}

// inTarget calls f while the world, the cluster and the records all stand still. The records' lock
// also puts the diffs of one cluster in order, so that an older result never replaces a newer one.
func (c *clusterSyncer) inTarget(namespace string, why cause, f func(*differ)) {
	var changes []progress.Change
	c.state.ReadCluster(c.id, func(w *plan.World, cluster *plan.Cluster) {
		d := differ{clusterSyncer: c, world: w, target: w.Target(cluster, namespace), cause: why}
		changes = c.records.Record(func(r progress.Recorder) {
			d.Recorder = r
			f(&d)
		})
	})
	c.tracker.Announce(changes)
}
