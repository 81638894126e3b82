package barrier

import (
	"maps"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

const (
	// maxReads is how many objects are read one by one before listing them all is the cheaper way.
	maxReads = 64
	// tenantsPerRead is about how many Tenants a list returns for the cost of one read.
	tenantsPerRead = 4
)

// Dependencies are the objects that decide what some recipients may get. Each name maps to the resourceVersion that the
// world has of the object, which is empty if the object does not exist.
type Dependencies struct {
	Recipients          sets.Set[audience.Recipient]
	Tenants, Namespaces map[string]string
	// Members has all MemberClusters, which are few and take one list. It is nil if they do not matter.
	Members map[string]string
}

// Len counts the objects that are read by name.
func (d Dependencies) Len() int { return len(d.Tenants) + len(d.Namespaces) }

// DependenciesOf returns what must be read to confirm new versions of sources, and whether that is cheaper than the
// full lists. vacated has the namespaces that have lost other sources.
func DependenciesOf(w *world.World, sources []*source.Source, vacated sets.Set[string]) (d Dependencies, few bool) {
	limit := min(maxReads, len(w.Tree.Tenants)/tenantsPerRead)
	targets, suppliers := sets.Set[string]{}, vacated.Clone()
	fromGarden, mayBeKubeconfig := false, false
	for _, src := range sources {
		suppliers.Insert(src.Namespace)
		maps.Copy(targets, audience.Reach(w, src))
		if src.Namespace == w.Rules.Garden {
			// The namespaces that have the old version may lose their copy, so they are read too. Without a valid old
			// version, nothing says which they are.
			old := w.Sources.ByKey[src.Key]
			recipientsKnown := old != nil && old.Invalid == "" && !old.Paused
			if !recipientsKnown {
				return d, false
			}
			maps.Copy(targets, audience.Reach(w, old))
			fromGarden = true
			mayBeKubeconfig = mayBeKubeconfig || src.Kind == kinds.Secrets
		}
		if len(targets) > limit {
			return d, false
		}
	}
	d = dependenciesOfTargets(w, targets, suppliers)
	// A Secret that a MemberCluster names is never copied, and only a list shows that no new MemberCluster does.
	if mayBeKubeconfig {
		d.addMembers(w)
	}
	nothingToRead := !fromGarden && d.Recipients.Len() == 0
	return d, d.Len() <= limit || nothingToRead
}

// dependenciesOfTargets returns what decides whether the targets may get the sources of the supplying namespaces.
func dependenciesOfTargets(w *world.World, targets, suppliers sets.Set[string]) Dependencies {
	d := Dependencies{Recipients: sets.Set[audience.Recipient]{}, Tenants: map[string]string{}, Namespaces: map[string]string{}}
	d.addNamespace(w, w.Rules.Garden)
	for name := range suppliers {
		d.addNamespace(w, name)
	}
	for name := range targets {
		t := audience.TargetOf(w, w.Hub, name)
		// The ancestors of an unplaced tenant are not all known, so nothing can be confirmed for it.
		if t.Type == audience.Ignored || t.Undetermined {
			continue
		}
		d.addNamespace(w, name)
		d.Recipients.Insert(t.Recipient())
		for _, tenant := range t.Chain {
			d.Tenants[tenant.Name] = tenant.ResourceVersion
		}
		members, _ := w.MembersOf(t.Chain)
		for _, id := range members {
			d.addMembers(w)
			d.Recipients.Insert(audience.Recipient{Cluster: id, UID: t.Chain[0].UID})
		}
	}
	return d
}

func (d *Dependencies) addNamespace(w *world.World, name string) {
	d.Namespaces[name] = ""
	if ns := w.Hub.Namespaces[name]; ns != nil {
		d.Namespaces[name] = ns.Version
	}
}

func (d *Dependencies) addMembers(w *world.World) {
	if d.Members != nil {
		return
	}
	d.Members = map[string]string{}
	for name, m := range w.Members {
		d.Members[name] = m.ResourceVersion
	}
}
