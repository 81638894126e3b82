// Package rotation opens the waves of sources. It stores each decision in the source's record before anything acts on
// it, so a controller that is killed neither opens a wave too early nor forgets a failure. The decisions themselves
// are made in decide/rotation.
package rotation

import (
	"context"
	"errors"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/observe/workloads"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	// batchDelay lets the changes that come together share one reconcile.
	batchDelay = 100 * time.Millisecond
	// unreadRetry is how soon a source is reconciled again while the records cannot be read.
	unreadRetry = 5 * time.Second
)

// State is what the reconciler reads from the observed state. *state.State implements it.
type State interface {
	gates
	Rules() *settings.Rules
	Members() []cluster.ID
	Source(object.Key) *source.Source
	WaveFacts(*source.Source) state.WaveFacts
	GoesInWaves(object.Key) bool
	SourcesInWaves() []object.Key
	IsNamespaceHeld(id cluster.ID, namespace string) bool
	IsKnownToBeAbsent(src object.Key) bool
	GardenSourceOf(delivery object.Key) *source.Source
	DeliveryKey(src object.Key) cache.Key
	Reference(src object.Key) *corev1.ObjectReference
	Follow(ctx context.Context, handle func(state.Change), types ...state.ChangeType)
}

// Deliveries is the cache of Deliveries.
type Deliveries interface {
	Get(cache.Key) (*v1alpha1.Delivery, bool)
	IsListed() bool
	Listed() <-chan struct{}
}

// Progress counts the copies of each source. *progress.Tracker implements it.
type Progress interface {
	Counts(src *source.Source, members []cluster.ID) (total tally.Counts, counted bool)
	EachBehind(src object.Key, visit func(id cluster.ID, namespace string, e tally.Entry))
	Remains(src object.Key, members []cluster.ID) (total tally.Counts, unread []cluster.ID)
	HasObjects(src object.Key) bool
	FollowSources(ctx context.Context, handle func(progress.Notification))
}

// Workloads knows the labelled workloads that use each source. *workloads.Cache implements it.
type Workloads interface {
	WorkloadsUsing(src *source.Source, onTrial bool) ([]workloads.WorkloadWithLister, health.WatchStatus)
	FollowSources(ctx context.Context, handle func(src object.Key))
}

// Config is what the reconciler works with.
type Config struct {
	Client     *kube.Client
	State      State
	Deliveries Deliveries
	Progress   Progress
	Workloads  Workloads
	Events     base.Events
	Clock      clock.PassiveClock
}

// Reconciler reconciles the sources that go in waves.
type Reconciler struct {
	state      State
	deliveries Deliveries
	progress   Progress
	workloads  Workloads
	events     base.Events
	clock      clock.PassiveClock
	records    *records
	// reportChanged has the sources whose reports have changed.
	reportChanged *schedule.Feed[object.Key]

	// lock guards the rest.
	lock sync.RWMutex
	// queue is nil until this replica leads.
	queue   base.Queue[object.Key]
	tracked map[object.Key]*trackedSource
}

// New returns a reconciler that does nothing until it is added to a manager.
func New(config Config) *Reconciler {
	return newReconciler(config, config.Client.Secrets.InNamespace(config.State.Rules().Garden))
}

func newReconciler(config Config, secrets gardenSecrets) *Reconciler {
	r := &Reconciler{
		state: config.State, deliveries: config.Deliveries, progress: config.Progress, workloads: config.Workloads, events: config.Events, clock: config.Clock,
		reportChanged: schedule.NewFeed[object.Key](), tracked: map[object.Key]*trackedSource{},
	}
	r.records = newRecords(secrets, config.State, r.enqueue)
	return r
}

// AddTo has the manager open waves, once after is closed.
func (r *Reconciler) AddTo(mgr manager.Manager, after <-chan struct{}) error {
	const workers = 8
	return base.Add(mgr, base.Controller[object.Key]{
		Name: "waves", Workers: workers, After: after, Watch: r.watch,
		GroupOf:   func(src object.Key) string { return string(src.Kind) + "/" + src.Name },
		LogFields: func(src object.Key) []any { return []any{"kind", string(src.Kind), "source", src.Path()} },
	}, r)
}

// LoadRecords must be called before the first copy is written. If a source has lost its waves during a rotation, only
// its record shows that the later waves must still wait.
func (r *Reconciler) LoadRecords(ctx context.Context) { r.records.load(ctx) }

