package chaos

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file checks each exit 0 of `wait --unused` against the copies in etcd, and against what the stand-in nodes saw
// pods read.

var gardenSecrets = slices.DeleteFunc(slices.Clone(gardenNames), func(name string) bool { return hubRef(garden, name).kind != "secret" })

// noteSourceVersion remembers a version of a garden source, and that its values came from that source. It ignores any
// other object.
func (h *history) noteSourceVersion(written *objectVersion) {
	if written.isSource() && written.namespaceRef() == namespaceIn(hub, garden) {
		h.everShared[written.objectRef] = append(h.everShared[written.objectRef], written)
		for _, value := range written.data {
			h.sourceOfValue[commonPart(value)] = written.objectRef
		}
	}
}

// outdatedCopies returns the copies of a source, and the retained ones, that lack its present content.
func (h *history) outdatedCopies(source objectRef) (outdated []*objectVersion) {
	present := h.latest[source]
	for ref, v := range h.latest {
		ours := (v.isCopy() && v.sourceRef() == source) || (ref.kind == source.kind && v.annotation(v1alpha1.AnnotationRetainedFrom) == source.path())
		for key, value := range v.data {
			if ours && (present == nil || commonPart(value) != commonPart(present.data[key])) {
				outdated = append(outdated, v)
				break
			}
		}
	}
	return outdated
}

// outdatedPods returns the pods that run with a value which the source has had, and has no longer.
func (r *run) outdatedPods(source objectRef) (pods []objectRef) {
	secretsByPod := r.secretsByPod()
	r.monitor.withHistory(func(h *history) {
		for pod, secrets := range secretsByPod {
			for _, data := range secrets {
				for key, value := range data {
					read, present := commonPart(string(value)), h.latest[source]
					if h.sourceOfValue[read] == source && present != nil && read != commonPart(present.data[key]) {
						pods = append(pods, pod)
					}
				}
			}
		}
	})
	// The stand-in node learns late of a pod that was deleted with its namespace.
	return slices.DeleteFunc(pods, func(pod objectRef) bool {
		defer r.useCluster(pod.cluster)()
		return !r.read(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.namespace, Name: pod.name}})
	})
}

// judgeWaitUnused runs `wait --unused`, and judges an exit 0. The command is not blamed for what changed while it ran.
func (r *run) judgeWaitUnused(source objectRef) harness.Result {
	away := true
	look := func() (version *objectVersion, outdated []*objectVersion) {
		r.monitor.catchUp()
		r.monitor.withHistory(func(h *history) {
			version = h.latest[source]
			outdated = h.outdatedCopies(source)
			away = away && h.now.member == nil
		})
		return version, outdated
	}
	asked, outdatedBefore := look()
	result := r.waitUnused(source)
	if away {
		r.monitor.count("answers while the member was away")
	}
	pods := r.outdatedPods(source)
	if result.ExitCode != 0 {
		r.monitor.count("answers that a value may be in use")
		if len(pods) > 0 && len(outdatedBefore) == 0 {
			r.monitor.count("answers that only a pod could have justified")
		}
		return result
	}
	present, outdated := look()
	if present != asked {
		return result
	}
	r.monitor.count("answers that a value is unused")
	if away {
		r.monitor.report(ruleUnused, "the member has left with its copies, yet the command said of %v:\n%s", source, result.Stdout)
	}
	for _, copied := range outdated {
		if slices.Contains(outdatedBefore, copied) {
			r.monitor.report(ruleUnused, "%v has an old value, yet the command said:\n%s%s", copied.objectRef, result.Stdout, r.timeline(source, copied.objectRef))
		}
	}
	for _, pod := range pods {
		r.monitor.report(ruleUnused, "%v runs with an old value, yet the command said:\n%s%s", pod, result.Stdout, r.timeline(source, pod))
	}
	return result
}

func (r *run) waitUnused(source objectRef) harness.Result {
	return r.command("wait", source.kind+"/"+source.name, "--unused", "--timeout=0")
}

const waitUnusedInterval = 400 * time.Millisecond

// judgeWaitUnusedUntil repeats judgeWaitUnused for a value that must stay in use. It asks once more after the deadline,
// since the command fails after any recent change, and only a late answer shows a wrong exit 0.
func (r *run) judgeWaitUnusedUntil(source objectRef, until time.Time) {
	for ; time.Now().Before(until) && !r.failed(); time.Sleep(waitUnusedInterval) {
		r.judgeWaitUnused(source)
	}
	r.judgeWaitUnused(source)
}

func (r *run) judgeAnyWaitUnused() {
	r.judgeWaitUnused(pick(r, appSource, leaseSource, riskySource, kvSource, hubRef(garden, pick(r, gardenSecrets...)), hubRef(garden, pick(r, gardenSecrets...))))
}

// changeReader starts a pod that reads a copy, or deletes the one that is there.
func (r *run) changeReader() {
	copied := r.pickExisting(func(v *objectVersion) bool {
		return v.isCopy() && v.kind == "secret" && !slices.Contains(budgetedTenants, tenantOf(v.namespace))
	})
	if copied == nil {
		return
	}
	defer r.useCluster(copied.cluster)()
	r.togglePod(readerPod(copied.namespace, copied.name))
}

const readerName = "reader"

// readerPod returns a pod without an owner that reads a Secret.
func readerPod(namespace, secret string) *corev1.Pod {
	template := standin.Template(readerName, secret)
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: readerName, Labels: template.Labels}, Spec: template.Spec}
}

func (r *run) togglePod(pod *corev1.Pod) {
	// The namespace controller would wait out a longer grace period.
	pod.Spec.TerminationGracePeriodSeconds = new(int64(1))
	if r.read(pod) {
		r.remove(pod)
	} else {
		r.create(pod, "")
	}
}

// requireOldValuesUnused is called once the clusters have settled. It judges `wait --unused` for every garden Secret,
// and then repeats it for the fleet's sources until it passes. Of the fleet's pods it replaces only the unlabelled
// workload's, since the controller must restart all others.
func (r *run) requireOldValuesUnused() {
	for _, name := range gardenSecrets {
		r.judgeWaitUnused(hubRef(garden, name))
	}
	for _, pod := range sortedRefs(r.secretsByPod()) {
		if strings.HasPrefix(pod.name, readerName) {
			r.deletePods(pod)
		}
	}
	began := time.Now()
	var replaced time.Time
	for _, source := range sourcesWithWaves {
		for answer := r.judgeWaitUnused(source); answer.ExitCode != 0 && !r.failed(); answer = r.judgeWaitUnused(source) {
			if time.Since(began) > settleTimeout {
				r.monitor.report(ruleConverges, "the fleet has settled, yet the command says:\n%s%s", answer.Stdout, answer.Stderr)
			}
			if time.Since(replaced) > 5*restartDelay {
				r.deletePods(unlabelledWorkload)
				replaced = time.Now()
			}
			r.backdateRestarts(labelledWorkloads...)
			time.Sleep(200 * time.Millisecond)
		}
	}
}
