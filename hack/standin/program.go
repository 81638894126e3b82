package standin

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// A kubelet takes up to 90 seconds for the first of these, and up to five minutes for the second.
const (
	refreshEvery   = time.Second
	longestBackOff = 2 * time.Second
)

// program is the life of a pod's containers. Only the worker that has the pod's key touches it.
type program struct {
	uid    types.UID
	phase  corev1.PodPhase
	status corev1.ContainerStatus
	// volumes has each volume with a Secret, as it was last built.
	volumes map[string]content
	// read is what the containers found when they last started.
	read                                     content
	startedAt, backOffAt, restartAt, builtAt time.Time
}

func (p *program) runs() bool { return p.status.State.Running != nil }

// advance does what is due, and returns when something is due next. That is the zero time if only a change of the pod can matter.
func (p *program) advance(ctx context.Context, r reader, now time.Time) (next time.Time, err error) {
	if p.phase == corev1.PodFailed {
		return next, nil
	}
	starts := !p.runs() && !now.Before(p.restartAt)
	if starts || now.Sub(p.builtAt) >= refreshEvery {
		// Only the first start waits for the volumes. Later ones take them as they are.
		if err := p.buildVolumes(ctx, r, now); err != nil {
			p.wait("ContainerCreating")
			return next, err
		}
	}
	if starts {
		if err := p.start(ctx, r); err != nil {
			p.wait("CreateContainerConfigError")
			return next, err
		}
		now = p.startedAt
	}
	if p.status.State.Terminated != nil && p.status.RestartCount > 0 && !now.Before(p.backOffAt) {
		p.wait("CrashLoopBackOff")
	}
	if at, crashes := p.crashesAt(r.pod); p.runs() && crashes && !now.Before(at) {
		p.exit(r.pod, now)
	}
	at, turnsReady := p.readyAt(r.pod)
	p.status.Ready = p.runs() && turnsReady && !now.Before(at)
	return p.nextDue(r.pod, now), nil
}

// buildVolumes leaves a volume as it is if it cannot be built anew, and fails only for one that has never been built.
func (p *program) buildVolumes(ctx context.Context, r reader, now time.Time) error {
	for _, volume := range r.pod.Spec.Volumes {
		if partsOf(volume) == nil {
			continue
		}
		built, err := r.volume(ctx, volume)
		if err == nil {
			p.volumes[volume.Name] = built
		} else if _, exists := p.volumes[volume.Name]; !exists {
			return err
		}
	}
	p.builtAt = now
	return nil
}

func (p *program) files() map[string][]byte {
	files := map[string][]byte{}
	for _, volume := range p.volumes {
		maps.Copy(files, volume.values)
	}
	return files
}

func (p *program) start(ctx context.Context, r reader) error {
	read, err := r.variables(ctx)
	if err != nil {
		return err
	}
	// A volume may be stuck with older data than the variables have, and the older is what tests must know of.
	for name, volume := range p.volumes {
		maps.Copy(read.secrets, volume.secrets)
		for path, value := range volume.values {
			read.values[name+":"+path] = value
		}
	}
	if !p.startedAt.IsZero() {
		p.status.RestartCount++
	}
	// The reads may have been slow, and a container never starts before the Secrets that it has read were there.
	p.read, p.startedAt, p.phase = read, time.Now(), corev1.PodRunning
	p.enter(corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: reported(p.startedAt)}})
	return nil
}

// exit follows a kubelet: an exit shows as the state itself at first, and is counted only when the container starts again.
func (p *program) exit(pod *corev1.Pod, now time.Time) {
	p.enter(corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Reason: "Error", StartedAt: reported(p.startedAt), FinishedAt: reported(now)}})
	pause := min(retryEvery*time.Duration(1+p.status.RestartCount), longestBackOff)
	p.backOffAt, p.restartAt = now.Add(pause/2), now.Add(pause)
	if pod.Spec.RestartPolicy == corev1.RestartPolicyNever {
		p.phase = corev1.PodFailed
	}
}

func (p *program) wait(reason string) {
	p.enter(corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason}})
}

func (p *program) enter(state corev1.ContainerState) {
	if p.status.State.Terminated != nil {
		p.status.LastTerminationState = p.status.State
	}
	p.status.State, p.status.Ready = state, false
}

func (p *program) crashesAt(pod *corev1.Pod) (at time.Time, crashes bool) {
	if pod.Annotations[Crash] != "" || p.hasRead(bytes.Contains, Bad) {
		return p.startedAt, true
	}
	return p.startedAt.Add(LateAfter), p.hasRead(bytes.HasPrefix, Late)
}

func (p *program) readyAt(pod *corev1.Pod) (at time.Time, turnsReady bool) {
	var delay int32
	for _, c := range pod.Spec.Containers {
		if c.ReadinessProbe == nil {
			continue
		}
		if p.hasRead(bytes.HasPrefix, Unready) {
			return at, false
		}
		delay = max(delay, c.ReadinessProbe.InitialDelaySeconds)
	}
	return p.startedAt.Add(time.Duration(delay) * time.Second), true
}

func (p *program) hasRead(matches func(value, word []byte) bool, word string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(p.read.values)), func(value []byte) bool { return matches(value, []byte(word)) })
}

func (p *program) nextDue(pod *corev1.Pod, now time.Time) (next time.Time) {
	consider := func(at time.Time, applies bool) {
		if applies && at.After(now) && (next.IsZero() || at.Before(next)) {
			next = at
		}
	}
	consider(p.crashesAt(pod))
	consider(p.readyAt(pod))
	consider(p.backOffAt, true)
	consider(p.restartAt, true)
	consider(p.builtAt.Add(refreshEvery), len(p.volumes) > 0)
	return next
}

// reported rounds down to seconds as the API server does, so that an unchanged status compares as equal.
func reported(moment time.Time) metav1.Time { return metav1.NewTime(moment.Truncate(time.Second)) }
