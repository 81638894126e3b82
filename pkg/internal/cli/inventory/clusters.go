package inventory

import (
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
	others, components, present := readers.Coverage{}, readers.Coverage{}, 0
	for _, s := range b.report.Sources {
		names := s.namesIn(c.ID)
		if len(names) > 0 {
			present++
		}
		for _, name := range names {
			answer, complete := b.access.Who(c.ID, object.Key{Kind: s.key.Kind, Name: name})
			others.Add(answer.Readers, s.Label)
			components.Add(answer.Components, s.Label)
			c.ReadersUnknown = c.ReadersUnknown || !complete
		}
	}
	c.Readers, c.Components = others.List(present), components.List(present)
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
