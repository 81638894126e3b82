package restart

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	pollEvery = 100 * time.Millisecond
	// lookEvery is the time between two checks that list pods, which is costly.
	lookEvery = 2 * time.Second
)

// restartAll restarts the work, and goes on with the later waves as they open. It tells show how far it has got.
func (r *restarter) restartAll(ctx context.Context, work worklist, show func(done, total int, words string)) (err error) {
	if kube.IsDryRun(ctx) {
		return dryRun(ctx, slices.Concat(work.now, work.later))
	}
	lagging := ""
	for done := 0; err == nil; {
		total := done + len(work.now) + len(work.later)
		err = r.roll(ctx, work, r.Wait || len(work.later) > 0, func(finished int, words string) {
			lagging = words
			show(done+finished, total, words)
		})
		if err != nil || len(work.later) == 0 {
			break
		}
		if work.delivery.IsSet() && work.delivery.Reason != v1alpha1.ReasonInProgress && len(work.now) == 0 {
			return fmt.Errorf("%s cannot get the new value yet: %s", console.Count(len(work.later), "workload"), work.delivery.Message)
		}
		done += len(work.now)
		lagging = cmp.Or(work.delivery.Message, "The controller has not reported on the source's latest version")
		show(done, total, lagging)
		if schedule.Sleep(ctx, lookEvery) {
			work, err = r.findWork(ctx)
		} else {
			err = ctx.Err()
		}
	}
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("timed out, and the command can be run again: %s", lagging)
	}
	return cmp.Or(ctx.Err(), err)
}

func dryRun(ctx context.Context, targets []*target) error {
	for _, t := range targets {
		if t.stamp != 0 && t.begun() {
			continue
		}
		if _, err := kube.Restart(ctx, t.api, t.Key, t.UID, t.Version, cmp.Or(t.stamp, world.StampOf(time.Now())).String()); err != nil && !apierrors.IsConflict(err) {
			return fmt.Errorf("%s: %w", t, err)
		}
	}
	return nil
}

// roll restarts the work wave by wave. The controller's own rules say when a wave has failed, and when the next may
// start. With toTheEnd it also waits for the last rollouts.
func (r *restarter) roll(ctx context.Context, work worklist, toTheEnd bool, show func(finished int, words string)) error {
	if len(work.now) == 0 {
		return nil
	}
	targets, last := slices.Concat(work.done, work.now), work.now[len(work.now)-1].wave
	trial := newTrial(targets)
	for {
		if err := r.refresh(ctx, targets); err != nil {
			return err
		}
		now := time.Now()
		found := trial.Assess(evidence(targets, work.soak, now), now)
		if len(found.Failed) > 0 {
			return failure(found)
		}
		for _, t := range startable(r.Hub.Rules, targets, trial.Open, now) {
			if err := r.start(ctx, t); err != nil {
				return fmt.Errorf("restarting %s: %w", t, err)
			}
		}
		awaited := slices.DeleteFunc(slices.Clone(work.now), func(t *target) bool { return t.finished(now) || (t.begun() && !toTheEnd) })
		openWaveHasMoreToStart := slices.ContainsFunc(awaited, func(t *target) bool { return !t.begun() && t.wave <= trial.Open })
		nextWaveWaits := trial.Open < last && !openWaveHasMoreToStart
		switch {
		case len(awaited) == 0:
			return nil
		case nextWaveWaits && trial.MayContinueOnRequest(found):
			trial.OpenUpTo(trial.Open+1, nil, now)
			continue
		case nextWaveWaits && len(found.Awaited) == 0:
			show(len(work.now)-len(awaited), fmt.Sprintf("Wave %d soaks until %s", trial.Open, found.RecheckAt.Local().Format(time.TimeOnly)))
		case len(found.Awaited) > 0 && awaited[0].wave > trial.Open:
			show(len(work.now)-len(awaited), fmt.Sprintf("Wave %d. %s", trial.Open, rotation.DescribeFirst(found.Awaited)))
		default:
			show(len(work.now)-len(awaited), lagging(r.Hub.Rules, awaited))
		}
		if !schedule.Sleep(ctx, pollEvery) {
			return ctx.Err()
		}
	}
}

// startable returns the targets in open waves that are due, and for which there is room.
func startable(rules *settings.Rules, targets []*target, open int, now time.Time) (chosen []*target) {
	rolling := index.Sets[cluster.ID, string]{}
	for _, t := range targets {
		if t.begun() && t.HasSlot(now) {
			rolling.Insert(t.cluster, t.Namespace)
		}
	}
	for _, t := range targets {
		due := !t.begun() && t.Unrestartable == "" && t.wave <= open && !now.Before(t.DueAt(rules, t.stamp))
		if due && rotation.HasFreeSlot(rules, rolling[t.cluster], t.Namespace) {
			rolling.Insert(t.cluster, t.Namespace)
			chosen = append(chosen, t)
		}
	}
	return chosen
}

func (r *restarter) start(ctx context.Context, t *target) error {
	stored, err := kube.Restart(ctx, t.api, t.Key, t.UID, t.Version, t.stamp.String())
	if err == nil {
		r.Restarted++
		t.patched = true
		t.update(stored)
	} else if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return t.reread(ctx)
	}
	return err
}

// refresh reads the workloads that have been restarted. A workload that waits is read again only if its patch meets a conflict.
func (r *restarter) refresh(ctx context.Context, targets []*target) error {
	for _, t := range targets {
		// Once a rollout has finished, only the exit of a container can still matter, so it is read less often.
		if !t.begun() || (t.RolledOut && time.Since(t.podsAt) < lookEvery) {
			continue
		}
		err := t.reread(ctx)
		if err == nil && (t.RolledOut || time.Since(t.podsAt) >= lookEvery) {
			err = t.readPods(ctx, r.Hub.Rules.Margin())
		}
		if err != nil {
			return fmt.Errorf("following %s: %w", t, err)
		}
	}
	return nil
}

func (t *target) reread(ctx context.Context) error {
	obj, err := t.api.Get(ctx, t.Namespace, t.Name)
	if apierrors.IsNotFound(err) {
		t.Unrestartable = "it is gone"
		return nil
	} else if err == nil {
		t.update(obj)
	}
	return err
}

func (t *target) update(obj kinds.Object) {
	next := rotation.ReadWorkload(obj, time.Now())
	next.Remember(t.Workload, time.Now())
	// The selector cannot change, and a Rollout may have it from its workloadRef.
	next.Selector = t.Selector
	t.Workload, t.patched = next, t.patched && next.RestartedFor >= t.stamp
}

// lagging names what is being waited for. The targets are sorted by wave.
func lagging(rules *settings.Rules, targets []*target) string {
	var rolling []string
	for _, t := range targets {
		if t.begun() {
			rolling = append(rolling, t.String())
		}
	}
	first := targets[0]
	words := "Rolling: " + text.JoinFew(rolling, ", ")
	if len(rolling) == 0 {
		words = fmt.Sprintf("%s is due at %s", first, first.DueAt(rules, first.stamp).Local().Format(time.TimeOnly))
	}
	if first.wave > 0 {
		return fmt.Sprintf("Wave %d. %s", first.wave, words)
	}
	return words
}
