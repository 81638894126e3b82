package syncer

import (
	"context"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/client-go/util/workqueue"

	"github.com/allotment-dev/allotment/pkg/internal/audit"
	"github.com/allotment-dev/allotment/pkg/internal/fair"
	"github.com/allotment-dev/allotment/pkg/internal/history"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/progress"
	"github.com/allotment-dev/allotment/pkg/internal/state"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// clusterSyncer writes the copies of one cluster.
type clusterSyncer struct {
	id      cluster.ID
	state   *state.State
	tracker *progress.Tracker
	audit   *audit.Log
	history *history.Keeper
	records *progress.Cluster
	// changes has what is still to be planned, and queue what is still to be written.
	changes workqueue.TypedInterface[state.Change]
	queue   *queue
	fights  fights
	late    lateStamps
	// abandoned has the namespaces that have copies, but are no longer looked after.
	abandoned sync.Map
	// stop returns when the last write has ended.
	stop func()
	// connection is the one that the last full diff saw. It is nil while a member is offline.
	connection *state.Cluster
}

func (s *Syncer) newClusterSyncer(id cluster.ID) *clusterSyncer {
	c := &clusterSyncer{id: id, state: s.state, tracker: s.progress, audit: s.audit, history: s.history, records: s.progress.Add(id), queue: newQueue(s.writers)}
	c.changes = fair.NewWorkqueue("", func(change state.Change) string { return c.teamOf(change.Key.Namespace) })
	return c
}

func (c *clusterSyncer) teamOf(namespace string) string {
	return tenancy.TeamOfNamespace(c.state.Rules(), namespace)
}

// start returns once every namespace has been planned.
func (c *clusterSyncer) start(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	c.stop = func() { cancel(); running.Wait() }
	context.AfterFunc(ctx, func() { c.changes.ShutDown(); c.queue.close() })
	c.state.Subscribe(ctx, c.changed)
	for range c.queue.writers {
		running.Go(func() {
			for j, ok := c.queue.take(); ok; j, ok = c.queue.take() {
				c.finish(ctx, j, c.write(ctx, j))
			}
		})
	}
	c.diffEverything()
	running.Go(func() {
		for change, over := c.changes.Get(); !over && ctx.Err() == nil; change, over = c.changes.Get() {
			c.diff(change)
			c.changes.Done(change)
		}
	})
}

func (c *clusterSyncer) changed(change state.Change) {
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
	cluster := c.state.Cluster(c.id)
	switch {
	case cluster == nil:
		return outcome{}
	case j.key.Kind == plan.Namespaces:
		return c.writeMemberNamespace(ctx, cluster, j.key.Namespace)
	case j.key.Kind == pullSecrets:
		return c.writeAccount(ctx, cluster, j.key)
	default:
		return copyWriter{cluster, cluster.Copies(j.key.Kind), &c.fights, &c.late, c.audit, c.history, j}.write(ctx)
	}
}

func (c *clusterSyncer) finish(ctx context.Context, j job, o outcome) {
	if ctx.Err() != nil {
		return
	}
	if news := c.queue.done(j, o); news {
		logr.FromContextOrDiscard(ctx).Info("A write failed, and will be tried again",
			"namespace", j.key.Namespace, "reason", o.problem.Reason, "cause", o.problem.Message, "error", o.detail)
	}
	c.diffObjects(j.key.Namespace, []object.Name{j.key.Local()}, j.cause)
}
