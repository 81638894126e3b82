package chaos

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file has the fleet's workloads, and the check that they run with the present values.

const (
	deployment  = "deployment"
	statefulSet = "statefulset"

	fragileName = "worker"
)

var (
	// The fragile workloads read the key of riskySource that may crash them. The canary is the one in the first wave,
	// and has the strategy Recreate.
	canary           = workloadRef(hub, deployment, firstWave, fragileName)
	fragileWorkloads = []objectRef{canary, workloadRef(member, statefulSet, secondWave, fragileName), workloadRef(member, deployment, lastWave, fragileName)}
	// sturdyWorkload reads the other key, so no value crashes it. The first wave therefore always has a healthy workload, and
	// only the canary's failure can keep the second wave closed.
	sturdyWorkload = workloadRef(hub, statefulSet, firstWave, "sturdy")

	// The remaining workloads read appSource and leaseSource. unlabelledWorkload has not asked for restarts, so its pod
	// keeps old values in use.
	unlabelledWorkload = workloadRef(member, deployment, secondWave, "legacy")
	apiWorkloads       = []objectRef{
		workloadRef(hub, deployment, firstWave, "api"), workloadRef(hub, deployment, secondWave, "api"),
		workloadRef(member, deployment, secondWave, "api"), workloadRef(member, statefulSet, lastWave, "api"),
	}

	labelledWorkloads = slices.Concat(apiWorkloads, fragileWorkloads, []objectRef{sturdyWorkload})
	workloads         = append([]objectRef{unlabelledWorkload}, labelledWorkloads...)
)

func workloadRef(c clusterName, kind, tenant, name string) objectRef {
	return objectRef{c, kind, harness.NamespaceOf(tenant), name}
}

// sourcesRead returns the sources of the copies that a workload reads.
func (o objectRef) sourcesRead() []objectRef {
	if o.name == fragileName || o == sturdyWorkload {
		return []objectRef{riskySource}
	}
	return []objectRef{appSource, leaseSource}
}

func (o objectRef) podTemplate() corev1.PodTemplateSpec {
	template := standin.Template(o.name, o.sourcesRead()[0].name)
	container := &template.Spec.Containers[0]
	readKey := func(source objectRef, key string) {
		ref := &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: source.name}, Key: key}
		container.Env = []corev1.EnvVar{{Name: key, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: ref}}}
	}
	if o == sturdyWorkload {
		container.EnvFrom = nil
		readKey(riskySource, "ca")
	} else if o.name != fragileName {
		// The pod reads only the username. Vault's random password may by chance contain the word that crashes a pod.
		readKey(leaseSource, "username")
	}
	template.Spec.TerminationGracePeriodSeconds = new(int64(1))
	return template
}

// newWorkload builds a workload as the run first creates it.
func (o objectRef) newWorkload() client.Object {
	if o.kind == statefulSet {
		s := standin.StatefulSet(o.namespace, o.name)
		// With OrderedReady, Kubernetes would never replace a pod that crashes.
		s.Spec.PodManagementPolicy = appsv1.ParallelPodManagement
		s.Spec.Template = o.podTemplate()
		s.Spec.RevisionHistoryLimit = new(int32(1))
		return s
	}
	d := standin.Deployment(o.namespace, o.name)
	d.Spec.Template = o.podTemplate()
	d.Spec.RevisionHistoryLimit = new(int32(1))
	if o == canary {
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

// asWorkload returns nil if the object is a nil pointer.
func asWorkload(object client.Object) *workload {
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
	return unknownTime
}

// excuseWorkloads tells the model that the run is about to do something that may hide these workloads' crashes from the
// controller.
func (r *run) excuseWorkloads(workloads ...objectRef) {
	r.monitor.withHistory(func(h *history) { h.excused.Insert(workloads...) })
}

// excuseWorkloadsIn excuses a cluster's fragile workloads before an outage, in which the node cannot report a crash.
func (r *run) excuseWorkloadsIn(c clusterName) {
	r.excuseWorkloads(slices.DeleteFunc(slices.Clone(fragileWorkloads), func(ref objectRef) bool { return ref.cluster != c })...)
}

// secretsByPod returns the Secrets that each running pod has read, as the stand-in nodes have recorded them.
func (r *run) secretsByPod() map[objectRef]map[string]map[string][]byte {
	all := map[objectRef]map[string]map[string][]byte{}
	for c, s := range r.clusters {
		for _, p := range s.node.Running() {
			all[objectRef{c, "pod", p.Namespace, p.Pod}] = p.Secrets
		}
	}
	return all
}

// checkWorkloadsCurrent fails unless each workload that asks for restarts has an available pod, and runs with what its
// copies have.
func (r *run) checkWorkloadsCurrent() error {
	var problems []error
	secretsByPod := r.secretsByPod()
	r.monitor.withHistory(func(h *history) {
		for _, workload := range labelledWorkloads {
			running := 0
			for pod, secrets := range secretsByPod {
				if pod.namespaceRef() != workload.namespaceRef() || !strings.HasPrefix(pod.name, workload.name) {
					continue
				}
				running++
				for name, data := range secrets {
					copied := h.latest[objectRef{pod.cluster, "secret", pod.namespace, name}]
					if copied == nil || !maps.EqualFunc(data, copied.data, func(has []byte, want string) bool { return bytes.Equal(has, []byte(want)) }) {
						problems = append(problems, fmt.Errorf("%v runs with an old value of %s", pod, name))
					}
				}
			}
			if running == 0 || h.workloads[workload] == nil || h.workloads[workload].available == 0 {
				problems = append(problems, fmt.Errorf("%v has no available pod", workload))
			}
		}
	})
	return errors.Join(problems...)
}
