package chaos

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file has the fleet's workloads, and what their owners do to them.

const (
	deployment  = "deployment"
	statefulSet = "statefulset"

	fragileName = "worker"
)

var (
	// The fragile workloads read the key of riskySource that may crash them. The canary is replaced by Recreate.
	canary  = workloadOf(hub, deployment, firstWave, fragileName)
	fragile = []place{canary, workloadOf(member, statefulSet, secondWave, fragileName), workloadOf(member, deployment, lastWave, fragileName)}
	// sturdy reads another key, and so proves any value. Only the canary's failure can keep the second wave shut.
	sturdy = workloadOf(hub, statefulSet, firstWave, "sturdy")

	// These read appSource and leaseSource. unlabelled has not asked for restarts, so its pod keeps old values in use.
	unlabelled = workloadOf(member, deployment, secondWave, "legacy")
	apis       = []place{
		workloadOf(hub, deployment, firstWave, "api"), workloadOf(hub, deployment, secondWave, "api"),
		workloadOf(member, deployment, secondWave, "api"), workloadOf(member, statefulSet, lastWave, "api"),
	}

	restarting = slices.Concat(apis, fragile, []place{sturdy})
	workloads  = append([]place{unlabelled}, restarting...)
)

func workloadOf(c cluster, kind, tenant, name string) place {
	return place{c, kind, harness.NamespaceOf(tenant), name}
}

// reads returns the sources of the copies that a workload reads.
func (p place) reads() []place {
	if p.name == fragileName || p == sturdy {
		return []place{riskySource}
	}
	return []place{appSource, leaseSource}
}

func (p place) template() corev1.PodTemplateSpec {
	template := standin.Template(p.name, p.reads()[0].name)
	container := &template.Spec.Containers[0]
	readKey := func(source place, key string) {
		ref := &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: source.name}, Key: key}
		container.Env = []corev1.EnvVar{{Name: key, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: ref}}}
	}
	if p == sturdy {
		container.EnvFrom = nil
		readKey(riskySource, "ca")
	} else if p.name != fragileName {
		// Vault draws the password, which may by chance have the word that crashes a pod.
		readKey(leaseSource, "username")
	}
	template.Spec.TerminationGracePeriodSeconds = new(int64(1))
	return template
}

// workload returns a workload as it is first made.
func (p place) workload() client.Object {
	if p.kind == statefulSet {
		s := standin.StatefulSet(p.namespace, p.name)
		// In order, Kubernetes would never replace a pod that crashes.
		s.Spec.Template, s.Spec.RevisionHistoryLimit, s.Spec.PodManagementPolicy = p.template(), new(int32(1)), appsv1.ParallelPodManagement
		return s
	}
	d := standin.Deployment(p.namespace, p.name)
	if d.Spec.Template, d.Spec.RevisionHistoryLimit = p.template(), new(int32(1)); p == canary {
		d.Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
	}
	return d
}

// workload is one version of a Deployment or a StatefulSet. Its pointers lead into the object.
type workload struct {
	meta      *metav1.ObjectMeta
	spec      any
	template  *corev1.PodTemplateSpec
	available int32
}

// workloadIn returns nil for a nil pointer.
func workloadIn(object client.Object) *workload {
	if d, ok := object.(*appsv1.Deployment); ok && d != nil {
		return &workload{&d.ObjectMeta, &d.Spec, &d.Spec.Template, d.Status.AvailableReplicas}
	}
	if s, ok := object.(*appsv1.StatefulSet); ok && s != nil {
		return &workload{&s.ObjectMeta, &s.Spec, &s.Spec.Template, s.Status.AvailableReplicas}
	}
	return nil
}

func (w *workload) restartedAt() time.Time {
	for _, entry := range w.meta.ManagedFields {
		if entry.Manager == controllerManager {
			return entry.Time.Time
		}
	}
	return never
}

// disturb tells the model that the run is about to do what may hide a crash.
func (r *run) disturb(workloads ...place) {
	r.witness.with(func(h *history) { h.disturbed.Insert(workloads...) })
}

