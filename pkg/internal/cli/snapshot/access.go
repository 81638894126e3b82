package snapshot

import (
	"context"
	"slices"
	"sync"

	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// ReadersCaveat says what an Access cannot show. The commands print it wherever they name readers.
const ReadersCaveat = "Readers are those whom RBAC lets read an object or run a pod beside it. Other authorizers are not seen, nor is who could gain those rights, as by impersonating a reader."

// Access is what has been read of the clusters' RBAC. Its methods may be called from several goroutines. The lists that
// they return are shared, and must not be changed.
type Access struct {
	// Gaps says what could not be read. A member that is not among the snapshot's clusters gets no gap here.
	Gaps     []usage.Gap
	clusters map[cluster.ID]*clusterAccess
}

// ReadAccess lists the roles and bindings of every cluster in Clusters. Where the user may not list those of a whole
// cluster, it reads as much as it can for the given namespaces. It changes nothing in the snapshot.
func (s *Snapshot) ReadAccess(ctx context.Context, namespaces map[cluster.ID][]string) *Access {
	return readAccess(ctx, s.Clusters, namespaces)
}

// ReadAccessOf is ReadAccess for only the clusters that have any of the namespaces.
func (s *Snapshot) ReadAccessOf(ctx context.Context, namespaces map[cluster.ID][]string) *Access {
	views := slices.DeleteFunc(slices.Clone(s.Clusters), func(view *ClusterView) bool { return len(namespaces[view.ID]) == 0 })
	return readAccess(ctx, views, namespaces)
}

func readAccess(ctx context.Context, views []*ClusterView, namespaces map[cluster.ID][]string) *Access {
	a := &Access{clusters: map[cluster.ID]*clusterAccess{}}
	var running sync.WaitGroup
	for _, view := range views {
		c := newClusterAccess(view, namespaces[view.ID])
		a.clusters[view.ID] = c
		running.Go(func() { c.read(ctx) })
	}
	running.Wait()
	for _, view := range views {
		a.Gaps = append(a.Gaps, a.clusters[view.ID].unread.Gaps("readers may be missing")...)
	}
	return a
}

// Who returns the subjects that can get at an object by a RoleBinding in its namespace, or by a ClusterRoleBinding for a
// key without one. It also returns the subjects whose role could not be read. If complete is false, there may be more.
func (a *Access) Who(id cluster.ID, key object.Key) (answer readers.Answer, complete bool) {
	c := a.clusters[id]
	if c == nil {
		return answer, false
	}
	answer = c.rbac.Who(key)
	return answer, c.hasBindingsOf(key.Namespace) && len(answer.Unjudged) == 0
}
