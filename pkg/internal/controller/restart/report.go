package restart

import (
	"context"
	"slices"
	"time"
	"unique"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/wave"
)

// summary is how one workload stands with one source.
type summary struct {
	source unique.Handle[object.Key]
	state  wave.State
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

// announce tells the listener of what a copy, a hold or a deadline has changed for the workloads of a namespace.
// It also reports the workloads that are not restarted.
func (r *Reconciler) announce(ctx context.Context, c *cluster, namespace string) {
	var now, before []summary
	for _, s := range c.standings(namespace) {
		for _, used := range s.copies {
			src := used.source()
			state, _ := s.state(src, time.Now())
			now = append(now, summary{unique.Make(src), state})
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
	r.tellOfDiffering(now, before)
	r.tellOfDiffering(before, now)
}

// tellOfDiffering tells of each summary that the other list does not have in the same place.
func (r *Reconciler) tellOfDiffering(summaries, others []summary) {
	for i, s := range summaries {
		if i >= len(others) || others[i] != s {
			r.tell(s.source.Value())
		}
	}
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
					state, _ := s.state(used.source(), now)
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
