package audit

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/state"
	"github.com/allotment-dev/allotment/pkg/internal/wake"
)

const (
	// inventoryEvery bounds how far back a query must read, since no log is kept for ever.
	inventoryEvery = 24 * time.Hour
	// namespacesPerLine keeps a line under the 16 KiB at which container runtimes split it.
	namespacesPerLine = 200
)

func (l *Log) keepInventory(ctx context.Context, listed wake.Signal) {
	daily := time.NewTicker(inventoryEvery)
	defer daily.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-listed:
			l.takeInventory(false)
		case <-daily.C:
			l.takeInventory(true)
		}
	}
}

// takeInventory lists who has a copy of what, for each kind in each cluster that has been read anew, or for all. That
// makes up for the grants and revocations that no leader saw, and for those whose lines have been thrown away.
func (l *Log) takeInventory(all bool) {
	var members []cluster.ID
	var copied []kinds.ID
	l.state.Read(func(w *plan.World) {
		members = w.MemberIDs()
		copied = kinds.Copied(w.Kinds)
	})
	l.order.Lock()
	defer l.order.Unlock()
	done := l.inventoried
	l.inventoried = map[plan.Watched]*state.Copies{}
	for _, id := range cluster.WithHub(members) {
		online := l.state.Cluster(id)
		if online == nil {
			continue
		}
		for _, kind := range copied {
			watched, copies := plan.Watched{Cluster: id, Resource: kind}, online.Copies(kind)
			if copies == nil || !copies.Listed() {
				continue
			}
			if l.inventoried[watched] = copies; all || done[watched] != copies {
				l.list(online, kind)
			}
		}
	}
}

func (l *Log) list(cluster *state.Cluster, kind kinds.ID) {
	holders := map[string][]string{}
	cluster.Read(func(_ *plan.World, cached *plan.Cluster) {
		for namespace, objects := range cached.Objects {
			for name, o := range objects {
				if src := o.Annotations[v1alpha1.AnnotationSource]; name.Kind == kind && src != "" && o.IsCopy(cached.HubID) {
					holders[src] = append(holders[src], namespace)
				}
			}
		}
	})
	log := l.log.WithValues("kind", string(kind), "member", cluster.ID().MemberName())
	log.Info("Listing the copies of "+string(kind), "record", inventory, "sources", len(holders))
	for _, src := range slices.Sorted(maps.Keys(holders)) {
		slices.Sort(holders[src])
		for namespaces := range slices.Chunk(holders[src], namespacesPerLine) {
			log.Info("Copies of "+src+", from "+namespaces[0], "record", present, "source", src, "namespaces", namespaces)
		}
	}
}
