// Package restart restarts the labelled workloads when something that they read has changed, a few namespaces at a
// time. A restart is one patch that also records what it is for, so a controller that is killed neither loses nor
// repeats one. A copy carries the time of its last change; for other objects, digests.go finds that out. The decisions
// themselves are made in decide/rotation.
package restart

import (
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/observe/clusters"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/observe/workloads"
)

// recheck is how soon a namespace is reconciled again after a patch, or while one of its copies is being written.
const recheck = time.Second

// recheckLacking is how soon a workload is looked at again whose new pods could not start. No watch need show the object
// that they lack.
const recheckLacking = 10 * time.Second

// State is what the reconciler reads from the observed state. *state.State implements it.
type State interface {
	clusters.Membership
	Rules() *settings.Rules
	Reference(src object.Key) *corev1.ObjectReference
	MemberCluster(name string) *v1alpha1.MemberCluster
}

// Progress knows which copies are still to be written. *progress.Tracker implements it.
type Progress interface {
	IsPending(id cluster.ID, key object.Key) bool
}

// Config is what the reconciler works with.
type Config struct {
	State     State
	Workloads *workloads.Cache
	Progress  Progress
	Events    base.Events
	Clock     clock.PassiveClock
}

// Request names a namespace and not a workload, because the workloads of one namespace take turns.
type Request struct {
	Cluster   cluster.ID
	Namespace string
}

// Reconciler reconciles the namespaces that have labelled workloads.
type Reconciler struct {
	state     State
	progress  Progress
	events    base.Events
	clock     clock.PassiveClock
	workloads *workloads.Cache
	// workloadsOf is what a reconcile uses of that cache. It is false for a member that is offline.
	workloadsOf func(cluster.ID) (clusterWorkloads, bool)
	memories    *clusters.Registry[*clusterMemory]
	enqueue     func(Request)
}

// New returns a reconciler that does nothing until it is added to a manager.
func New(config Config) *Reconciler {
	return newReconciler(config, func(id cluster.ID) (clusterWorkloads, bool) {
		found, online := config.Workloads.Cluster(id)
		return patchable{found}, online
	})
}

// AddTo has the manager restart workloads once after is closed, if the settings ask for that.
func (r *Reconciler) AddTo(mgr manager.Manager, after <-chan struct{}) error {
	const workers = 10
	rules := r.state.Rules()
	if !rules.RestartWorkloads {
		return nil
	}
	return base.Add(mgr, base.Controller[Request]{
		Name: "restart", Workers: workers, After: after, Watch: r.watch,
		GroupOf:   func(req Request) string { return tenancy.TeamOfNamespace(rules, req.Namespace) },
		LogFields: func(req Request) []any { return []any{"member", req.Cluster.MemberName(), "namespace", req.Namespace} },
	}, r)
}

func newReconciler(config Config, workloadsOf func(cluster.ID) (clusterWorkloads, bool)) *Reconciler {
	return &Reconciler{
		state: config.State, progress: config.Progress, events: config.Events, clock: config.Clock,
		workloads: config.Workloads, workloadsOf: workloadsOf,
		memories: clusters.NewRegistry(config.State, clusters.Config[*clusterMemory]{
			New:   func(cluster.ID, *state.Connection) *clusterMemory { return newClusterMemory(config.State.Rules()) },
			Start: func(context.Context, *clusterMemory) {},
		}),
	}
}

// Reconcile restarts the next workload of a namespace that is due, if there is a restart slot for it.
func (r *Reconciler) Reconcile(ctx context.Context, req Request) (reconcile.Result, error) {
	c, online := r.workloadsOf(req.Cluster)
	memory, known := r.memories.Get(req.Cluster)
	if !online || !known || !c.Health().Healthy() {
		return reconcile.Result{}, nil // Every namespace is enqueued when a member comes online, or a watch recovers.
	}
	retryAt := memory.foreign.refresh(ctx, c, req.Namespace, r.clock)
	labelled := c.InNamespace(req.Namespace)
	adoptionErr := noteAdoptedPods(ctx, c, labelled, r.clock.Now())
	again, err := r.restartNext(ctx, req, c, labelled, &memory.slots)
	again, err = sooner(again, retryAt), errors.Join(adoptionErr, err)

	labelled = c.InNamespace(req.Namespace)
	r.warnOfMisses(ctx, req, memory, labelled)
	c.Announce(req.Namespace, labelled)
	for _, waiting := range memory.slots.next(c.RollingNamespaces) {
		r.enqueue(Request{Cluster: req.Cluster, Namespace: waiting})
	}
	if err != nil || again.IsZero() {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: max(again.Sub(r.clock.Now()), time.Millisecond)}, nil
}

// restartNext returns when there is something to do again, or the zero time if only a change will bring that.
func (r *Reconciler) restartNext(ctx context.Context, req Request, c clusterWorkloads, labelled []rotation.LabelledWorkload, slots *slots) (time.Time, error) {
	now := r.clock.Now()
	due, again := rotation.Due(r.state.Rules(), labelled, now)
	// A copy that is still to be written may get a new stamp, and changes that come together are to share one restart.
	settled := slices.DeleteFunc(due, func(w rotation.LabelledWorkload) bool { return r.hasPendingCopy(req, w) })
	if len(settled) < len(due) {
		again = now.Add(recheck)
	}
	if len(settled) == 0 {
		slots.leave(req.Namespace)
		return again, nil
	}
	if !slots.take(req.Namespace, c.RollingNamespaces) {
		return again, nil
	}
	defer slots.leave(req.Namespace)
	var errs []error
	for _, w := range settled {
		decideAgain, err := r.restartIfNeeded(ctx, req, c, w)
		if decideAgain {
			return now.Add(recheck), nil
		}
		if errors.Is(err, errLacking) {
			again, err = sooner(again, now.Add(recheckLacking)), nil
		}
		errs = append(errs, err)
	}
	return again, errors.Join(errs...)
}

func (r *Reconciler) hasPendingCopy(req Request, w rotation.LabelledWorkload) bool {
	return slices.ContainsFunc(w.Copies, func(used rotation.UsedCopy) bool {
		return r.progress.IsPending(req.Cluster, used.In(req.Namespace))
	})
}

// isOutdated says whether a copy has changed, or is about to, since w was read. It asks for pending copies first, so that
// a write which ends between the two questions shows in the second.
func (r *Reconciler) isOutdated(req Request, c clusterWorkloads, w rotation.LabelledWorkload) bool {
	return r.hasPendingCopy(req, w) || !slices.ContainsFunc(c.InNamespace(req.Namespace), func(present rotation.LabelledWorkload) bool {
		return present.Key == w.Key && present.RestartNeededFor() == w.RestartNeededFor()
	})
}

// sooner takes the zero time for never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}
