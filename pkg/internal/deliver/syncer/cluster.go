package syncer

import (
	"context"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"

	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/audit"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// clusterSyncer writes the copies of one cluster.
type clusterSyncer struct {
	id       cluster.ID
	state    *state.State
	audit    *audit.Log
	history  *history.Keeper
	progress *progress.ClusterProgress
	// changes has the changes that are still to be planned, and queue has the objects that are still to be written.
	changes workqueue.TypedInterface[state.Change]
	queue   *queue
	fights  fights
	late    lateStamps
	running sync.WaitGroup
	// connection is the connection that the last full diff saw. It is nil while a member is offline.
	connection *state.Connection

	// diffing is held from asking the state for a plan until that plan's progress is recorded, so that an older result
	// never replaces a newer one. It also guards abandoned.
	diffing sync.Mutex
	// abandoned has the namespaces that have copies, but that the controller no longer manages.
	abandoned sets.Set[string]
}

func (s *Syncer) newClusterSyncer(id cluster.ID) *clusterSyncer {
	c := &clusterSyncer{
		id: id, state: s.state, audit: s.audit, history: s.history, progress: s.progress.Add(id),
		queue: newQueue(s.writers), fights: newFights(), abandoned: sets.Set[string]{},
	}
	c.changes = schedule.NewFairWorkqueue("", func(change state.Change) string { return c.teamOf(change.Key.Namespace) })
	return c
}

func (c *clusterSyncer) teamOf(namespace string) string {
	return tenancy.TeamOfNamespace(c.state.Rules(), namespace)
}

// start returns once every namespace has been planned. The work goes on until ctx ends.
func (c *clusterSyncer) start(ctx context.Context) {
	context.AfterFunc(ctx, func() {
		c.changes.ShutDown()
		c.queue.close()
	})
	c.state.Subscribe(ctx, c)
	for range c.queue.writers {
		c.running.Go(func() {
			for j, ok := c.queue.take(); ok; j, ok = c.queue.take() {
				c.finish(ctx, j, c.write(ctx, j))
			}
		})
	}
	c.diffEverything()
	c.running.Go(func() {
		for change, over := c.changes.Get(); !over && ctx.Err() == nil; change, over = c.changes.Get() {
			c.diff(change)
			c.changes.Done(change)
		}
	})
}

// Add implements schedule.Queue. It queues the changes that concern this cluster.
func (c *clusterSyncer) Add(change state.Change) {
	switch change.Type {
	case state.AccountChanged:
		change.Key.Kind = pullSecrets
		fallthrough
	case state.ObjectChanged:
		// A change to an object that is being written is most likely our own, and finish plans it again anyway.
		if change.Cluster == c.id && !c.queue.isRunning(change.Key) {
			c.changes.Add(change)
		}
	case state.TargetChanged:
		if change.Cluster.IsHub() || change.Cluster == c.id {
			c.changes.Add(change)
		}
	case state.SourceChanged, state.SourceReread, state.EverythingChanged:
		c.changes.Add(change)
	default:
	}
}

func (c *clusterSyncer) write(ctx context.Context, j job) outcome {
	connection := c.state.Connection(c.id)
	switch {
	case connection == nil:
		return outcome{}
	case j.key.Kind == kinds.Namespaces:
		return c.writeMemberNamespace(ctx, connection, j.key.Namespace)
	case j.key.Kind == pullSecrets:
		return c.writeAccount(ctx, connection, j.key)
	default:
		return copyWriter{connection, connection.Copies(j.key.Kind), &c.fights, &c.late, c.audit, c.history, j}.write(ctx)
	}
}

// finish ends a job, and plans its object again.
func (c *clusterSyncer) finish(ctx context.Context, j job, o outcome) {
	if ctx.Err() != nil {
		return
	}
	// The job counts as running until its object is planned again. Otherwise another diff, whose plan is from before
	// the write, could call the object current.
	c.diffing.Lock()
	isNewFailure := c.queue.done(j, o)
	c.diffObject(j.key, j.cause)
	c.diffing.Unlock()
	if isNewFailure {
		logr.FromContextOrDiscard(ctx).Info("A write failed, and will be tried again",
			"namespace", j.key.Namespace, "reason", o.problem.Reason, "cause", o.problem.Message, "error", o.detail)
	}
}