// disturbAllIn is for an outage, in which a node cannot report a crash.
func (r *run) disturbAllIn(c cluster) {
	r.disturb(slices.DeleteFunc(slices.Clone(fragile), func(at place) bool { return at.cluster != c })...)
}

func (r *run) changeWorkload() {
	at := pick(r, workloads...)
	switch r.dice.IntN(5) {
	case 0:
		r.deletePods(at)
	case 1:
		defer r.enter(at.cluster)()
		r.disturb(at)
		object := at.workload()
		r.edit(object, func() string {
			metav1.SetMetaDataAnnotation(&workloadIn(object).template.ObjectMeta, "build", strconv.Itoa(r.stamp))
			return "rolled out"
		})
	default:
		// The others are left to meet the limit on restarts.
		r.letAMinutePass(at, canary, sturdy)
	}
}

func (r *run) setCanary(paused bool, replicas int32) bool {
	d := canary.workload().(*appsv1.Deployment)
	r.edit(d, func() string {
		d.Spec.Paused, d.Spec.Replicas = paused, &replicas
		return fmt.Sprintf("paused %t, %d replicas", paused, replicas)
	})
	d = canary.workload().(*appsv1.Deployment)
	return r.read(d) && d.Spec.Paused == paused && *d.Spec.Replicas == replicas
}

// changeCanary pauses the canary or scales it to zero, as a team does with what crashes. Mostly it undoes that.
func (r *run) changeCanary() {
	paused, stopped := r.oneIn(2), r.oneIn(3)
	if !stopped {
		r.setCanary(false, 1)
		return
	}
	if r.disturb(canary); paused {
		r.setCanary(true, 1)
	} else {
		r.setCanary(false, 0)
	}
}

func (r *run) deletePods(workload place) {
	defer r.enter(workload.cluster)()
	r.disturb(workload)
	if r.Client.DeleteAllOf(r.Context(), &corev1.Pod{}, client.InNamespace(workload.namespace), client.MatchingLabels{"app": workload.name}) == nil {
		r.note("delete the pods of %v", workload)
	}
}

// letAMinutePass spares the run the wait between two restarts of a workload.
func (r *run) letAMinutePass(workloads ...place) {
	for _, at := range workloads {
		leave, object := r.enter(at.cluster), at.workload()
		r.edit(object, func() string {
			if time.Since(workloadIn(object).restartedAt()) < time.Minute {
				harness.AgeRestart(object)
			}
			return "last restarted a minute earlier"
		})
		leave()
	}
}

// processes returns the Secrets that each running pod has read, by the nodes' own records.
func (r *run) processes() map[place]map[string]map[string][]byte {
	all := map[place]map[string]map[string][]byte{}
	for c, s := range r.sites {
		for _, p := range s.node.Running() {
			all[place{c, "pod", p.Namespace, p.Pod}] = p.Secrets
		}
	}
	return all
}

// unrestarted returns the labelled workloads that do not yet run with what their copies have.
func (r *run) unrestarted() error {
	var faults []error
	processes := r.processes()
	r.witness.with(func(h *history) {
		for _, workload := range restarting {
			running := 0
			for pod, secrets := range processes {
				if pod.home() != workload.home() || !strings.HasPrefix(pod.name, workload.name) {
					continue
				}
				running++
				for name, data := range secrets {
					copied := h.items[place{pod.cluster, "secret", pod.namespace, name}]
					if copied == nil || !maps.EqualFunc(data, copied.data, func(has []byte, want string) bool { return bytes.Equal(has, []byte(want)) }) {
						faults = append(faults, fmt.Errorf("%v runs with an old value of %s", pod, name))
					}
				}
			}
			if running == 0 || h.workloads[workload] == nil || h.workloads[workload].available == 0 {
				faults = append(faults, fmt.Errorf("%v has no available pod", workload))
			}
		}
	})
	return errors.Join(faults...)
}
