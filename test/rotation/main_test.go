// Package rotation_test has the stories of a new value on its way to the pods: which workloads are restarted and when, how waves
// open, halt and are recorded, and when `wait --unused` may say that the old value is no longer in use.
//
// Kubernetes' own controllers run the workloads. The fake node in hack/standin runs their pods.
package rotation_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// shortRestartDelay is the shortest delay allowed. The margin is half of the delay, so a pod certainly has a new value if it starts
// more than a second after the change.
const shortRestartDelay = "--restart-delay=2s"

var withRestarts = []string{"--restart-workloads", shortRestartDelay}

// podCluster is a cluster in which pods run.
type podCluster struct {
	*harness.Cluster
	node *standin.Node
}

func newPodCluster(t *testing.T) podCluster {
	t.Helper()
	c := harness.NewFreshCluster(t, controlplane.Options{Controllers: append([]string{controlplane.QuotaController}, standin.Controllers...)})
	node, err := standin.Start(t.Context(), c.Config, 300*time.Millisecond)
	c.Must(err)
	return podCluster{c, node}
}

// story is a podCluster with a garden.
type story struct {
	*harness.Garden
	node *standin.Node
}

func newStory(t *testing.T, flags ...string) story {
	t.Helper()
	t.Parallel()
	hub := newPodCluster(t)
	s := story{hub.Garden(), hub.node}
	s.Start(flags...)
	return s
}

func (s story) podCluster() podCluster { return podCluster{s.Cluster, s.node} }

// createTenants creates Tenants, each with its name as the label env, and waits for them.
func createTenants(g *harness.Garden, names ...string) {
	g.T.Helper()
	for _, name := range names {
		g.Create(harness.Labelled(harness.Tenant(name), "env="+name))
	}
	g.AwaitReady(names...)
}

// checkRunning returns an error unless some pods whose names start with prefix run, and all of them have the value that source had
// when it was last read or written.
func (s podCluster) checkRunning(source *corev1.Secret, namespace, prefix string) error {
	seen := 0
	for _, p := range s.node.Running() {
		if p.Namespace != namespace || !strings.HasPrefix(p.Pod, prefix) {
			continue
		}
		seen++
		if !maps.EqualFunc(p.Secrets[source.Name], source.Data, bytes.Equal) {
			return fmt.Errorf("the pod %s has another value", p.Pod)
		}
	}
	if seen == 0 {
		return errors.New("no pod runs")
	}
	return nil
}

// awaitRunning waits until the workloads' pods all run with the value that source had when it was last read or written.
func (s podCluster) awaitRunning(source *corev1.Secret, workloads ...client.Object) {
	s.T.Helper()
	for _, w := range workloads {
		s.Await(w.GetName()+" to run with the value", func() error { return s.checkRunning(source, w.GetNamespace(), w.GetName()) })
		if d, ok := w.(*appsv1.Deployment); ok {
			s.AwaitObject(d, "to be rolled out", func() bool {
				allAvailable := d.Status.AvailableReplicas == *d.Spec.Replicas
				noOldPods := d.Status.Replicas == d.Status.UpdatedReplicas
				return d.Status.ObservedGeneration == d.Generation && allAvailable && noOldPods
			})
		}
	}
}

// assertRestarts checks how often each workload was restarted. It reads the generation, which counts every change of the spec,
// including any that the story made.
func (s podCluster) assertRestarts(want int64, workloads ...client.Object) {
	s.T.Helper()
	for _, w := range workloads {
		s.Get(w)
		if w.GetGeneration()-1 != want {
			s.T.Errorf("%s/%s was changed %d times, want %d", w.GetNamespace(), w.GetName(), w.GetGeneration()-1, want)
		}
	}
}

// letAMinutePass moves the workloads' last restart into the past, which spares a story the wait between two.
func (s podCluster) letAMinutePass(workloads ...client.Object) {
	s.T.Helper()
	for _, w := range workloads {
		s.Edit(w, func() { harness.AgeRestart(w) })
	}
}

// awaitWorkloads waits until a Delivery describes the source as it was last read or written, with these counts.
func (s story) awaitWorkloads(source *corev1.Secret, want v1alpha1.DeliveryWorkloads) {
	s.T.Helper()
	d := harness.DeliveryOf(source)
	s.AwaitObject(d, fmt.Sprintf("to count the workloads %+v", want), func() bool {
		copiesCurrent := d.Status.SourceVersion == source.ResourceVersion && d.Status.Current == d.Status.Wanted
		return copiesCurrent && d.Status.Workloads != nil && *d.Status.Workloads == want
	})
}

func setValue(c *harness.Cluster, source *corev1.Secret, value string) {
	c.T.Helper()
	c.Edit(source, func() { source.Data["token"] = []byte(value) })
}

func readFromVolume(spec *corev1.PodSpec, volume corev1.VolumeSource) {
	spec.Containers[0].EnvFrom = nil
	spec.Volumes = []corev1.Volume{{Name: "secret", VolumeSource: volume}}
	spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "secret", MountPath: "/secret"}}
}

// job returns a Job that reads the Secret db.
func job(namespace, name string) *batchv1.Job {
	template := standin.Template(name, "db")
	template.Spec.RestartPolicy = corev1.RestartPolicyOnFailure
	return &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Spec: batchv1.JobSpec{Template: template}}
}

func (s podCluster) podsOf(w client.Object) []corev1.Pod {
	s.T.Helper()
	var pods corev1.PodList
	s.List(&pods, client.InNamespace(w.GetNamespace()), client.MatchingLabels{"app": w.GetName()})
	return pods.Items
}
