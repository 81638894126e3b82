package rotation

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Pods is what the pods of one workload show about the content on trial. Terminating pods are left out.
type Pods struct {
	// Seen is false if they have not been read.
	Seen bool
	// Verdict is that of the pod which is worst off.
	Verdict
	Ready int
	// ExitedAt is when a container that had the content last exited, and Exit words that.
	ExitedAt time.Time
	Exit     string
	// Stuck is Kubernetes' reason why a pod does not start, if that has nothing to do with any value.
	Stuck string
}

// Add takes in a pod, with its verdict. settled is from when a container that starts certainly gets the content, and
// reloads says that one may have taken it up without starting again.
func (p *Pods) Add(pod *corev1.Pod, v Verdict, settled time.Time, reloads bool) {
	if pod.DeletionTimestamp != nil {
		return
	}
	if p.Verdict = p.And(v); isReady(pod) {
		p.Ready++
	}
	p.Stuck = max(p.Stuck, whyStuck(pod))
	for i, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		end := lastExit(pod, c)
		if end == nil || (i < len(pod.Status.InitContainerStatuses) && end.ExitCode == 0) {
			continue
		}
		// A container of an old pod reads its variables anew when it starts again, so it is the container's start that counts.
		hadIt := !end.StartedAt.Time.Before(settled) || (reloads && !end.FinishedAt.Time.Before(settled))
		// The kubelet rounds its times down to seconds.
		if ended := end.FinishedAt.Add(time.Second); hadIt && ended.After(p.ExitedAt) {
			if p.ExitedAt, p.Exit = ended, fmt.Sprintf("has a container, %q, that exited", c.Name); end.ExitCode != unknownCode {
				p.Exit += fmt.Sprint(" with code ", end.ExitCode)
			}
		}
	}
}

const unknownCode = -1

// lastExit returns nil for a container that has never exited. A kubelet that has removed the dead container still counts
// the restart, but no longer says how it ended. It then ran at some time between the pod's creation and its own last start.
func lastExit(pod *corev1.Pod, c corev1.ContainerStatus) *corev1.ContainerStateTerminated {
	if end := cmp.Or(c.State.Terminated, c.LastTerminationState.Terminated); end != nil || c.RestartCount == 0 {
		return end
	}
	end := &corev1.ContainerStateTerminated{ExitCode: unknownCode, StartedAt: pod.CreationTimestamp, FinishedAt: pod.CreationTimestamp}
	if c.State.Running != nil {
		end.FinishedAt = c.State.Running.StartedAt
	} else if i := slices.IndexFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady }); i >= 0 {
		end.FinishedAt = pod.Status.Conditions[i].LastTransitionTime
	}
	return end
}

func whyStuck(pod *corev1.Pod) string {
	for _, c := range pod.Status.Conditions {
		if c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse {
			return "a pod cannot be scheduled: " + text.Line(c.Message, 300)
		}
	}
	return ""
}

// UserID names a workload in any cluster. It is part of a Record.
type UserID struct {
	Cluster   cluster.ID `json:"member,omitzero"`
	Namespace string     `json:"namespace"`
	// Name is as in Deployment "api".
	Name string `json:"name"`
}

// Target words something about the workload, which follows its name.
func (id UserID) Target(why string) v1alpha1.DeliveryTarget {
	return v1alpha1.DeliveryTarget{Member: id.Cluster.MemberName(), Namespace: id.Namespace, Reason: v1alpha1.TargetWorkload, Message: id.Name + " " + why}
}

// User is a labelled workload that uses a copy of a source.
type User struct {
	UserID
	Status
	Created time.Time
	// Unwell says that it has too few available pods, and LostAt is when it last lost one that it could not spare.
	Unwell bool
	LostAt time.Time
	// downSince is since when it has been unwell and has made no progress, and deadline is how long that may last.
	downSince time.Time
	deadline  time.Duration
	// Restarting says that a restart of ours or a reload may still be to come, so that its health says nothing about its copy yet.
	Restarting bool

	// The rest is filled in only during a rotation.
	Wave int
	// Affected says that it reads a key in which the stable content and that on trial differ.
	Affected bool
	// HasTrial and HasStable are about its copies.
	HasTrial, HasStable bool
	Pods                Pods
}

