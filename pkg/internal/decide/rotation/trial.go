package rotation

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
)

// These bound a record. A workload beyond them is not excused or not named, which can only keep a wave shut.
const (
	maxFailures  = 50
	maxExcused   = 500
	maxWitnesses = 20
)

// Trial is the way of one content through the waves. It is part of a Record.
type Trial struct {
	Content source.Fingerprint `json:"content"`
	// Order describes the waves that Open counts.
	Order    string    `json:"order"`
	Open     int       `json:"open"`
	OpenedAt time.Time `json:"openedAt,omitzero"`
	// LastWave is the last wave that has had a recipient during the trial.
	LastWave int `json:"lastWave,omitempty"`
	// Replaces says that a copy has waited with other content, so that this is no first delivery even if that copy goes.
	Replaces bool `json:"replaces,omitempty"`
	// Blocked says which evidence is missing for good. Only a promotion ends it.
	Blocked string `json:"blocked,omitempty"`
	// WellSince is when the soak began. It is zero before that.
	WellSince time.Time `json:"wellSince,omitzero"`
	// Witnesses are workloads of the last open wave that have run well since then.
	Witnesses []UserID `json:"witnesses,omitempty"`
	// Populated are the waves in which labelled workloads have been seen. Such a wave needs a witness, even if they have gone.
	Populated []int     `json:"populated,omitempty"`
	Failures  []Failure `json:"failures,omitempty"`
	// Trying are the workloads that have taken the content up, and have yet to run well with it.
	Trying []UserID `json:"trying,omitempty"`
	// HealedAt is when the last failure that has ended was last seen. Exits before it have been dealt with.
	HealedAt time.Time `json:"healedAt,omitzero"`
	// Excused are the workloads that were unwell with the stable content, or whose failure was overridden by a promotion.
	Excused []UserID `json:"excused,omitempty"`
	// Overridden are those of them that a promotion has excused, which counts for this content alone.
	Overridden []UserID `json:"overridden,omitempty"`
}

// Failure is a workload that has failed with the content on trial. It stays when the workload is paused, scaled or deleted.
type Failure struct {
	UserID
	Why        string `json:"why"`
	OtherCause bool   `json:"otherCause,omitempty"`
	// WellSince is since when it has run well again, or zero.
	WellSince time.Time `json:"wellSince,omitzero"`
}

// Copy is a wanted copy that is not current.
type Copy struct {
	Cluster   cluster.ID
	Namespace string
	tally.Entry
}

// Evidence is all that can be seen of a source's waves at one moment.
type Evidence struct {
	Copies []Copy
	// Uncounted says that Copies may lack some, since they are still being compared with this version of the source.
	Uncounted bool
	Users     []User
	// Unseen says why some workloads are missing from Users, if some are.
	Unseen string
	// Soak is how long a wave must have run well.
	Soak time.Duration
}

// Finding is how the open waves stand.
type Finding struct {
	Failed, Awaited, Ignored []v1alpha1.DeliveryTarget
	// Abandoned are the workloads that were paused, scaled down or deleted before they had run well with the content.
	Abandoned []v1alpha1.DeliveryTarget
	// ValueAtFault says that a failure may come from the content.
	ValueAtFault bool
	// NoWitness says that the last open wave has had labelled workloads, and that none of them proves the content.
	NoWitness bool
	// Soaked says that the open waves have been well for the whole soak, so that the next may open.
	Soaked bool
	// Again is when the finding may change although nothing else does.
	Again time.Time
}

