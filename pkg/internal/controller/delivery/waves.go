package delivery

import (
	"context"
	"sync"
	"time"

	"github.com/go-logr/logr"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/progress"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/wave"
)

// rotations has the sources with waves, by the name of their Delivery.
type rotations struct {
	sync.Map
	// abandoned has the status of each rotation whose source was deleted halfway. If the source is made again, the
	// workloads that it broke must not pass for ones that were unhealthy before. wave.User.RestartedForCopy shows
	// that too, and outlasts a failover, but only while the copy keeps the value that broke them.
	abandoned *utilcache.LRUExpireCache
}

const (
	maxAbandoned  = 1000
	keepAbandoned = 24 * time.Hour
)

type rotation struct {
	source object.Key
	*wave.Rotation
	// mayBeRevert says that the revision is new, and has not been compared with the last wave yet.
	mayBeRevert bool
	halted      bool
}

// followRotation adds the waves of a source, and the workloads that they depend on, to what was observed. It opens
// the next wave if that is due.
func (r *Reconciler) followRotation(ctx context.Context, name cache.Key, o *observed, have *v1alpha1.Delivery) {
	// A typo in an annotation must not end a rotation, or correcting it would forget what has failed.
	if o.source != nil && o.source.Invalid != "" {
		o.wave = ptr.Deref(have, v1alpha1.Delivery{}).Status.Wave
		return
	}
	if o.source == nil || o.source.Waves == nil {
		r.forgetRotation(name, o.source == nil)
		return
	}
	now, stored := time.Now(), ptr.Deref(have, v1alpha1.Delivery{})
	current := r.resume(name, o.source, stored.Status, now)
	seen, whole := r.observeWaves(o.source)
	o.countWorkloads(seen.Users, seen.Workloads)
	// While the source is held or cannot be seen, the copies do not show how far it has got.
	if whole && o.counted && !o.hold.IsSet() && o.visibility.Clear() && !o.workloadsLoading {
		if current.mayBeRevert && o.Waiting > 0 && r.isRevert(o.source) {
			current.OpenAll()
			o.verdict.Opened = "All waves have been opened, since the source has the content that the last wave still holds"
		} else {
			label := o.kind.Singular() + "/" + o.key.Name
			o.verdict = current.Advance(seen, stored.Annotations[v1alpha1.AnnotationPromoted], label, now)
		}
		current.mayBeRevert, current.halted = false, o.verdict.Reason == v1alpha1.ReasonHalted
	}
	current.Waiting = int32(o.Waiting) //nolint:gosec // A count of objects in memory.
	o.wave = current.DeepCopy()
	r.rotations.Store(name, current)
	r.State.OpenWaves(o.key, plan.OpenWaves{Revision: o.source.Waves.Revision, Open: int(current.Open)})
	if o.verdict.Opened != "" {
		logr.FromContextOrDiscard(ctx).Info(o.verdict.Opened, "source", o.key.Path())
		r.Events.Note(o.about(), "WaveOpened", o.verdict.Opened)
	}
}

func (o *observed) countWorkloads(users []wave.User, seen plan.Visibility) {
	o.workloads, o.workloadsLost, o.workloadsLoading = wave.Count(users), seen.Lost.IsSet(), seen.Loading && !seen.Lost.IsSet()
}

// fillWorkloads keeps the counts while workloads are being read, so that a restart changes no status. While some
// cannot be seen, it keeps how many were wanted, and those do not count as current.
func (o observed) fillWorkloads(status *v1alpha1.DeliveryStatus) {
	switch before := status.Workloads; {
	case o.workloadsLoading:
	case o.workloadsLost && before != nil:
		status.Workloads = new(ptr.Deref(o.workloads, v1alpha1.DeliveryWorkloads{}))
		status.Workloads.Wanted = max(status.Workloads.Wanted, before.Wanted)
	default:
		status.Workloads = o.workloads
	}
}

func (r *Reconciler) resume(name cache.Key, src *source.Source, stored v1alpha1.DeliveryStatus, now time.Time) rotation {
	found, _ := r.rotations.Load(name)
	last, _ := found.(rotation)
	if before, had := r.rotations.abandoned.Get(name); had {
		r.rotations.abandoned.Remove(name)
		stored = v1alpha1.DeliveryStatus{Wave: before.(*v1alpha1.DeliveryWave)}
	}
	resumed, isNew := wave.Resume(src, last.Rotation, stored, now)
	return rotation{source: src.Key, Rotation: resumed, mayBeRevert: isNew || last.mayBeRevert, halted: last.halted && !isNew}
}

func (r *Reconciler) forgetRotation(name cache.Key, deleted bool) {
	found, had := r.rotations.LoadAndDelete(name)
	if !had {
		return
	}
	last := found.(rotation)
	r.State.OpenWaves(last.source, plan.OpenWaves{})
	if deleted && !last.Finished() {
		r.rotations.abandoned.Add(name, last.DeepCopy(), keepAbandoned)
	}
}

func (r *Reconciler) isRevert(src *source.Source) (is bool) {
	last := plan.LastWave{}
	for _, member := range r.Clusters() {
		r.State.ReadCluster(member, func(w *plan.World, c *plan.Cluster) {
			if is = w.Sources[src.Key] == src; is {
				w.ReadLastWave(c, src, last)
			}
		})
	}
	return is && last.IsRevert()
}

// observeWaves reads the copies before the workloads, so that the users of a copy that counts as current are seen
// to need a restart. whole is false if the source has changed meanwhile.
func (r *Reconciler) observeWaves(src *source.Source) (seen wave.Observation, whole bool) {
	r.Progress.EachBehind(src.Key, func(member, namespace string, e progress.Entry) {
		if e.Wanted && e.State != progress.Current {
			seen.Copies = append(seen.Copies, wave.Copy{Member: member, Namespace: namespace, Entry: e})
		}
	})
	seen.Users, seen.Workloads = r.restarts.Users(src)
	// Each cluster is asked about its own, because a tenant can have its namespace in a member and be in conflict in the hub.
	for _, member := range r.Clusters() {
		r.State.ReadCluster(member, func(w *plan.World, cluster *plan.Cluster) {
			whole = w.Sources[src.Key] == src
			for i, c := range seen.Copies {
				// A hold that has just been lifted may not have been planned for yet.
				if c.Member == member && c.State == progress.Held && c.Problem.IsSet() && !w.Target(cluster, c.Namespace).Hold.IsSet() {
					seen.Copies[i].State = progress.Unknown
				}
			}
			for i, u := range seen.Users {
				if u.Member == member {
					seen.Users[i].Wave = plan.WaveOf(w.Target(cluster, u.Namespace), src)
				}
			}
		})
	}
	return seen, whole
}

func (r *Reconciler) countHalted() (halted int) {
	r.rotations.Range(func(_, found any) bool {
		if found.(rotation).halted {
			halted++
		}
		return true
	})
	return halted
}
