package rotation

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// PodSummary is what the pods of one workload show about the content on trial. Terminating pods are left out.
type PodSummary struct {
	// Seen is false if they have not been read.
	Seen bool
	// Verdict is the worst verdict of any of the pods.
	PodVerdict
	Ready int
	// ExitedAt is when a container that had the content last exited, and Exit words that.
	ExitedAt time.Time
	Exit     string
	// Stuck is Kubernetes' reason why a pod does not start, if that has nothing to do with any value.
	Stuck string
}

// Add takes in a pod, with its verdict. A container that starts at settled or later certainly has the content on trial.
// reloads says that an older container may have taken it up without starting again.
func (p *PodSummary) Add(pod *corev1.Pod, v PodVerdict, settled time.Time, reloads bool) {
	if pod.DeletionTimestamp != nil {
		return
	}
	p.PodVerdict = p.And(v)
	if isReady(pod) {
		p.Ready++
	}
	p.Stuck = max(p.Stuck, whyStuck(pod))
	for i, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		end := lastExit(pod, c)
		isInit := i < len(pod.Status.InitContainerStatuses)
		if end == nil || (isInit && end.ExitCode == 0) {
			continue
		}
		// A container of an old pod reads its variables anew when it starts again, so it is the container's start that counts.
		hadIt := !end.StartedAt.Time.Before(settled) || (reloads && !end.FinishedAt.Time.Before(settled))
		// The kubelet rounds its times down to seconds.
		if ended := end.FinishedAt.Add(time.Second); hadIt && ended.After(p.ExitedAt) {
			p.ExitedAt = ended
			p.Exit = fmt.Sprintf("has a container, %q, that exited", c.Name)
			if end.ExitCode != unknownCode {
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
			return "a pod cannot be scheduled: " + text.OneLine(c.Message, 300)
		}
	}
	return ""
}