// User describes the workload as one that uses a source.
func (c Consumer) User(id cluster.ID, src object.Key, now time.Time) User {
	return c.Workload.User(id, c.Status(src, now), now)
}

// User describes the workload as one that stands so with a source.
func (w *Workload) User(id cluster.ID, status Status, now time.Time) User {
	return User{
		UserID: UserID{id, w.Namespace, w.String()}, Status: status, Created: w.Created,
		Unwell: !w.UnwellSince.IsZero(), LostAt: w.lostAt, Restarting: status.State == Waiting || w.Restarting(now),
		downSince: later(w.UnwellSince, w.progressAt), deadline: cmp.Or(w.deadline, defaultDeadline),
	}
}

// Expose fills in how the workload's copies of a source stand in that source's rotation.
func (u *User) Expose(p copies.Planner, t audience.Target, src *source.Source, all []UsedCopy, now time.Time) {
	u.Wave, u.HasTrial, u.HasStable = max(audience.WaveOf(t, src), 1), true, true
	for _, used := range all {
		if e := p.ExposureOf(t, used.Name, used.Copy); used.Reads(e.Changed) {
			u.Affected, u.HasTrial, u.HasStable = true, u.HasTrial && e.HasTrial, u.HasStable && e.HasStable
			mayBeReloading := u.State == Reloads && used.Copy.Change == world.Updated && now.Before(used.Stamp().Time().Add(p.World.Rules.ReloadTime()))
			u.Restarting = u.Restarting || mayBeReloading
		}
	}
}

// NeedsPods says whether a decision can depend on the workload's pods.
func (u User) NeedsPods() bool { return u.Affected && u.HasTrial && u.State != Waiting }

// runsWell is the evidence that the content on trial works.
func (u User) runsWell() bool {
	return u.HasTrial && u.State < Waiting && !u.Unwell && u.Pods.Value == Current && u.Pods.Ready > 0
}

// failure words how the workload has failed with the content on trial, or returns the zero value. Exits count from the
// first moment, and a loss of availability from the second, unless that is zero.
func (u User) failure(exitsSince, lossesSince time.Time) Status {
	switch {
	case !u.HasTrial:
		return Status{}
	case u.Pods.ExitedAt.After(exitsSince):
		return Status{State: Failed, Why: u.Pods.Exit}
	case u.State == Failed && !u.OtherCause && u.Pods.Stuck != "":
		return Status{Failed, u.Why + ", because " + u.Pods.Stuck, true}
	case u.State == Failed:
		return u.Status
	case !lossesSince.IsZero() && u.LostAt.After(lossesSince):
		return Status{State: Failed, Why: "has lost its availability"}
	default:
		return Status{}
	}
}

// givenUpAt is when a workload has failed that stays unwell with the content on trial while no rollout is timed, as one
// does that has reloaded a bad value. It is zero for any other workload.
func (u User) givenUpAt(opened time.Time) time.Time {
	if !u.HasTrial || !u.Unwell || (u.State != RolledOut && u.State != Reloads) || !u.Pods.ReloadsAt.IsZero() {
		return time.Time{}
	}
	return later(u.downSince, opened).Add(u.deadline)
}

// awaited says why a wave waits for the workload, if it does. A wave never waits for what will not happen by itself.
func (u User) awaited() string {
	switch {
	case u.State == Skipped:
		return ""
	case !u.HasTrial:
		return "" // The wave waits for the copy, unless that is held.
	case u.State >= Waiting:
		return u.Why
	case u.Unwell:
		return "has too few available pods"
	case !u.Pods.Seen:
		return "has pods that could not be read"
	case !u.Pods.ReloadsAt.IsZero():
		return "reloads by itself, and has until " + u.Pods.ReloadsAt.UTC().Format(time.RFC3339) + " to do so"
	default:
		return ""
	}
}

// whyNoWitness is for a workload that is neither awaited nor runs well.
func (u User) whyNoWitness() string {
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
