package rotation

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// restartRequest names a namespace and not a workload, because the workloads of one namespace take turns.
type restartRequest struct {
	Cluster   cluster.ID
	Namespace string
}

func (req restartRequest) logFields() []any {
	return []any{"member", req.Cluster.MemberName(), "namespace", req.Namespace}
}

// reconcileRestarts restarts the next workload of a namespace that is due, if there is room for it.
func (r *Controller) reconcileRestarts(ctx context.Context, req restartRequest) (reconcile.Result, error) {
	c, namespace := r.cluster(req.Cluster), req.Namespace
	if c == nil || !c.visibility().Clear() {
		return reconcile.Result{}, nil // A change of visibility brings it round again.
	}
	next, err := r.restartNext(ctx, c, namespace)
	r.announce(ctx, c, namespace)
	for _, waiting := range c.slots.next(c.rolling) {
		r.restarts.Add(restartRequest{Cluster: c.ID(), Namespace: waiting})
	}
	if err != nil || next.IsZero() {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: max(time.Until(next), time.Millisecond)}, nil
}

// restartNext returns when there is something to do again, or the zero time if only a change will bring that.
func (r *Controller) restartNext(ctx context.Context, c *clusterWorkloads, namespace string) (time.Time, error) {
	now := time.Now()
	due, next := rotation.Due(c.Rules(), c.consumers(namespace), now)
	// Changes that come together are to share one restart, and a copy may be about to be stamped again.
	due = slices.DeleteFunc(due, func(s rotation.Consumer) bool {
		changing := slices.ContainsFunc(s.Copies, func(u rotation.UsedCopy) bool { return r.Progress.IsPending(c.ID(), u.In(namespace)) })
		if changing {
			next = now.Add(time.Second)
		}
		return changing
	})
	if len(due) == 0 {
		c.slots.leave(namespace)
		return next, nil
	}
	if !c.slots.take(namespace, c.rolling) {
		return next, nil
	}
	defer c.slots.leave(namespace)
	var errs []error
	for _, s := range due {
		restarted, err := c.restart(ctx, s)
		// The cache has changed, which brings the namespace round again.
		if restarted || apierrors.IsConflict(err) || errors.Is(err, errNotDue) {
			return now.Add(time.Second), nil
		}
		c.remember(s.Key, func(m *memory) { m.Refusal = causeOf(err) })
		errs = append(errs, err)
	}
	return next, errors.Join(errs...)
}

// errNotDue says that the pods have shown an earlier restart, from which the minute between two must be counted.
var errNotDue = errors.New("the restart may not be due yet")

func causeOf(err error) string {
	if err == nil {
		return ""
	}
	return text.Line(kube.Cause(err), 300)
}

// restart looks at the pods first. They may all have been replaced since the change, as by the owner's own rollout.
func (c *clusterWorkloads) restart(ctx context.Context, s rotation.Consumer) (restarted bool, err error) {
	needed, stamp, judge := false, s.Owed(), usage.NewJudge(ctx, c.Client, c.Rules(), s.Workload)
	owed, undoneAt := slices.DeleteFunc(slices.Clone(s.Copies), func(u rotation.UsedCopy) bool { return !s.Owes(u) }), s.SeenRestart
	err = usage.EachPod(ctx, c.Client, s.Workload, func(pod *corev1.Pod) {
		needed = needed || (pod.DeletionTimestamp == nil && judge.Copies(pod, owed).RestartFor != 0)
		if at := s.UndoneRestartAt(pod); s.SeenRestart.IsZero() && at.After(undoneAt) {
			undoneAt = at
		}
	})
	switch {
	case err != nil:
		return false, err
	case !needed:
		c.remember(s.Key, func(m *memory) { m.Cleared = stamp })
		return false, nil
	case s.KeepsBeingUndone(stamp):
		return false, nil // It stays failed until somebody has replaced the pods.
	case !undoneAt.Equal(s.SeenRestart):
		c.remember(s.Key, func(m *memory) { m.SeenRestart = undoneAt })
		return false, errNotDue
	}
	stored, err := kube.Restart(ctx, c.apis[s.Kind], s.Key, s.UID, s.Version, stamp.String())
	if err != nil {
		return false, client.IgnoreNotFound(err)
	}
	c.stores[s.Kind].Put(stored)
	c.remember(s.Key, func(m *memory) { m.Refusal = "" })
	metrics.Restarts.WithLabelValues(c.ID().MemberName()).Inc()
	logr.FromContextOrDiscard(ctx).Info("Restarted a workload", "kind", s.KindName(), "workload", s.Path(), "for", stamp.String())
	return true, nil
}
