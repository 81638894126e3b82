package who

import (
	"context"
	"slices"
	"sync"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// Answer is what `allotment who` prints.
type Answer struct {
	Source string `json:"source"`
	// Originals has the object that was asked about. There are several if only members have it, and none if it is gone.
	Originals []Original `json:"originals"`
	Copies    []Holder   `json:"copies"`
	// ClusterWide has an entry for each cluster with an original or a copy.
	ClusterWide   []ClusterReaders `json:"clusterWide"`
	Workloads     []usage.Workload `json:"workloads"`
	Referrers     []Referrer       `json:"referrers"`
	Unseen        []usage.Gap      `json:"unseen,omitempty"`
	Caveat        string           `json:"caveat"`
	ReadersCaveat string           `json:"readersCaveat"`

	// foreign says that the object is no source.
	foreign bool
}

// Original is the object that was asked about, and who may read it.
type Original struct {
	Cluster   cluster.ID `json:"member,omitzero"`
	Namespace string     `json:"namespace"`
	Name      string     `json:"name"`
	LocalReaders
}

// Holder is a copy, and who may read it.
type Holder struct {
	usage.Copy
	Tenant string `json:"tenant,omitempty"`
	Wave   int    `json:"wave,omitempty"`
	LocalReaders
}

// placedObjects has the originals and the copies of each cluster.
type placedObjects map[cluster.ID][]object.Key

func (p placedObjects) namespaces() map[cluster.ID][]string {
	all := map[cluster.ID][]string{}
	for id, keys := range p {
		for _, key := range keys {
			all[id] = append(all[id], key.Namespace)
		}
		all[id] = slices.Compact(slices.Sorted(slices.Values(all[id])))
	}
	return all
}

// describe adds to a usage who can read the object and its copies, and what refers to them.
func describe(ctx context.Context, u snapshot.SourceUsage, kind kinds.Kind, key object.Key) Answer {
	homes, placed := u.WhereItIs(ctx, kind, key), placedObjects{}
	for _, id := range homes {
		placed[id] = append(placed[id], key)
	}
	keyOf := func(c usage.Copy) object.Key { return object.Key{Kind: kind.ID, Namespace: c.Namespace, Name: c.Name} }
	for _, c := range u.Copies {
		placed[c.Cluster] = append(placed[c.Cluster], keyOf(c))
	}

	var access *snapshot.Access
	var running sync.WaitGroup
	running.Go(func() { access = u.ReadAccessOf(ctx, placed.namespaces()) })
	referrers, referrerGaps := readReferrers(ctx, u.Clusters, kind.ID, placed)
	running.Wait()

	a := Answer{
		Source: snapshot.Label(kind, key), Originals: []Original{}, Copies: []Holder{}, ClusterWide: []ClusterReaders{},
		Workloads: u.Workloads, Referrers: referrers, Unseen: slices.Concat(u.Gaps, access.Gaps, referrerGaps),
		Caveat: snapshot.UsageCaveat, ReadersCaveat: snapshot.ReadersCaveat, foreign: u.Foreign,
	}
	for _, id := range homes {
		a.Originals = append(a.Originals, Original{id, key.Namespace, key.Name, localReaders(access, id, key)})
	}
	for _, c := range u.Copies {
		h := Holder{Copy: c, Wave: u.WaveIn(c.Cluster, c.Namespace), LocalReaders: localReaders(access, c.Cluster, keyOf(c))}
		if chain := u.TargetIn(c.Cluster, c.Namespace).Chain; len(chain) > 0 {
			h.Tenant = chain[0].Name
		}
		a.Copies = append(a.Copies, h)
	}
	for _, view := range u.Clusters {
		if len(placed[view.ID]) > 0 {
			a.ClusterWide = append(a.ClusterWide, clusterReaders(access, view.ID, placed[view.ID]))
		}
	}
	return a
}
