package audit

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	// inventoryEvery bounds how far back a query must read, since no log is kept for ever.
	inventoryEvery = 24 * time.Hour
	// namespacesPerLine keeps a line under the 16 KiB at which container runtimes split it.
	namespacesPerLine = 200
)

func (l *Log) keepInventory(ctx context.Context, listed schedule.Signal) {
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

// takeInventory logs which namespaces have a copy of which source. Unless all is set, it covers only the caches that
// are new since the last inventory. An inventory makes up for the grants and revocations that no leader saw, and for
// lines that the log store has dropped.
func (l *Log) takeInventory(all bool) {
	members, copied := l.state.Members(), l.state.CopiedKinds()
	l.orderLock.Lock()
	defer l.orderLock.Unlock()
	done := l.inventoried
	l.inventoried = map[health.Watched]*state.Copies{}
	for _, id := range cluster.WithHub(members) {
		online := l.state.Connection(id)
		if online == nil {
			continue
		}
		for _, kind := range copied {
			watched, copies := health.Watched{Cluster: id, Resource: kind}, online.Copies(kind)
			if copies == nil || !copies.Listed() {
				continue
			}
			l.inventoried[watched] = copies
			if all || done[watched] != copies {
				l.logInventory(watched, copies.Holders())
			}
		}
	}
}

func (l *Log) logInventory(watched health.Watched, holders map[string][]string) {
	kind := watched.Resource
	log := l.log.WithValues("kind", string(kind), "member", watched.Cluster.MemberName())
	log.Info("Listing the copies of "+string(kind), "record", inventory, "sources", len(holders))
	for _, src := range slices.Sorted(maps.Keys(holders)) {
		slices.Sort(holders[src])
		for namespaces := range slices.Chunk(holders[src], namespacesPerLine) {
			log.Info("Copies of "+src+", from "+namespaces[0], "record", present, "source", src, "namespaces", namespaces)
		}
	}
}
