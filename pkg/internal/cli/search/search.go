// Package search looks for a secret value in clusters, for `allotment find` and `allotment wait --value-file`. It needs
// no controller and no CRD, and only reads.
//
// Start with Request in search.go. clusters.go finds the clusters and the logins to each, list.go reads a kind with
// whatever rights those have, and places.go says where in an object to look.
package search

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/decide/occurrence"
)

// Each list that is under way holds one page in memory.
const (
	clustersAtOnce   = 4
	kindsAtOnce      = 3
	namespacesAtOnce = 4
)

// Request is a search.
type Request struct {
	Value      *occurrence.Value
	Connection *connection.Connection
	// AllContexts searches each context of the kubeconfig, in place of the connection's own.
	AllContexts bool
	// Namespace, unless it is "", is the only one that is searched.
	Namespace string
	// Progress is told how far the search has got. It is never called twice at once.
	Progress func(done, total int, words string)
}

// Run searches. The result never has the value. If ctx ends, the result has what was found until then, beside the error.
func (r Request) Run(ctx context.Context) (*Result, error) {
	clusters, gaps, err := r.findClusters(ctx)
	if err != nil {
		return nil, r.Value.MaskError(err)
	}
	counter := &progress{show: r.Progress, allLists: len(clusters) * (len(dataKinds) + len(podKinds))}
	scans := make([]*scan, len(clusters))
	for i, c := range clusters {
		scans[i] = newScan(r, c, counter)
	}
	inParallel(clustersAtOnce, scans, func(s *scan) { s.run(ctx) })

	result := &Result{Namespace: r.Namespace, Searched: []Cluster{}, Found: []Finding{}, Unread: append([]Gap{}, gaps...)}
	for _, s := range scans {
		result.add(s)
	}
	// A list in a namespace that does not exist is empty, so a typing error would pass for "nowhere".
	if len(scans) > 0 && !slices.ContainsFunc(scans, func(s *scan) bool { return !s.lacksNamespace }) {
		result.Unread = append(result.Unread, Gap{Place: Place{Cluster: clusters[0].name(), Namespace: r.Namespace}, Message: "there is no such namespace"})
	}
	result.mask(r.Value)
	return result, ctx.Err()
}

func inParallel[T any](limit int, items []T, do func(T)) {
	var group errgroup.Group
	group.SetLimit(limit)
	for _, item := range items {
		group.Go(func() error { do(item); return nil })
	}
	_ = group.Wait() // No function returns an error.
}

// progress counts for all clusters together.
type progress struct {
	lock                     sync.Mutex
	show                     func(done, total int, words string)
	lists, allLists, objects int
}

func (p *progress) add(lists, objects int) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.lists += lists
	p.objects += objects
	p.show(p.lists, p.allLists, "lists read, "+console.Count(p.objects, "object")+" searched")
}
