package rotation

import (
	"context"
	"errors"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// observeEvery lets the changes that come together share one look at a rotation.
const observeEvery = 100 * time.Millisecond

// followed is a source that goes in waves. Only its reconcile changes it, and it holds the controller's lock to do so.
type followed struct {
	report rotation.Report
	// unsettled says that a change to a copy or a workload can matter. At rest none does, so waves then cost nothing.
	unsettled bool
	// hadRecord says that we have seen a record, so that its absence is a loss.
	hadRecord bool
	pods      podCache
}

func (r *Controller) enqueue(src object.Key) {
	r.lock.RLock()
	defer r.lock.RUnlock()
	if r.waves != nil {
		r.waves.Add(src)
	}
}

func (r *Controller) enqueueIfUnsettled(src object.Key) {
	r.lock.RLock()
	defer r.lock.RUnlock()
	if f := r.followed[src]; f != nil && f.unsettled {
		r.waves.AddAfter(src, observeEvery)
	}
}

func (r *Controller) watchSources(ctx context.Context, queue base.Queue[object.Key]) {
	r.lock.Lock()
	r.waves = queue
	r.lock.Unlock()
	metrics.Serve(ctx, r.countHalted, metrics.RotationsHalted)
	r.Progress.FollowSources(ctx, func(c progress.Change) {
		if c.Recounted {
			r.enqueueAll()
		} else if c.Namespace == "" {
			r.enqueueIfUnsettled(c.Source)
		}
	})
	r.State.FollowAll(ctx, func(c state.Change) {
		switch c.Type {
		case state.SourceChanged, state.SourceReread:
			if r.goesInWaves(c.Key) {
				r.enqueue(c.Key)
			}
		case state.DeliveryChanged:
			if src := r.sourceOfDelivery(c.Key); src != nil {
				r.enqueueIfUnsettled(src.Key)
			}
		case state.EverythingChanged, state.WatchHealthChanged:
			r.enqueueAll()
		default:
		}
	})
	if schedule.Await(ctx, r.State.Deliveries.Listed()) {
		r.enqueueAll()
	}
}

func (r *Controller) goesInWaves(key object.Key) (goes bool) {
	r.State.Read(func(w *world.World) { goes = r.State.LockedGates().GoesInWaves(key) })
	r.lock.RLock()
	defer r.lock.RUnlock()
	return goes || r.followed[key] != nil
}

func (r *Controller) sourceOfDelivery(name object.Key) (src *source.Source) {
	r.State.Read(func(w *world.World) {
		if kind, known := w.KindOfDelivery(name.Name); known && name.Namespace == w.Rules.Garden {
			src = w.Sources.OfDelivery(kind, name.Namespace, name.Name)
		}
	})
	return src
}

func (r *Controller) enqueueAll() {
	var all []object.Key
	r.State.Read(func(w *world.World) { all = r.State.LockedGates().SourcesInWaves() })
	for _, src := range all {
		r.enqueue(src)
	}
}

// reconcileWaves takes one source's rotation a step further.
func (r *Controller) reconcileWaves(ctx context.Context, key object.Key) (reconcile.Result, error) {
	// Changes from here on must bring the source round again, so this comes before anything is read.
	f := r.edit(key, func(f *followed) { f.unsettled = true })
	have, src := r.records.of(key), r.sourceOf(key)
	switch {
	case src == nil:
		return reconcile.Result{}, r.collect(ctx, key, have)
	case src.Invalid != "" || !r.State.Deliveries.IsListed():
		return reconcile.Result{}, nil // A typo in an annotation must not end a rotation, or forget what has failed.
	case src.Waves == nil && have.secret == nil:
		r.forget(key)
		return reconcile.Result{}, nil
	}
	r.records.watch()
	if err := r.records.whyUnread(); err != nil {
		r.reportUnstored(src, have, "read", err)
		return reconcile.Result{RequeueAfter: 5 * time.Second}, nil
	}
	next, decided := r.decide(ctx, src, have, f)
	if !decided {
		return reconcile.Result{}, nil // The end of the list brings it round again.
	}
	// A wave is open only once that is stored.
	switch err := r.records.save(ctx, key, have, next.Record); {
	case errors.Is(err, errOutdated), errors.Is(err, errUnmarked):
		r.edit(key, func(f *followed) { f.hadRecord = f.hadRecord || errors.Is(err, errUnmarked) })
		return reconcile.Result{RequeueAfter: observeEvery}, nil
	case err != nil:
		r.reportUnstored(src, have, "written", err)
		return reconcile.Result{}, err
	}
	if !next.Partial {
		r.report(ctx, src, next)
	}
	if next.Again.IsZero() {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{RequeueAfter: max(time.Until(next.Again), time.Millisecond)}, nil
}

// decide is false while workloads are still being listed.
func (r *Controller) decide(ctx context.Context, src *source.Source, have stored, f followed) (next rotation.Outcome, decided bool) {
	delivery := r.deliveryOf(src)
	var record rotation.Record
	if have.record != nil {
		record = *have.record
	} else {
		record = rotation.Recover(src, delivery, have.secret != nil || f.hadRecord, time.Now())
	}
	seen := rotation.Observation{Rules: r.State.Rules(), Source: src, Promoted: delivery.Annotations[v1alpha1.AnnotationPromoted]}
	if src.Matches(seen.Rules, record.Stable) {
		return rotation.Advance(record, seen, time.Now()), true
	}
	users, whole := r.observe(&seen)
	if !whole {
		return next, false
	}
	// Pods are listed and not watched, so what is known of them may be some seconds old. That will not do to open a wave.
	for _, fresh := range []bool{false, true} {
		var again time.Time
		seen.Users, again = f.pods.fill(ctx, users, seen.Soak, fresh)
		next = rotation.Advance(record, seen, time.Now())
		if !again.IsZero() && (next.Again.IsZero() || again.Before(next.Again)) {
			next.Again = again
		}
		if !next.OnEvidence {
			break
		}
	}
	if next.Opened != "" {
		next.Again = time.Now()
	}
	return next, true
}

// observe reads the copies before the workloads, so that the users of a copy that counts as current are seen to need a
// restart. It is false while workloads are being listed, or if the source has changed meanwhile.
func (r *Controller) observe(seen *rotation.Observation) (users []user, whole bool) {
	src, members := seen.Source, r.Members()
	if seen.Soak = source.DefaultSoak; src.Waves != nil && !src.Waves.Manual {
		seen.Soak = src.Waves.Soak
	}
	counts, counted := r.Progress.Counts(src, members)
	r.Progress.EachBehind(src.Key, func(id cluster.ID, namespace string, e tally.Entry) {
		if e.Wanted && e.State != tally.Current {
			seen.Copies = append(seen.Copies, rotation.Copy{Cluster: id, Namespace: namespace, Entry: e})
		}
	})
	users, sight := r.usersOf(src, true)
	seen.Unseen = sight.Lost.Message
	for _, id := range cluster.WithHub(members) {
		r.State.ReadCluster(id, func(w *world.World, cluster *world.Contents) {
			for i, c := range seen.Copies {
				// A hold that has just been lifted may not have been planned for yet.
				if c.Cluster == id && c.State == tally.Held && c.Problem.IsSet() && !audience.TargetOf(w, cluster, c.Namespace).Hold.IsSet() {
					seen.Copies[i].State = tally.Unknown
				}
			}
		})
	}
	r.State.Read(func(w *world.World) {
		v := r.State.LockedHealth().OfSource(src.Kind, src)
		seen.Counts, seen.Paused, seen.Uncounted = counts, w.SourceHold(src).IsSet() || v.Lost.IsSet(), !counted || v.Loading
		seen.Label, seen.LastWave = w.Kinds[src.Kind].Singular()+"/"+src.Name, audience.LastWaveOf(w, src)
		whole = w.Sources.ByKey[src.Key] == src && (!sight.Loading || sight.Lost.IsSet())
	})
	return users, whole
}

func (r *Controller) sourceOf(key object.Key) (src *source.Source) {
	r.State.Read(func(w *world.World) { src = w.Sources.ByKey[key] })
	return src
}

// deliveryOf returns an empty Delivery if the source has none.
func (r *Controller) deliveryOf(src *source.Source) *v1alpha1.Delivery {
	name := cache.Key{Namespace: src.Namespace}
	r.State.Read(func(w *world.World) { name.Name = source.DeliveryName(w.Kinds[src.Kind].GVK.Kind, src.Name) })
	if d, exists := r.State.Deliveries.Get(name); exists {
		return d
	}
	return &v1alpha1.Delivery{}
}

// collect deletes the record of a source that has gone, once no cluster can have a copy of it.
func (r *Controller) collect(ctx context.Context, key object.Key, have stored) error {
	r.edit(key, func(f *followed) { f.report = rotation.Report{} })
	if have.secret == nil {
		r.forget(key)
		return nil
	}
	seen := false
	r.State.Read(func(w *world.World) {
		_, copied := w.Kinds[key.Kind]
		seen = copied && w.Sources.ByKey[key] == nil && r.State.LockedHealth().Of(func(watched health.Watched) bool { return watched.Resource == key.Kind }).Clear()
	})
	if _, unread := r.Progress.Remains(key, r.Members()); !seen || len(unread) > 0 || r.Progress.HasObjects(key) {
		return nil
	}
	err := r.records.save(ctx, key, have, nil)
	if err == nil {
		r.forget(key)
	}
	return err
}

func (r *Controller) edit(src object.Key, change func(*followed)) followed {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.followed[src] == nil {
		r.followed[src] = &followed{pods: podCache{}}
	}
	change(r.followed[src])
	return *r.followed[src]
}

func (r *Controller) forget(src object.Key) {
	r.lock.Lock()
	delete(r.followed, src)
	r.lock.Unlock()
	r.tell(src)
}
