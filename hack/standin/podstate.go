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

const (
	// refreshEvery is how often volumes are brought up to date. A real kubelet takes up to 90 seconds.
	refreshEvery = time.Second
	// longestBackOff is the longest pause before a restart. A real kubelet's is five minutes.
	longestBackOff = 2 * time.Second
)

// podState is the state of a pod's containers. It needs no lock, since the queue gives a pod's key to one worker at a
// time.
type podState struct {
	uid    types.UID
	phase  corev1.PodPhase
	status corev1.ContainerStatus
	// volumes has each volume with a Secret, as it was last built.
	volumes map[string]content
	// read is what the containers found when they last started.
	read                                     content
	startedAt, backOffAt, restartAt, builtAt time.Time
}

func (p *podState) runs() bool { return p.status.State.Running != nil }

// advance does what is due, and returns when something is due next. That is the zero time if only a change of the pod can matter.
func (p *podState) advance(ctx context.Context, r podReader, now time.Time) (next time.Time, err error) {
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
	exitedAgain := p.status.State.Terminated != nil && p.status.RestartCount > 0
	if exitedAgain && !now.Before(p.backOffAt) {
		p.wait("CrashLoopBackOff")
	}
	if at, crashes := p.crashesAt(r.pod); p.runs() && crashes && !now.Before(at) {
		p.exit(r.pod, now)
	}
	at, turnsReady := p.readyAt(r.pod)
	p.status.Ready = p.runs() && turnsReady && !now.Before(at)
	return p.nextDue(r.pod, now), nil
}

// buildVolumes brings the pod's volumes up to date. A volume that cannot be built again keeps its old content, so only
// a volume that has never been built gives an error.
func (p *podState) buildVolumes(ctx context.Context, r podReader, now time.Time) error {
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

func (p *podState) files() map[string][]byte {
	files := map[string][]byte{}
	for _, volume := range p.volumes {
		maps.Copy(files, volume.values)
	}
	return files
}

func (p *podState) start(ctx context.Context, r podReader) error {
	read, err := r.variables(ctx)
	if err != nil {
		return err
	}
	// A volume may be stuck with older data than the variables have. The volume's data wins here, since tests ask
	// whether a pod has an old value.
	for name, volume := range p.volumes {
		maps.Copy(read.secrets, volume.secrets)
		for path, value := range volume.values {
			read.values[name+":"+path] = value
		}
	}
	if !p.startedAt.IsZero() {
		p.status.RestartCount++
	}
	// The start time is taken after the reads, which may have been slow. A container must not seem to have started
	// before a Secret that it has read was created.
	p.startedAt = time.Now()
	p.read = read
	p.phase = corev1.PodRunning
	p.enter(corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: apiTime(p.startedAt)}})
	return nil
}

// exit ends the containers as a kubelet reports it: the state is Terminated at first, and RestartCount rises only at
// the next start.
func (p *podState) exit(pod *corev1.Pod, now time.Time) {
	p.enter(corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Reason: "Error", StartedAt: apiTime(p.startedAt), FinishedAt: apiTime(now)}})
	pause := min(retryEvery*time.Duration(1+p.status.RestartCount), longestBackOff)
	p.backOffAt, p.restartAt = now.Add(pause/2), now.Add(pause)
	if pod.Spec.RestartPolicy == corev1.RestartPolicyNever {
		p.phase = corev1.PodFailed
	}
}

func (p *podState) wait(reason string) {
	p.enter(corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason}})
}

func (p *podState) enter(state corev1.ContainerState) {
	if p.status.State.Terminated != nil {
		p.status.LastTerminationState = p.status.State
	}
	p.status.State = state
	p.status.Ready = false
}

func (p *podState) crashesAt(pod *corev1.Pod) (at time.Time, crashes bool) {
	if pod.Annotations[Crash] != "" || p.hasRead(bytes.Contains, Bad) {
		return p.startedAt, true
	}
	return p.startedAt.Add(LateAfter), p.hasRead(bytes.HasPrefix, Late)
}

func (p *podState) readyAt(pod *corev1.Pod) (at time.Time, turnsReady bool) {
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

func (p *podState) hasRead(matches func(value, word []byte) bool, word string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(p.read.values)), func(value []byte) bool { return matches(value, []byte(word)) })
}

func (p *podState) nextDue(pod *corev1.Pod, now time.Time) (next time.Time) {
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

// apiTime rounds down to seconds as the API server does, so that an unchanged status compares as equal.
func apiTime(moment time.Time) metav1.Time { return metav1.NewTime(moment.Truncate(time.Second)) }
