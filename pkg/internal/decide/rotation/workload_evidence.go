package rotation

import (
	"cmp"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// WorkloadID names a workload in any cluster. It is part of a Record.
type WorkloadID struct {
	Cluster   cluster.ID `json:"member,omitzero"`
	Namespace string     `json:"namespace"`
	// Name is as in Deployment "api".
	Name string `json:"name"`
}

// Target returns an entry about the workload for a Delivery's status. why is worded to follow the workload's name.
func (id WorkloadID) Target(why string) v1alpha1.DeliveryTarget {
	return v1alpha1.DeliveryTarget{Member: id.Cluster.MemberName(), Namespace: id.Namespace, Reason: v1alpha1.TargetWorkload, Message: id.Name + " " + why}
}

// WorkloadEvidence is what one labelled workload shows about a source's rotation: its health, its restart, and which content its
// copies and pods have.
type WorkloadEvidence struct {
	WorkloadID
	WorkloadStatus
	Created time.Time
	// Unhealthy says that it has too few available pods. LostAt is when it last became so by losing a pod.
	Unhealthy bool
	LostAt    time.Time
	// downSince is since when it has been unhealthy and has made no progress. deadline is how long that may last.
	downSince time.Time
	deadline  time.Duration
	// Restarting says that a restart of ours, or a reload, is under way or still to come. Until that is over, its health
	// says nothing about the content of its copy.
	Restarting bool

	// The rest is filled in only during a rotation.
	Wave int
	// Affected says that it reads a key in which the stable content and that on trial differ.
	Affected bool
	// HasTrial and HasStable say that all its affected copies have the content on trial, or the stable content.
	HasTrial, HasStable bool
	Pods                PodSummary
}

// Evidence returns what the workload shows about a source.
func (w LabelledWorkload) Evidence(id cluster.ID, src object.Key, now time.Time) WorkloadEvidence {
	return w.Workload.Evidence(id, w.Status(src, now), now)
}

// Evidence returns what the workload shows about a source, given its status for that source.
func (w *Workload) Evidence(id cluster.ID, status WorkloadStatus, now time.Time) WorkloadEvidence {
	return WorkloadEvidence{
		WorkloadID: WorkloadID{id, w.Namespace, w.String()}, WorkloadStatus: status, Created: w.Created,
		Unhealthy: !w.UnhealthySince.IsZero(), LostAt: w.lostAt, Restarting: status.State == Waiting || w.Restarting(now),
		downSince: later(w.UnhealthySince, w.progressAt), deadline: cmp.Or(w.deadline, defaultDeadline),
	}
}

// CompareCopies fills in the workload's wave, and which content of the source's rotation its copies have.
func (u *WorkloadEvidence) CompareCopies(p copies.Planner, t audience.Target, src *source.Source, all []UsedCopy, now time.Time) {
	u.Wave = max(audience.WaveOf(t, src), 1)
	u.HasTrial, u.HasStable = true, true
	for _, used := range all {
		if e := p.CompareWithTrial(t, used.Name, used.Copy); used.Reads(e.Changed) {
			u.Affected = true
			u.HasTrial = u.HasTrial && e.HasTrial
			u.HasStable = u.HasStable && e.HasStable
			mayBeReloading := u.State == Reloads && used.Copy.Change == world.Updated && now.Before(used.Stamp().Time().Add(p.World.Rules.ReloadTime()))
			u.Restarting = u.Restarting || mayBeReloading
		}
	}
}

// NeedsPods says whether a decision can depend on the workload's pods.
func (u WorkloadEvidence) NeedsPods() bool { return u.Affected && u.HasTrial && u.State != Waiting }

// runsWell says whether the workload proves that the content on trial works.
func (u WorkloadEvidence) runsWell() bool {
	tookItUp := u.HasTrial && u.State < Waiting && u.Pods.Value == Current
	return tookItUp && !u.Unhealthy && u.Pods.Ready > 0
}

// failure says how the workload has failed with the content on trial, or returns the zero value. A container's exit
// counts if it came after exitsSince. A loss of availability counts if it came after lossesSince, unless that is zero.
func (u WorkloadEvidence) failure(exitsSince, lossesSince time.Time) WorkloadStatus {
	switch {
	case !u.HasTrial:
		return WorkloadStatus{}
	case u.Pods.ExitedAt.After(exitsSince):
		return WorkloadStatus{State: Failed, Why: u.Pods.Exit, Certain: true}
	case u.State == Failed && !u.OtherCause && !u.Certain && u.Pods.Stuck != "":
		return WorkloadStatus{State: Failed, Why: u.Why + ", because " + u.Pods.Stuck, OtherCause: true}
	case u.State == Failed:
		return u.WorkloadStatus
	case !lossesSince.IsZero() && u.LostAt.After(lossesSince):
		return WorkloadStatus{State: Failed, Why: "has lost its availability"}
	default:
		return WorkloadStatus{}
	}
}

// givenUpAt is for a workload that is unhealthy with the content on trial, but has no rollout that could pass its
// deadline. One that has reloaded a bad value is an example. It returns when that counts as a failure, and zero for any
// other workload.
func (u WorkloadEvidence) givenUpAt(opened time.Time) time.Time {
	nothingUnderWay := (u.State == RolledOut || u.State == Reloads) && u.Pods.ReloadsAt.IsZero()
	if !u.HasTrial || !u.Unhealthy || !nothingUnderWay {
		return time.Time{}
	}
	return later(u.downSince, opened).Add(u.deadline)
}

// awaited says why a wave waits for the workload, if it does. A wave never waits for what will not happen by itself.
func (u WorkloadEvidence) awaited() string {
	switch {
	case u.State == Skipped:
		return ""
	case !u.HasTrial:
		return "" // The wave waits for the copy, unless that is held.
	case u.State >= Waiting:
		return u.Why
	case u.Unhealthy:
		return "has too few available pods"
	case !u.Pods.Seen:
		return "has pods that could not be read"
	case !u.Pods.ReloadsAt.IsZero():
		return "reloads by itself, and has until " + u.Pods.ReloadsAt.UTC().Format(time.RFC3339) + " to do so"
	default:
		return ""
	}
}

// whyNoProof says why a workload proves nothing, although the wave does not wait for it.
func (u WorkloadEvidence) whyNoProof() string {
	switch {
	case u.State == Skipped:
		return u.Why
	case !u.HasTrial:
		return "has a copy without the new value"
	case u.Pods.Why != "":
		return "proves nothing: " + u.Pods.Why
	default:
		return "has no ready pod"
	}
}
