package rotation

import (
	"fmt"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// These limits keep a record small. A workload beyond them is not excused, or is not listed by name. That can keep a
// wave shut, but never opens one.
const (
	maxFailures = 50
	maxExcused  = 500
	maxProvedBy = 20
)

// Trial is the progress of one new content through the waves. It is stored as part of a Record.
type Trial struct {
	Content source.Fingerprint `json:"content"`
	// Order describes the wave selectors. Open is how many of those waves are open, and OpenedAt when the last one
	// opened.
	Order    string    `json:"order"`
	Open     int       `json:"open"`
	OpenedAt time.Time `json:"openedAt,omitzero"`
	// LastWave is the last wave that has had a recipient during the trial.
	LastWave int `json:"lastWave,omitempty"`
	// Replaces says that the content replaces an earlier one, so that this is not a first delivery. It stays set even if
	// all copies with the earlier content are removed.
	Replaces bool `json:"replaces,omitempty"`
	// Blocked says which evidence is missing for good, such as a lost record. No wave opens then, except by a promotion.
	Blocked string `json:"blocked,omitempty"`
	// WellSince is when the soak began. It is zero before that.
	WellSince time.Time `json:"wellSince,omitzero"`
	// ProvedBy are the workloads in the last open wave that prove the content, by having run well since the soak began.
	ProvedBy []WorkloadID `json:"witnesses,omitempty"`
	// WavesWithWorkloads are the waves in which labelled workloads have been seen. Some workload must prove the content in such a
	// wave, so deleting them all does not open the next.
	WavesWithWorkloads []int     `json:"populated,omitempty"`
	Failures           []Failure `json:"failures,omitempty"`
	// Trying are the workloads that have taken the content up, and have yet to run well with it.
	Trying []WorkloadID `json:"trying,omitempty"`
	// HealedAt is when a failed workload last recovered for good. A container's exit before then is not counted again.
	HealedAt time.Time `json:"healedAt,omitzero"`
	// Excused are the workloads that the waves ignore. They were unhealthy with the stable content already, or a
	// promotion has overridden their failure.
	Excused []WorkloadID `json:"excused,omitempty"`
	// Overridden are the workloads in Excused that a promotion has put there. That excuse holds only for this content.
	Overridden []WorkloadID `json:"overridden,omitempty"`
}

// Failure is a workload that has failed with the content on trial. It stays when the workload is paused, scaled or deleted.
type Failure struct {
	WorkloadID
	Why        string `json:"why"`
	OtherCause bool   `json:"otherCause,omitempty"`
	// CauseLifted says that the other cause has been seen to be gone.
	CauseLifted bool `json:"causeLifted,omitempty"`
	// WellSince is since when it has run well again, or zero.
	WellSince time.Time `json:"wellSince,omitzero"`
}

// revise lets a failure give way to the workload's present one. Otherwise the Delivery would go on naming a cause that is
// gone, and would not advise a revert although the value is bad. An exit, or a key that the source lacks, always counts. A
// rollout that merely stalls counts against the value only after it has been seen to move, since it still looks stalled
// for a while after its obstacle has gone.
func (f *Failure) revise(u WorkloadEvidence, present WorkloadStatus) {
	takingItUp := u.HasTrial && (u.State == Rolling || u.State == RolledOut)
	f.CauseLifted = f.OtherCause && (f.CauseLifted || takingItUp)
	valueAtFault, otherObstacle := present.Certain && !present.OtherCause, f.OtherCause && present.OtherCause
	if present.State == Failed && (valueAtFault || otherObstacle || f.CauseLifted) {
		f.Why, f.OtherCause, f.CauseLifted = present.Why, present.OtherCause, false
	}
}

// resetSoak makes the soak start from the beginning, the next time that the open waves are healthy.
func (t *Trial) resetSoak() {
	t.WellSince = time.Time{}
	t.ProvedBy = nil
}

// excuse notes the workloads that are unhealthy while they still have the stable content. The record is stored before a
// wave opens, so the content on trial cannot be the cause. The excuse ends if the workload recovers before it has taken
// the new content up.
func (t *Trial) excuse(workloads []WorkloadEvidence) {
	for _, u := range workloads {
		healthyWithStable := !u.Unhealthy && (u.HasStable || u.State == Waiting)
		if healthyWithStable && !slices.Contains(t.Overridden, u.WorkloadID) {
			t.Excused = slices.DeleteFunc(t.Excused, func(id WorkloadID) bool { return id == u.WorkloadID })
		}
		unhealthyWithStable := u.Affected && u.Wave <= t.Open && u.HasStable && u.Unhealthy && !u.Restarting
		mayBeExcused := unhealthyWithStable && t.failureOf(u.WorkloadID) == nil
		if mayBeExcused && len(t.Excused) < maxExcused && !slices.Contains(t.Excused, u.WorkloadID) {
			t.Excused = append(t.Excused, u.WorkloadID)
		}
	}
}

// isNewcomer says whether a workload was created during the soak. Such a workload counts only if it fails.
func (t *Trial) isNewcomer(u WorkloadEvidence) bool {
	return !t.WellSince.IsZero() && !u.Created.Before(t.WellSince.Truncate(time.Second)) && u.Created.After(t.OpenedAt)
}

func (t *Trial) failureOf(id WorkloadID) *Failure {
	if i := slices.IndexFunc(t.Failures, func(f Failure) bool { return f.WorkloadID == id }); i >= 0 {
		return &t.Failures[i]
	}
	return nil
}

func (t *Trial) addFailure(id WorkloadID, status WorkloadStatus) {
	switch {
	case status.State != Failed:
	case len(t.Failures) < maxFailures:
		t.Failures = append(t.Failures, Failure{WorkloadID: id, Why: status.Why, OtherCause: status.OtherCause})
	default:
		t.Blocked = fmt.Sprintf("more than %d workloads have failed", maxFailures)
	}
}

// OpenUpTo opens more waves, and starts their evidence afresh.
func (t *Trial) OpenUpTo(wave int, workloads []WorkloadEvidence, now time.Time) {
	t.Open = wave
	t.OpenedAt = now
	t.resetSoak()
	t.excuse(workloads)
	if slices.ContainsFunc(workloads, func(u WorkloadEvidence) bool { return u.Affected && u.Wave == wave }) && !slices.Contains(t.WavesWithWorkloads, wave) {
		t.WavesWithWorkloads = append(t.WavesWithWorkloads, wave)
	}
}
