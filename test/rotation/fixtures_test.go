package rotation_test

import (
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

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
	c := harness.NewCluster(t, append([]string{controlplane.QuotaController}, standin.Controllers...)...)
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

// letAMinutePass moves the workloads' last restart into the past, which spares a story the wait between two.
func (s podCluster) letAMinutePass(workloads ...client.Object) {
	s.T.Helper()
	for _, w := range workloads {
		s.Edit(w, func() { harness.AgeRestart(w) })
	}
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

// recordOf returns an empty Secret with the name of the one in which the controller records a source's rotation.
func recordOf(source *corev1.Secret) *corev1.Secret {
	return harness.Secret(harness.GardenNamespace, "rotation.secrets."+source.Name)
}

func manualWaves(name string, data ...string) *corev1.Secret {
	return harness.Annotated(harness.Source(name, data...), v1alpha1.AnnotationWaves+"=env=dev; env=staging", v1alpha1.AnnotationSoak+"=manual")
}