// Weigh takes in evidence, and says how the open waves stand. It opens nothing.
func (t *Trial) Weigh(e Evidence, now time.Time) (f Finding) {
	users := slices.DeleteFunc(slices.Clone(e.Users), func(u User) bool { return !u.Affected || (u.Wave > t.Open && !u.HasTrial) })
	t.excuse(users)
	for _, u := range users {
		if u.Wave == t.Open && !t.isNewcomer(u) && !slices.Contains(t.Populated, u.Wave) {
			t.Populated = append(t.Populated, u.Wave)
		}
	}
	users = slices.DeleteFunc(users, func(u User) bool {
		excused := slices.Contains(t.Excused, u.UserID)
		if slices.Contains(t.Overridden, u.UserID) {
			f.Ignored = append(f.Ignored, u.Target("has failed, and was passed over by a promotion"))
		} else if excused {
			f.Ignored = append(f.Ignored, u.Target("was unhealthy before the change"))
		}
		return excused
	})
	troubled := t.followFailures(users, e.Soak, now, &f)
	t.followTries(users, &f)
	f.addCopies(e.Copies, t.Open)
	candidates, late := t.sortUsers(users, now, &f)
	switch {
	case troubled || late || len(f.Abandoned) > 0 || e.Unseen != "" || len(f.Failed) > len(t.Failures):
		t.WellSince, t.Witnesses = time.Time{}, nil
	case len(f.Awaited) > 0, e.Uncounted:
	case t.WellSince.IsZero() || (len(t.Witnesses) == 0 && len(candidates) > 0 && slices.Contains(t.Populated, t.Open)):
		t.WellSince, t.Witnesses = now, candidates[:min(len(candidates), maxWitnesses)]
	}
	f.NoWitness = len(t.Witnesses) == 0 && slices.Contains(t.Populated, t.Open)
	if !t.WellSince.IsZero() {
		end := t.WellSince.Add(e.Soak)
		f.Soaked, f.Again = !now.Before(end) && len(f.Failed)+len(f.Awaited) == 0, soonestAfter(now, f.Again, end)
	}
	return f
}

// excuse notes the workloads that are unwell while they still have the stable content. The record is stored before a
// wave opens, so that is seen before the content on trial can have any part in it. The excuse ends if the workload
// recovers before it has taken that content up.
func (t *Trial) excuse(users []User) {
	for _, u := range users {
		if !u.Unwell && (u.HasStable || u.State == Waiting) && !slices.Contains(t.Overridden, u.UserID) {
			t.Excused = slices.DeleteFunc(t.Excused, func(id UserID) bool { return id == u.UserID })
		}
		unwellWithStable := u.Affected && u.Wave <= t.Open && u.HasStable && u.Unwell && !u.Restarting
		if unwellWithStable && len(t.Excused) < maxExcused && !slices.Contains(t.Excused, u.UserID) && t.failureOf(u.UserID) == nil {
			t.Excused = append(t.Excused, u.UserID)
		}
	}
}

// isNewcomer holds for a workload that was made during the soak. It counts only if it fails.
func (t *Trial) isNewcomer(u User) bool {
	return !t.WellSince.IsZero() && !u.Created.Before(t.WellSince.Truncate(time.Second)) && u.Created.After(t.OpenedAt)
}

func (t *Trial) failureOf(id UserID) *Failure {
	if i := slices.IndexFunc(t.Failures, func(f Failure) bool { return f.UserID == id }); i >= 0 {
		return &t.Failures[i]
	}
	return nil
}

// followFailures adds the new failures, and ends those whose workload has since run well for a whole soak. It says
// whether any is left whose workload does not run well.
func (t *Trial) followFailures(users []User, soak time.Duration, now time.Time, f *Finding) (troubled bool) {
	well := sets.Set[UserID]{}
	for _, u := range users {
		known := t.failureOf(u.UserID)
		if known == nil {
			status, givenUp := u.failure(t.HealedAt, t.WellSince), u.givenUpAt(t.OpenedAt)
			if status.State != Failed && !givenUp.IsZero() && !now.Before(givenUp) {
				status = Status{State: Failed, Why: "has had too few available pods for its deadline"}
			}
			t.addFailure(u.UserID, status)
			f.Again = soonestAfter(now, f.Again, givenUp)
		} else if since := cmp.Or(known.WellSince, now); u.runsWell() && u.failure(since, since).State != Failed {
			well.Insert(u.UserID)
		}
	}
	var left []Failure
	for _, failure := range t.Failures {
		if failure.WellSince = cmp.Or(failure.WellSince, now); !well.Has(failure.UserID) {
			failure.WellSince, troubled = time.Time{}, true
		} else if end := failure.WellSince.Add(soak); now.Before(end) {
			f.Again = soonestAfter(now, f.Again, end)
		} else {
			t.HealedAt = later(t.HealedAt, failure.WellSince)
			continue
		}
		left, f.ValueAtFault = append(left, failure), f.ValueAtFault || !failure.OtherCause
		f.Failed = append(f.Failed, failure.Target(failure.Why))
	}
	t.Failures = left
	return troubled
}