// Reconcile takes one source's rotation a step further.
func (r *Reconciler) Reconcile(ctx context.Context, key object.Key) (reconcile.Result, error) {
	// Any change from here on must enqueue the source again, so this comes before anything is read.
	tracked := r.track(key, func(t *trackedSource) { t.underWay = true })
	have := r.records.of(key)
	src := r.state.Source(key)
	switch {
	case src == nil:
		return reconcile.Result{}, r.deleteRecord(ctx, key, have)
	case src.Invalid != "":
		return reconcile.Result{}, nil // A typo in an annotation must not end a rotation, or forget what has failed.
	case !r.deliveries.IsListed():
		return reconcile.Result{}, nil // The end of the list enqueues every source.
	case src.Waves == nil && have.secret == nil:
		r.untrack(key)
		return reconcile.Result{}, nil
	}
	r.records.watch()
	if err := r.records.whyUnread(); err != nil {
		r.reportUnstored(src, have, "read", err)
		return reconcile.Result{RequeueAfter: unreadRetry}, nil
	}

	next, decided := r.decide(ctx, src, have, tracked)
	if !decided {
		return reconcile.Result{}, nil
	}

	// A wave is open only once that is stored.
	switch err := r.records.save(ctx, key, have, next.Record); {
	case errors.Is(err, errUnmarked):
		r.track(key, func(t *trackedSource) { t.hadRecord = true })
		return reconcile.Result{RequeueAfter: batchDelay}, nil
	case errors.Is(err, errOutdated):
		return reconcile.Result{RequeueAfter: batchDelay}, nil
	case err != nil:
		r.reportUnstored(src, have, "written", err)
		return reconcile.Result{}, err
	}

	if !next.Partial {
		r.report(ctx, src, next)
	}
	if next.RecheckAt.IsZero() {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{RequeueAfter: max(next.RecheckAt.Sub(r.clock.Now()), time.Millisecond)}, nil
}

// decide is false while workloads are still being listed, or if the source has changed meanwhile. The source is
// enqueued again in both cases.
func (r *Reconciler) decide(ctx context.Context, src *source.Source, have storedRecord, tracked trackedSource) (next rotation.Outcome, decided bool) {
	delivery, exists := r.deliveries.Get(r.state.DeliveryKey(src.Key))
	if !exists {
		delivery = &v1alpha1.Delivery{}
	}
	var record rotation.Record
	if have.record != nil {
		record = *have.record
	} else {
		lost := have.secret != nil || tracked.hadRecord
		record = rotation.Recover(src, delivery, lost, r.clock.Now())
	}
	seen := rotation.Observation{Rules: r.state.Rules(), Source: src, Promoted: delivery.Annotations[v1alpha1.AnnotationPromoted]}
	if src.Matches(seen.Rules, record.Stable) {
		return rotation.Advance(record, seen, r.clock.Now()), true
	}
	using, complete := r.observe(&seen)
	if !complete {
		return next, false
	}
	advance := func(freshPods bool) rotation.Outcome {
		var rescan time.Time
		seen.Workloads, rescan = r.withPods(ctx, tracked.pods, using, seen.Soak, freshPods)
		outcome := rotation.Advance(record, seen, r.clock.Now())
		if !rescan.IsZero() && (outcome.RecheckAt.IsZero() || rescan.Before(outcome.RecheckAt)) {
			outcome.RecheckAt = rescan
		}
		return outcome
	}
	next = advance(false)
	// Pods are listed and not watched, so what is known of them may be some seconds old. That is too old to open a wave.
	if next.OnEvidence {
		next = advance(true)
	}
	if next.Opened != "" {
		next.RecheckAt = r.clock.Now()
	}
	return next, true
}

// observe fills in all that a rotation under way depends on, except the pods. It counts the copies before it reads
// the workloads. Otherwise a copy could count as current while its workloads do not yet seem to need a restart.
func (r *Reconciler) observe(seen *rotation.Observation) (using []workloads.WorkloadWithLister, complete bool) {
	src := seen.Source
	seen.Soak = source.DefaultSoak
	if src.Waves != nil && !src.Waves.Manual {
		seen.Soak = src.Waves.Soak
	}
	counts, counted := r.progress.Counts(src, r.state.Members())
	seen.Counts = counts
	seen.Copies = r.copiesBehind(src.Key)

	using, workloadHealth := r.workloads.WorkloadsUsing(src, true)
	seen.WhyIncomplete = workloadHealth.Problem.Message
	for i, c := range seen.Copies {
		// A hold that has just been lifted may not have been planned for yet.
		if c.State == tally.Held && c.Problem.IsSet() && !r.state.IsNamespaceHeld(c.Cluster, c.Namespace) {
			seen.Copies[i].State = tally.Unknown
		}
	}

	facts := r.state.WaveFacts(src)
	seen.Paused = facts.Held || facts.Health.Problem.IsSet()
	seen.Uncounted = !counted || facts.Health.Loading
	seen.Label = facts.Label
	seen.LastWave = facts.LastWave
	workloadsLoading := workloadHealth.Loading && !workloadHealth.Problem.IsSet()
	return using, !facts.Superseded && !workloadsLoading
}

// copiesBehind returns the copies of a source that are wanted, and are not current.
func (r *Reconciler) copiesBehind(src object.Key) (behind []rotation.OutdatedCopy) {
	r.progress.EachBehind(src, func(id cluster.ID, namespace string, e tally.Entry) {
		if e.Wanted && e.State != tally.Current {
			behind = append(behind, rotation.OutdatedCopy{Cluster: id, Namespace: namespace, Entry: e})
		}
	})
	return behind
}

// deleteRecord deletes the record of a source that has gone, once no cluster can have a copy of it.
func (r *Reconciler) deleteRecord(ctx context.Context, key object.Key, have storedRecord) error {
	r.track(key, func(t *trackedSource) { t.report = rotation.Report{} })
	if have.secret != nil {
		if r.mayHaveCopies(key) {
			return nil
		}
		if err := r.records.save(ctx, key, have, nil); err != nil {
			return err
		}
	}
	r.untrack(key)
	return nil
}

func (r *Reconciler) mayHaveCopies(src object.Key) bool {
	if !r.state.IsKnownToBeAbsent(src) {
		return true
	}
	_, unread := r.progress.Remains(src, r.state.Members())
	return len(unread) > 0 || r.progress.HasObjects(src)
}
