package chaos

import (
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file holds each exit 0 of `wait --unused` against the copies in etcd, and against the nodes' own records.

var gardenSecrets = slices.DeleteFunc(slices.Clone(gardenNames), func(name string) bool { return placeOf(garden, name).kind != "secret" })

func (h *history) traceValues(written *item) {
	if written.isSource() && written.home() == namespaceIn(hub, garden) {
		h.everShared[written.place] = append(h.everShared[written.place], written)
		for _, value := range written.data {
			h.origins[core(value)] = written.place
		}
	}
}

// outdatedCopies returns the copies of a source, and the retained ones, that lack its present content.
func (h *history) outdatedCopies(source place) (outdated []*item) {
	present := h.items[source]
	for at, i := range h.items {
		ours := (i.isCopy() && i.origin() == source) || (at.kind == source.kind && i.says(v1alpha1.AnnotationRetainedFrom) == source.path())
		for key, value := range i.data {
			if ours && (present == nil || core(value) != core(present.data[key])) {
				outdated = append(outdated, i)
				break
			}
		}
	}
	return outdated
}

// outdatedPods returns the pods that run with a value which the source has had, and has no longer.
func (r *run) outdatedPods(source place) (pods []place) {
	processes := r.processes()
	r.witness.with(func(h *history) {
		for pod, secrets := range processes {
			for _, data := range secrets {
				for key, value := range data {
					if old := core(string(value)); h.origins[old] == source && h.items[source] != nil && old != core(h.items[source].data[key]) {
						pods = append(pods, pod)
					}
				}
			}
		}
	})
	// A node hears late of a pod that has gone with its namespace.
	return slices.DeleteFunc(pods, func(pod place) bool {
		defer r.enter(pod.cluster)()
		return !r.read(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.namespace, Name: pod.name}})
	})
}

// ask runs `wait --unused`, and judges a yes. What changed while the command ran is not held against it.
func (r *run) ask(source place) harness.Result {
	away := true
	look := func() (version *item, outdated []*item) {
		r.witness.catchUp()
		r.witness.with(func(h *history) {
			version, outdated, away = h.items[source], h.outdatedCopies(source), away && h.now.member == nil
		})
		return version, outdated
	}
	asked, outdatedBefore := look()
	result := r.askUnjudged(source)
	if away {
		r.witness.count("answers while the member was away")
	}
	pods := r.outdatedPods(source)
	if result.ExitCode != 0 {
		if r.witness.count("answers that a value may be in use"); len(pods) > 0 && len(outdatedBefore) == 0 {
			r.witness.count("answers that only a pod could have justified")
		}
		return result
	}
	present, outdated := look()
	if present != asked {
		return result
	}
	if r.witness.count("answers that a value is unused"); away {
		r.witness.report(ruleUnused, "the member has left with its copies, yet the command said of %v:\n%s", source, result.Stdout)
	}
	for _, copied := range outdated {
		if slices.Contains(outdatedBefore, copied) {
			r.witness.report(ruleUnused, "%v has an old value, yet the command said:\n%s%s", copied.place, result.Stdout, r.story(source, copied.place))
		}
	}
	for _, pod := range pods {
		r.witness.report(ruleUnused, "%v runs with an old value, yet the command said:\n%s%s", pod, result.Stdout, r.story(source, pod))
	}
	return result
}

func (r *run) askUnjudged(source place) harness.Result {
	return r.command("wait", source.kind+"/"+source.name, "--unused", "--timeout=0")
}

const askEvery = 400 * time.Millisecond

// keepAsking is for an answer that must stay no. Its last question comes after the time, since any recent change gets a no.
func (r *run) keepAsking(source place, until time.Time) {
	for ; time.Now().Before(until) && !r.failed(); time.Sleep(askEvery) {
		r.ask(source)
	}
	r.ask(source)
}

func (r *run) story(places ...place) (text string) {
	r.witness.with(func(h *history) { text = h.story(places...) })
	return text
}

func (r *run) askAboutAny() {
	r.ask(pick(r, appSource, leaseSource, riskySource, kvSource, placeOf(garden, pick(r, gardenSecrets...)), placeOf(garden, pick(r, gardenSecrets...))))
}

// changeReader starts a pod that reads a copy, or deletes the one that is there.
func (r *run) changeReader() {
	copied := r.existing(func(i *item) bool {
		return i.isCopy() && i.kind == "secret" && !slices.Contains(budgeted, tenantOf(i.namespace))
	})
	if copied == nil {
		return
	}
	defer r.enter(copied.cluster)()
	template := standin.Template(readerName, copied.name)
	r.togglePod(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: copied.namespace, Name: readerName, Labels: template.Labels}, Spec: template.Spec})
}

const readerName = "reader"

func (r *run) togglePod(pod *corev1.Pod) {
	// The namespace controller would wait out a longer grace period.
	if pod.Spec.TerminationGracePeriodSeconds = new(int64(1)); r.read(pod) {
		r.remove(pod)
	} else {
		r.create(pod, "")
	}
}

// proveUnused is for a settled cluster. It asks about every Secret, and then about the fleet's until the answer is yes.
// Only the unlabelled pod is replaced, since the controller must restart whatever else the command waits for.
func (r *run) proveUnused() {
	for _, name := range gardenSecrets {
		r.ask(placeOf(garden, name))
	}
	for _, pod := range slices.SortedFunc(maps.Keys(r.processes()), place.compare) {
		if strings.HasPrefix(pod.name, readerName) {
			r.deletePods(pod)
		}
	}
	began, replaced := time.Now(), time.Time{}
	for _, source := range fleetSources {
		for answer := r.ask(source); answer.ExitCode != 0 && !r.failed(); answer = r.ask(source) {
			if time.Since(began) > convergeWithin {
				r.witness.report(ruleConverges, "the fleet has settled, yet the command says:\n%s%s", answer.Stdout, answer.Stderr)
			}
			if time.Since(replaced) > 5*restartDelay {
				r.deletePods(unlabelled)
				replaced = time.Now()
			}
			r.letAMinutePass(restarting...)
			time.Sleep(200 * time.Millisecond)
		}
	}
}
