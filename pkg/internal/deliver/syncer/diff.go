package syncer

import (
	"maps"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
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
		c.diffing.Lock()
		defer c.diffing.Unlock()
		c.diffObject(key, cause{priority: urgent})
	}
}

// diffEverything plans every namespace of the cluster. It releases the state's locks between namespaces, so that
// planning thousands of them does not stop the watches.
func (c *clusterSyncer) diffEverything() {
	if connection := c.state.Connection(c.id); connection != c.connection {
		c.connection = connection
		c.queue.forgetFailures()
	}
	c.progress.Uncount()
	namespaces, sources := c.state.Scope(c.id)
	for namespace := range namespaces.Insert(c.countedNamespaces()...) {
		c.diffNamespace(namespace, cause{priority: bulk})
	}
	c.progress.Recounted(sources, c.connection != nil)
}

// countedNamespaces returns the namespaces that have entries of progress. It waits for any diff that is under way,
// because that diff may be about to add entries from an older plan.
func (c *clusterSyncer) countedNamespaces() []string {
	c.diffing.Lock()
	defer c.diffing.Unlock()
	return c.progress.Namespaces()
}

// diffSource plans the namespaces in which a source has left something, and the namespaces in which it may now be
// wanted.
func (c *clusterSyncer) diffSource(key object.Key, newVersion bool) {
	// The source is read first, so that the places include all that were planned from its earlier versions.
	src, reach := c.state.Reach(c.id, key)
	namespaces, names := c.placesOf(key)
	if src != nil {
		maps.Copy(namespaces, reach)
		for _, share := range src.Shares {
			names.Insert(object.Name{Kind: key.Kind, Name: share.Name})
		}
	}
	// Each source in the garden is its own group in the queue, so that a small rotation does not wait for a large
	// rotation.
	why := cause{priority: bulk, group: key.Path(), newVersion: newVersion}
	if key.Namespace != c.state.Rules().Garden {
		why.group, why.ofTeam = c.teamOf(key.Namespace), true
	}
	list := names.UnsortedList()
	for namespace := range namespaces {
		c.diffing.Lock()
		c.progress.Set(c.enqueue(c.state.PlanCopies(c.id, namespace, list), why))
		c.diffing.Unlock()
	}
	c.progress.Counted(key, src)
}

// placesOf returns the namespaces in which a source may have left a copy, and the names that those copies have.
func (c *clusterSyncer) placesOf(src object.Key) (namespaces sets.Set[string], names sets.Set[object.Name]) {
	// A diff that is under way may have been planned from the source's previous version, so we wait for its result.
	c.diffing.Lock()
	defer c.diffing.Unlock()
	namespaces, names = c.progress.Places(src)
	maps.DeleteFunc(names, func(name object.Name, _ sets.Empty) bool { return name.Kind != src.Kind })
	if src.Namespace == c.state.Rules().Garden {
		maps.Copy(namespaces, c.abandoned)
	}
	return namespaces, names
}

func (c *clusterSyncer) diffNamespace(namespace string, why cause) {
	c.diffing.Lock()
	defer c.diffing.Unlock()
	c.diffObject(object.Key{Kind: kinds.Namespaces, Namespace: namespace}, why)
}

// diffObject plans one object, or a whole namespace if the key is the namespace's own. The caller holds c.diffing.
func (c *clusterSyncer) diffObject(key object.Key, why cause) {
	switch key.Kind {
	case kinds.Namespaces:
		plan := c.state.PlanNamespace(c.id, key.Namespace)
		if plan.Abandoned {
			c.abandoned.Insert(key.Namespace)
		} else {
			c.abandoned.Delete(key.Namespace)
		}
		c.progress.Replace(key.Namespace, c.enqueueWithNamespace(plan, why))
	case pullSecrets:
		c.progress.Set(c.enqueue(c.state.PlanAccount(c.id, key.Namespace, key.Name), why))
	default:
		c.progress.Set(c.enqueue(c.state.PlanCopies(c.id, key.Namespace, []object.Name{key.Local()}), why))
	}
}
