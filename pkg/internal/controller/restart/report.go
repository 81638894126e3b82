package restart

import (
	"context"
	"slices"
	"time"
	"unique"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/wave"
)

// summary is how one workload stands with one source, as far as a Delivery or a wave depends on it.
type summary struct {
	source unique.Handle[object.Key]
	state  wave.State
	well   bool
	// A Delivery reads the workloads by itself, so it may have seen a state that came and went while the
	// namespace waited for a worker. These two never return to an earlier value, and so show that.
	changedAt plan.Stamp
	turns     uint32
}

// OnChange sets who is told of each source whose workloads stand differently than before. A nil Reconciler tells nobody.
func (r *Reconciler) OnChange(listener func(object.Key)) {
	if r != nil {
		r.lock.Lock()
		defer r.lock.Unlock()
		r.listener = listener
	}
}

func (r *Reconciler) tell(src object.Key) {
	r.lock.RLock()
	listener := r.listener
	r.lock.RUnlock()
	listener(src)
}

// announce tells the listener of what has changed in a namespace, and reports the workloads that are not restarted.
func (r *Reconciler) announce(ctx context.Context, c *cluster, namespace string) {
	var now, before []summary
	for _, s := range c.standings(namespace) {
		for _, used := range s.copies {
			src := used.Source(used.name.Kind)
			state, _ := s.state(src, time.Now())
			now = append(now, summary{unique.Make(src), state, s.UnwellSince.IsZero(), used.ChangedAt, s.turns})
			if s.Skipped() != "" && used.Change != plan.Created && s.changedSince(used) && used.ChangedAt > s.reported {
				c.remember(s.Key, func(m *memory) { m.reported = max(m.reported, used.ChangedAt) })
				r.warnOfSkipped(ctx, src, s.user(c.Member(), src, time.Now()))
			}
		}
	}
	c.guard.Write(func() {
		if before = c.announced[namespace]; len(now) > 0 {
			c.announced[namespace] = slices.Clip(now)
		} else {
			delete(c.announced, namespace)
		}
	})
	for src := range differing(now, before).Union(differing(before, now)) {
		r.tell(src)
	}
}

// differing returns the sources of the summaries that the other list does not have in the same place.
func differing(summaries, others []summary) sets.Set[object.Key] {
	sources := sets.Set[object.Key]{}
	for i, s := range summaries {
		if i >= len(others) || others[i] != s {
			sources.Insert(s.source.Value())
		}
	}
	return sources
}

// warnOfSkipped puts the Event on the source, since the workload may be in a member, where we record none.
func (r *Reconciler) warnOfSkipped(ctx context.Context, src object.Key, user wave.User) {
	logr.FromContextOrDiscard(ctx).Info("A workload is not restarted", "source", src.Path(), "cause", user.String())
	if about := r.State.Reference(src); about.UID != "" {
		r.Events.Warn(about, condition.New("NotRestarted", "%s", user))
	}
}

// count exports the gauge of workloads. One that uses several sources counts once, with the state that needs most attention.
func (r *Reconciler) count(gauge metrics.Gauge) {
	counts, now := map[wave.State]int{}, time.Now()
	for _, c := range r.allClusters() {
		if !c.visibility().Clear() {
			continue
		}
		for _, namespace := range c.namespaces() {
			for _, s := range c.standings(namespace) {
				worst := wave.Reloads
				for _, used := range s.copies {
					state, _ := s.state(used.Source(used.name.Kind), now)
					worst = max(worst, state)
				}
				counts[worst]++
			}
		}
	}
	for state, word := range map[wave.State]string{
		wave.Current: "current", wave.Waiting: "waiting", wave.Rolling: "rolling", wave.Failed: "failed", wave.Skipped: "skipped",
	} {
		gauge(metrics.Workloads, float64(counts[state]), word)
	}
}