// followTries keeps track of the rollouts with the content on trial. One that hangs has not failed before its deadline,
// and taking it out of sight before then must not let the workloads beside it speak for the wave.
func (t *Trial) followTries(users []User, f *Finding) {
	byID := map[UserID]User{}
	for _, u := range users {
		byID[u.UserID] = u
		trying := u.HasTrial && u.Wave == t.Open && t.WellSince.IsZero() && !u.Created.After(t.OpenedAt) && (u.State == Rolling || (u.State == Reloads && u.Unwell))
		if trying && len(t.Trying) < maxExcused && !slices.Contains(t.Trying, u.UserID) {
			t.Trying = append(t.Trying, u.UserID)
		}
	}
	t.Trying = slices.DeleteFunc(t.Trying, func(id UserID) bool {
		u, seen := byID[id]
		settled := u.runsWell() || (u.HasTrial && u.State == RolledOut && !u.Unwell) || t.failureOf(id) != nil || slices.Contains(t.Excused, id)
		if !settled && (!seen || !u.HasTrial || u.State == Skipped) {
			f.Abandoned = append(f.Abandoned, id.Target("was stopped before it had run well with it"))
		}
		return settled
	})
}

func (t *Trial) addFailure(id UserID, status Status) {
	switch {
	case status.State != Failed:
	case len(t.Failures) < maxFailures:
		t.Failures = append(t.Failures, Failure{UserID: id, Why: status.Why, OtherCause: status.OtherCause})
	default:
		t.Blocked = fmt.Sprintf("more than %d workloads have failed", maxFailures)
	}
}

// sortUsers returns the workloads that could be witnesses, and says whether one has yet to take the content up. It
// strikes off the witnesses that no longer run.
func (t *Trial) sortUsers(users []User, now time.Time, f *Finding) (candidates []UserID, late bool) {
	running := sets.Set[UserID]{}
	// Previews may keep arriving, so a wave that has a witness does not wait for a workload that is younger than itself.
	hasWitness := slices.ContainsFunc(users, func(u User) bool { return u.runsWell() && u.Wave == t.Open })
	for _, u := range users {
		switch why := u.awaited(); {
		case u.Wave > t.Open:
		case u.runsWell() && u.Wave == t.Open:
			candidates = append(candidates, u.UserID)
			running.Insert(u.UserID)
		case u.runsWell(), t.isNewcomer(u), hasWitness && u.Created.After(t.OpenedAt):
		case why != "":
			running.Insert(u.UserID)
			f.Awaited, f.Again = append(f.Awaited, u.Target(why)), soonestAfter(now, f.Again, u.Pods.ReloadsAt)
			late = late || u.State == Waiting || !u.Pods.ReloadsAt.IsZero()
		default:
			f.Ignored = append(f.Ignored, u.Target(u.whyNoWitness()))
		}
	}
	t.Witnesses = slices.DeleteFunc(t.Witnesses, func(id UserID) bool { return !running.Has(id) })
	return candidates, late
}

func (f *Finding) addCopies(copies []Copy, open int) {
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
			f.Failed, f.ValueAtFault = append(f.Failed, target), f.ValueAtFault || c.Problem.Reason == v1alpha1.ReasonCopyFailed
		default:
			target.Reason, target.Message = "", "the copy is still to be written"
			f.Awaited = append(f.Awaited, target)
		}
	}
}

// OpenUpTo opens more waves, and starts their evidence afresh.
func (t *Trial) OpenUpTo(wave int, users []User, now time.Time) {
	t.Open, t.OpenedAt, t.WellSince, t.Witnesses = wave, now, time.Time{}, nil
	t.excuse(users)
	if slices.ContainsFunc(users, func(u User) bool { return u.Affected && u.Wave == wave }) && !slices.Contains(t.Populated, wave) {
		t.Populated = append(t.Populated, wave)
	}
}

// Few returns the first targets in a fixed order, so that a status which shows them is not rewritten.
func Few(targets []v1alpha1.DeliveryTarget) []v1alpha1.DeliveryTarget {
	slices.SortFunc(targets, func(a, b v1alpha1.DeliveryTarget) int {
		return cmp.Or(cmp.Compare(a.Member, b.Member), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Message, b.Message))
	})
	return slices.Clone(targets[:min(len(targets), 5)])
}

// FirstOf words the first of some targets, and how many more there are.
func FirstOf(targets []v1alpha1.DeliveryTarget) string {
	return tally.FirstOf(Few(targets), len(targets))
}
