package rotation

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
)

// OutdatedCopy is a copy that should exist, and does not have the source's present content.
type OutdatedCopy struct {
	Cluster   cluster.ID
	Namespace string
	tally.Entry
}

// Evidence is all that can be seen of a source's waves at one moment.
type Evidence struct {
	Copies []OutdatedCopy
	// Uncounted says that Copies may lack some, since they are still being compared with this version of the source.
	Uncounted bool
	Workloads []WorkloadEvidence
	// WhyIncomplete says why some workloads could not be read, if some could not.
	WhyIncomplete string
	// Soak is how long a wave must have run well.
	Soak time.Duration
}

// Assessment is what the evidence says about the open waves.
type Assessment struct {
	// Failed halts the rotation, Awaited makes it wait, and Ignored is only reported.
	Failed, Awaited, Ignored []v1alpha1.DeliveryTarget
	// Abandoned are the workloads that were paused, scaled down or deleted before they had run well with the content.
	Abandoned []v1alpha1.DeliveryTarget
	// ValueAtFault says that a failure may come from the content.
	ValueAtFault bool
	// Unproved says that the last open wave has had labelled workloads, and that none of them proves the content.
	Unproved bool
	// Soaked says that the open waves have been well for the whole soak, so that the next may open.
	Soaked bool
	// RecheckAt is when to look again, even if nothing else changes.
	RecheckAt time.Time
}

// Assess updates the trial from the evidence, and returns what that says about the open waves. It opens none.
func (t *Trial) Assess(e Evidence, now time.Time) (f Assessment) {
	workloads := slices.DeleteFunc(slices.Clone(e.Workloads), func(u WorkloadEvidence) bool {
		notReached := u.Wave > t.Open && !u.HasTrial
		return !u.Affected || notReached
	})
	t.excuse(workloads)
	for _, u := range workloads {
		if u.Wave == t.Open && !t.isNewcomer(u) && !slices.Contains(t.WavesWithWorkloads, u.Wave) {
			t.WavesWithWorkloads = append(t.WavesWithWorkloads, u.Wave)
		}
	}
	workloads = slices.DeleteFunc(workloads, func(u WorkloadEvidence) bool {
		excused := slices.Contains(t.Excused, u.WorkloadID)
		if slices.Contains(t.Overridden, u.WorkloadID) {
			f.Ignored = append(f.Ignored, u.Target("has failed, and was passed over by a promotion"))
		} else if excused {
			f.Ignored = append(f.Ignored, u.Target("was unhealthy before the change"))
		}
		return excused
	})
	stillFailing := t.followFailures(workloads, e.Soak, now, &f)
	t.followRollouts(workloads, &f)
	f.addCopies(e.Copies, t.Open)
	candidates, late := t.classifyWorkloads(workloads, now, &f)
	copyFailed := len(f.Failed) > len(t.Failures)
	lacksEvidence := late || len(f.Abandoned) > 0 || e.WhyIncomplete != ""
	// A soak that has no workload to prove the content begins again once there is one.
	firstProof := len(t.ProvedBy) == 0 && len(candidates) > 0 && slices.Contains(t.WavesWithWorkloads, t.Open)
	switch {
	case stillFailing || copyFailed || lacksEvidence:
		t.resetSoak()
	case len(f.Awaited) > 0, e.Uncounted:
		// The soak does not begin now, but one that has begun goes on.
	case t.WellSince.IsZero() || firstProof:
		t.WellSince = now
		t.ProvedBy = candidates[:min(len(candidates), maxProvedBy)]
	}
	f.Unproved = len(t.ProvedBy) == 0 && slices.Contains(t.WavesWithWorkloads, t.Open)
	if !t.WellSince.IsZero() {
		end := t.WellSince.Add(e.Soak)
		f.Soaked = !now.Before(end) && len(f.Failed)+len(f.Awaited) == 0
		f.RecheckAt = soonestAfter(now, f.RecheckAt, end)
	}
	return f
}

// followFailures adds the new failures, and drops those whose workload has since run well for a whole soak. It says
// whether any failed workload is still not running well.
func (t *Trial) followFailures(workloads []WorkloadEvidence, soak time.Duration, now time.Time, f *Assessment) (stillFailing bool) {
	well := sets.Set[WorkloadID]{}
	for _, u := range workloads {
		status, givenUp := u.failure(t.HealedAt, t.WellSince), u.givenUpAt(t.OpenedAt)
		if status.State != Failed && !givenUp.IsZero() && !now.Before(givenUp) {
			status = WorkloadStatus{State: Failed, Why: "has had too few available pods for its deadline"}
		}
		f.RecheckAt = soonestAfter(now, f.RecheckAt, givenUp)
		known := t.failureOf(u.WorkloadID)
		if known == nil {
			t.addFailure(u.WorkloadID, status)
			continue
		}
		known.revise(u, status)
		if since := cmp.Or(known.WellSince, now); u.runsWell() && u.failure(since, since).State != Failed {
			well.Insert(u.WorkloadID)
		}
	}
	var left []Failure
	for _, failure := range t.Failures {
		failure.WellSince = cmp.Or(failure.WellSince, now)
		if !well.Has(failure.WorkloadID) {
			failure.WellSince = time.Time{}
			stillFailing = true
		} else if end := failure.WellSince.Add(soak); now.Before(end) {
			f.RecheckAt = soonestAfter(now, f.RecheckAt, end)
		} else {
			t.HealedAt = later(t.HealedAt, failure.WellSince)
			continue
		}
		left = append(left, failure)
		f.ValueAtFault = f.ValueAtFault || !failure.OtherCause
		f.Failed = append(f.Failed, failure.Target(failure.Why))
	}
	t.Failures = left
	return stillFailing
}

