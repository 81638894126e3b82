package inventory

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// addClusters lists the hub and the members, each with the readers that all of its namespaces have in common.
func (b *builder) addClusters() {
	for _, id := range cluster.WithHub(b.World.MemberIDs()) {
		c := Cluster{ID: id, ReadersUnknown: true}
		if view := b.ClusterOf(id); view != nil {
			c = Cluster{ID: id, Server: view.Client.Server(), Read: true}
			b.addWideReaders(&c)
		}
		b.report.Clusters = append(b.report.Clusters, c)
	}
}

func (b *builder) addWideReaders(c *Cluster) {
	others, components, present := wideReaders{}, wideReaders{}, 0
	for _, s := range b.report.Sources {
		names := s.namesIn(c.ID)
		if len(names) > 0 {
			present++
		}
		for _, name := range names {
			list, own, complete := b.access.ClusterWide(c.ID, object.Name{Kind: s.key.Kind, Name: name})
			others.add(list, s.Label)
			components.add(own, s.Label)
			c.ReadersUnknown = c.ReadersUnknown || !complete
		}
	}
	c.Readers, c.Components = others.sorted(present), components.sorted(present)
}

// namesIn returns the names under which a cluster has the source's content.
func (s Source) namesIn(id cluster.ID) []string {
	names := sets.Set[string]{}
	if id.IsHub() && !s.isGone {
		names.Insert(s.Name)
	}
	for _, c := range s.Copies {
		if c.Cluster == id {
			names.Insert(c.Name)
		}
	}
	return sets.List(names)
}

// wideReaders has, for each reader, the labels of the sources that it can get at.
type wideReaders map[readers.Reader][]string

func (w wideReaders) add(list []readers.Reader, label string) {
	for _, r := range list {
		w[r] = append(w[r], label)
	}
}

// sorted names a reader's sources only if they are fewer than all that the cluster has.
func (w wideReaders) sorted(all int) (list []WideReader) {
	for r, labels := range w {
		if labels = slices.Compact(labels); len(labels) == all {
			labels = nil
		}
		list = append(list, WideReader{r, labels})
	}
	slices.SortFunc(list, func(a, b WideReader) int {
		return cmp.Or(cmp.Compare(a.String(), b.String()), cmp.Compare(a.Binding, b.Binding), cmp.Compare(a.Can, b.Can))
	})
	return list
}
