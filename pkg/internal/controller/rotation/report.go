package rotation

import (
	"context"
	"slices"
	"time"
	"unique"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// summary is how one workload stands with one source.
type summary struct {
	source unique.Handle[object.Key]
	state  rotation.State
}

// ReportOn returns the zero Report for a source that does not go in waves. It is false until this version has been looked at.
func (r *Controller) ReportOn(src *source.Source) (rotation.Report, bool) {
	if !r.goesInWaves(src.Key) {
		return rotation.Report{}, true
	}
	r.lock.RLock()
	defer r.lock.RUnlock()
	if f := r.followed[src.Key]; f != nil && f.report.Source == src {
		return f.report, true
	}
	return rotation.Report{}, false
}

// report passes on an outcome that has been stored.
func (r *Controller) report(ctx context.Context, src *source.Source, next rotation.Outcome) {
	if next.Opened != "" {
		logr.FromContextOrDiscard(ctx).Info(next.Opened)
		r.Events.Note(r.State.Reference(src.Key), "WaveOpened", next.Opened)
	}
	if next.Record == nil {
		r.forget(src.Key)
		return
	}
	r.publish(next.Report(src), next.Record.Trial != nil)
}

// reportUnstored is for a record that cannot be read or written. The waves then stay as the last stored one has them.
func (r *Controller) reportUnstored(src *source.Source, have stored, verb string, err error) {
	report := rotation.Report{Source: src, Wave: &v1alpha1.DeliveryWave{Total: int32(src.Waves.Total())}} //nolint:gosec // There are at most 33.
	if have.record != nil {
		report.Record = have.secret.Name
		if t := have.record.Trial; t != nil && src.Matches(r.State.Rules(), t.Content) {
			report.Wave = rotation.Outcome{Record: have.record}.Report(src).Wave
		}
	}
	report.Condition = condition.New(v1alpha1.ReasonHalted, "No further wave opens, because the record of this rotation, the Secret %s/%s, cannot be %s",
		src.Namespace, rotation.RecordName(src.Key), verb).WithRemedy("see to the cause: %s", causeOf(err))
	r.publish(report, true)
}

func (r *Controller) publish(report rotation.Report, unsettled bool) {
	changed := false
	r.edit(report.Source.Key, func(f *followed) {
		changed = !f.report.Equal(report)
		f.report, f.unsettled, f.hadRecord = report, unsettled, f.hadRecord || report.Record != ""
		if !unsettled {
			clear(f.pods)
		}
	})
	if changed {
		r.tell(report.Source.Key)
	}
}

func (r *Controller) countHalted(gauge metrics.Gauge) {
	halted := 0
	r.lock.RLock()
	for _, f := range r.followed {
		if f.report.Reason == v1alpha1.ReasonHalted {
			halted++
		}
	}
	r.lock.RUnlock()
	gauge(metrics.RotationsHalted, float64(halted))
}

// announce tells the listener of what a copy, a hold or a deadline has changed for the workloads of a namespace.
// It also reports the workloads that are not restarted.
func (r *Controller) announce(ctx context.Context, c *clusterWorkloads, namespace string) {
	var now, before []summary
	for _, s := range c.consumers(namespace) {
		for _, used := range s.Copies {
			src := used.Source()
			now = append(now, summary{unique.Make(src), s.Status(src, time.Now()).State})
			if s.Skipped() != "" && used.Copy.Change != world.Created && s.MayBeBehind(used) && c.isNews(s.Key, used.Stamp()) {
				r.warnOfSkipped(ctx, src, s.User(c.ID(), src, time.Now()))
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

// isNews says whether a workload has yet to be reported for a stamp, and notes that it is.
func (c *clusterWorkloads) isNews(key object.Key, stamp world.Stamp) (is bool) {
	c.remember(key, func(m *memory) { is, m.reported = stamp > m.reported, max(m.reported, stamp) })
	return is
}

// tellOfDiffering tells of each summary that the other list does not have in the same place.
func (r *Controller) tellOfDiffering(summaries, others []summary) {
	for i, s := range summaries {
		if i >= len(others) || others[i] != s {
			r.workloadsChanged(s.source.Value())
		}
	}
}

// warnOfSkipped puts the Event on the source, since the workload may be in a member, where we record none.
func (r *Controller) warnOfSkipped(ctx context.Context, src object.Key, user rotation.User) {
	cause := rotation.FirstOf([]v1alpha1.DeliveryTarget{user.Target(user.Why)})
	logr.FromContextOrDiscard(ctx).Info("A workload is not restarted", "source", src.Path(), "cause", cause)
	if about := r.State.Reference(src); about.UID != "" {
		r.Events.Warn(about, condition.New("NotRestarted", "%s", cause))
	}
}

// count exports the gauge of workloads. One that uses several sources counts once, with the state that needs most attention.
func (r *Controller) count(gauge metrics.Gauge) {
	counts, now := map[rotation.State]int{}, time.Now()
	for _, c := range r.allClusters() {
		if !c.visibility().Clear() {
			continue
		}
		for _, namespace := range c.namespaces() {
			for _, s := range c.consumers(namespace) {
				worst := rotation.Reloads
				for _, used := range s.Copies {
					worst = max(worst, s.Status(used.Source(), now).State)
				}
				counts[worst]++
			}
		}
	}
	for state, word := range map[rotation.State]string{
		rotation.RolledOut: "current", rotation.Waiting: "waiting", rotation.Rolling: "rolling", rotation.Failed: "failed", rotation.Skipped: "skipped",
	} {
		gauge(metrics.Workloads, float64(counts[state]), word)
	}
}