// followRollouts keeps track of the workloads that are taking up the content on trial. A rollout that hangs has not
// failed until its deadline. If it is paused or deleted before then, it is reported as abandoned, so that the healthy
// workloads beside it cannot open the next wave by themselves.
func (t *Trial) followRollouts(workloads []WorkloadEvidence, f *Assessment) {
	byID := map[WorkloadID]WorkloadEvidence{}
	for _, u := range workloads {
		byID[u.WorkloadID] = u
		wasThereAtOpening := u.Wave == t.Open && !u.Created.After(t.OpenedAt)
		takingItUp := u.HasTrial && (u.State == Rolling || (u.State == Reloads && u.Unhealthy))
		trying := wasThereAtOpening && takingItUp && t.WellSince.IsZero()
		if trying && len(t.Trying) < maxExcused && !slices.Contains(t.Trying, u.WorkloadID) {
			t.Trying = append(t.Trying, u.WorkloadID)
		}
	}
	t.Trying = slices.DeleteFunc(t.Trying, func(id WorkloadID) bool {
		u, seen := byID[id]
		succeeded := u.runsWell() || (u.HasTrial && u.State == RolledOut && !u.Unhealthy)
		settled := succeeded || t.failureOf(id) != nil || slices.Contains(t.Excused, id)
		stopped := !seen || !u.HasTrial || u.State == Skipped
		if stopped && !settled {
			f.Abandoned = append(f.Abandoned, id.Target("was stopped before it had run well with it"))
		}
		return settled
	})
}

// classifyWorkloads adds workloads to f.Awaited and f.Ignored, and returns those that could prove the content. late
// says that some workload has yet to take the content up. It also stops counting on the workloads that have proved the
// content, if they no longer run.
func (t *Trial) classifyWorkloads(workloads []WorkloadEvidence, now time.Time, f *Assessment) (candidates []WorkloadID, late bool) {
	running := sets.Set[WorkloadID]{}
	// New previews may keep arriving. So once a workload runs well, the wave does not wait for those that were created
	// after it opened.
	proved := slices.ContainsFunc(workloads, func(u WorkloadEvidence) bool { return u.runsWell() && u.Wave == t.Open })
	for _, u := range workloads {
		switch why := u.awaited(); {
		case u.Wave > t.Open:
		case u.runsWell() && u.Wave == t.Open:
			candidates = append(candidates, u.WorkloadID)
			running.Insert(u.WorkloadID)
		case u.runsWell(), t.isNewcomer(u), proved && u.Created.After(t.OpenedAt):
		case why != "":
			running.Insert(u.WorkloadID)
			f.Awaited = append(f.Awaited, u.Target(why))
			f.RecheckAt = soonestAfter(now, f.RecheckAt, u.Pods.ReloadsAt)
			late = late || u.State == Waiting || !u.Pods.ReloadsAt.IsZero()
		default:
			f.Ignored = append(f.Ignored, u.Target(u.whyNoProof()))
		}
	}
	t.ProvedBy = slices.DeleteFunc(t.ProvedBy, func(id WorkloadID) bool { return !running.Has(id) })
	return candidates, late
}

func (f *Assessment) addCopies(copies []OutdatedCopy, open int) {
	for _, c := range copies {
		target := v1alpha1.DeliveryTarget{Member: c.Cluster.MemberName(), Namespace: c.Namespace, Reason: c.Problem.Reason, Message: c.Problem.Message}
		switch {
		case int(c.Wave) > open:
		// An object that is in a copy's way has been there before, and says nothing of the new value.
		case c.State == tally.Held, c.State == tally.Conflicted:
			target.Message = cmp.Or(target.Message, "the copy is held")
			f.Ignored = append(f.Ignored, target)
		case c.State == tally.Failed:
			// The server may refuse the content itself, but not if the member cannot be reached.
			f.Failed = append(f.Failed, target)
			f.ValueAtFault = f.ValueAtFault || c.Problem.Reason == v1alpha1.ReasonCopyFailed
		default:
			target.Reason, target.Message = "", "the copy is still to be written"
			f.Awaited = append(f.Awaited, target)
		}
	}
}
