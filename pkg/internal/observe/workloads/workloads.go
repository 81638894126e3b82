// Package workloads caches the workloads that have the label allotment.dev/on-rotation, and the volumes that they
// claim, in the hub and in each member that is online. It says whether each workload runs with the current copies.
// Every answer is a value, and no lock of this package is held while the state is asked.
package workloads

import (
	"cmp"
	"context"
	"iter"

	"k8s.io/utils/clock"

	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/observe/clusters"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// Cache has the labelled workloads of all clusters.
type Cache struct {
	state    *state.State
	clock    clock.PassiveClock
	clusters *clusters.Registry[*ClusterCache]
	changes  *schedule.Feed[change]
}

// New returns a cache that is empty, and costs nothing, until Run is called.
func New(observed *state.State, clock clock.PassiveClock) *Cache {
	c := &Cache{state: observed, clock: clock, changes: schedule.NewFeed[change]()}
	c.clusters = clusters.NewRegistry(observed, clusters.Config[*ClusterCache]{
		New: func(_ cluster.ID, connection *state.Connection) *ClusterCache {
			return newClusterCache(connection, connection.Client, clock, c.changes.Publish)
		},
		Start: func(ctx context.Context, workloads *ClusterCache) { workloads.start(ctx) },
	})
	return c
}

// Run watches the workloads until ctx ends. It returns at once unless the settings ask for restarts.
func (c *Cache) Run(ctx context.Context) {
	if !c.state.Rules().RestartWorkloads {
		return
	}
	followReferences(ctx, c.changes)
	go c.changes.Run(ctx)
	c.clusters.Run(ctx, func() {})
}

// Cluster returns the workloads of the hub or of a member. It is false for a member that is offline.
func (c *Cache) Cluster(id cluster.ID) (*ClusterCache, bool) { return c.clusters.Get(id) }

// Clusters yields the hub and the members that are online, in no fixed order.
func (c *Cache) Clusters() iter.Seq2[cluster.ID, *ClusterCache] { return c.clusters.All() }

// WorkloadWithLister is a workload that uses a copy of a source, together with the lister for its pods.
type WorkloadWithLister struct {
	state.SourceWorkload
	Lister PodLister
}

// WorkloadsUsing returns the labelled workloads that use a copy of a source, in all clusters. It leaves out the clusters whose
// watches are not healthy, and the status says so. With onTrial it also compares the workloads' copies with the stable
// content and the content on trial.
func (c *Cache) WorkloadsUsing(src *source.Source, onTrial bool) (using []WorkloadWithLister, status health.WatchStatus) {
	if !c.state.Rules().RestartWorkloads || !src.Kind.HasKeys() {
		return nil, status
	}
	now := c.clock.Now()
	for _, id := range cluster.WithHub(c.state.Members()) {
		connection := c.state.Connection(id)
		if connection == nil {
			continue // The copies in an offline member are not current, and that alone holds the waves.
		}
		workloads, found := c.clusters.Get(id)
		if !found || workloads.connection != connection {
			status.Loading = true
			continue
		}
		if h := workloads.Health(); !h.Healthy() {
			status = health.WatchStatus{Problem: cmp.Or(status.Problem, h.Problem), Loading: status.Loading || h.Loading}
			continue
		}
		using = append(using, workloads.workloadsUsing(src, onTrial, now)...)
	}
	return using, status
}

// CountByState counts the workloads of the clusters whose watches are healthy. A workload that uses several sources
// counts once, with the state that needs most attention.
func (c *Cache) CountByState() map[rotation.WorkloadState]int {
	counts, now := map[rotation.WorkloadState]int{}, c.clock.Now()
	for _, workloads := range c.clusters.All() {
		if !workloads.Health().Healthy() {
			continue
		}
		for _, namespace := range workloads.Namespaces() {
			for _, w := range workloads.InNamespace(namespace) {
				worst := w.ForeignStatus(now).State
				for _, used := range w.Copies {
					worst = max(worst, w.Status(used.Source(), now).State)
				}
				counts[worst]++
			}
		}
	}
	return counts
}
