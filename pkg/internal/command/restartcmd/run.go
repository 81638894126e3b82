package restartcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/settings"
	"github.com/allotment-dev/allotment/pkg/internal/text"
	"github.com/allotment-dev/allotment/pkg/internal/wake"
	"github.com/allotment-dev/allotment/pkg/internal/workload"
)

const (
	pollEvery = 100 * time.Millisecond
	// lookEvery spaces the looks for a wave that has opened, each of which lists all pods.
	lookEvery = 2 * time.Second
)

// Run restarts the work, and goes on with the later waves as they open. It tells show how far it has got.
func (j *Job) Run(ctx context.Context, work Work, show func(done, total int, words string)) (err error) {
	if kube.IsDryRun(ctx) {
		return rehearse(ctx, slices.Concat(work.now, work.later))
	}
	lagging := ""
	for done := 0; err == nil; {
		total := done + len(work.now) + len(work.later)
		err = j.roll(ctx, work.now, j.Wait || len(work.later) > 0, func(finished int, words string) {
			lagging = words
			show(done+finished, total, words)
		})
		if err != nil || len(work.later) == 0 {
			break
		}
		if work.delivery.IsSet() && work.delivery.Reason != v1alpha1.ReasonInProgress && len(work.now) == 0 {
			return fmt.Errorf("%s cannot get the new value yet: %s", console.Count(len(work.later), "workload"), work.delivery.Message)
		}
		done, lagging = done+len(work.now), cmp.Or(work.delivery.Message, "The controller has not reported on the source's latest version")
		show(done, total, lagging)
		if wake.After(ctx, lookEvery) {
			work, err = j.Look(ctx)
		} else {
			err = ctx.Err()
		}
	}
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("timed out, and the command can be run again: %s", lagging)
	}
	return cmp.Or(ctx.Err(), err)
}

func rehearse(ctx context.Context, targets []*target) error {
	for _, t := range targets {
		if t.stamp != 0 && t.begun() {
			continue
		}
		if _, err := workload.Restart(ctx, t.api, t.Workload, cmp.Or(t.stamp, plan.StampOf(time.Now()))); err != nil && !apierrors.IsConflict(err) {
			return fmt.Errorf("%s: %w", t, err)
		}
	}
	return nil
}

// roll restarts the targets wave by wave. With toTheEnd it also waits for the last rollouts.
func (j *Job) roll(ctx context.Context, targets []*target, toTheEnd bool, show func(finished int, words string)) error {
	for all := len(targets); ; {
		if err := refresh(ctx, targets); err != nil {
			return err
		}
		now := time.Now()
		if i := slices.IndexFunc(targets, func(t *target) bool { return t.begun() && t.Failed(now) && !t.excused }); i >= 0 {
			return fmt.Errorf("%s has not finished its rollout by its progress deadline, so no more were restarted; see to it, or revert the source", targets[i])
		}
		targets = slices.DeleteFunc(targets, func(t *target) bool { return t.Unrestartable != "" || (t.begun() && !t.Rolling(now)) })
		for _, t := range startable(j.Hub.Rules, targets, now) {
			if err := j.start(ctx, t); err != nil {
				return fmt.Errorf("restarting %s: %w", t, err)
			}
		}
		awaited := slices.DeleteFunc(slices.Clone(targets), func(t *target) bool { return t.begun() && (t.excused || !toTheEnd) })
		if len(awaited) == 0 {
			return nil
		}
		show(all-len(awaited), lagging(j.Hub.Rules, awaited))
		if !wake.After(ctx, pollEvery) {
			return ctx.Err()
		}
	}
}

// startable returns the targets of the earliest unfinished wave that are due, and for which there is room.
func startable(rules *settings.Rules, targets []*target, now time.Time) (chosen []*target) {
	rolling, wave := map[string]sets.Set[string]{}, math.MaxInt
	for _, t := range targets {
		if rolling[t.member] == nil {
			rolling[t.member] = sets.Set[string]{}
		}
		if t.begun() {
			rolling[t.member].Insert(t.Namespace)
		}
		if !t.begun() || !t.excused {
			wave = min(wave, t.wave)
		}
	}
	for _, t := range targets {
		if !t.begun() && t.wave == wave && !now.Before(t.DueAt(rules, t.stamp)) && workload.HasRoom(rules, rolling[t.member], t.Namespace) {
			rolling[t.member].Insert(t.Namespace)
			chosen = append(chosen, t)
		}
	}
	return chosen
}

func (j *Job) start(ctx context.Context, t *target) error {
	stored, err := workload.Restart(ctx, t.api, t.Workload, t.stamp)
	if err == nil {
		j.Restarted++
		t.update(stored)
	} else if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return t.reread(ctx)
	}
	return err
}

// refresh reads the workloads that are rolling. One that waits is read again only if its patch meets a conflict.
func refresh(ctx context.Context, targets []*target) error {
	for _, t := range targets {
		if !t.begun() {
			continue
		}
		if err := t.reread(ctx); err != nil {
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
	next := workload.Read(obj, time.Now())
	next.Remember(t.Workload)
	t.Workload = next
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
	words := "Rolling: " + text.Few(rolling, ", ")
	if len(rolling) == 0 {
		words = fmt.Sprintf("%s is due at %s", first, first.DueAt(rules, first.stamp).Local().Format(time.TimeOnly))
	}
	if first.wave > 0 {
		return fmt.Sprintf("Wave %d. %s", first.wave, words)
	}
	return words
}
