package rotation_test

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func withReplicas(d *appsv1.Deployment, n int32) *appsv1.Deployment {
	d.Spec.Replicas = &n
	return d
}

func (s podCluster) awaitAvailable(want int64, rollouts ...*unstructured.Unstructured) {
	s.T.Helper()
	for _, r := range rollouts {
		s.AwaitObject(r, "to be available", func() bool {
			available, _, _ := unstructured.NestedInt64(r.Object, "status", "availableReplicas")
			return available == want
		})
	}
}

func TestRolloutsCountInWavesOnceTheClusterGainsThem(t *testing.T) {
	s := newStory(t, withRestarts...)
	cluster := s.podCluster()
	db := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationWaves+"=env=dev", v1alpha1.AnnotationSoak+"=2s")
	s.Create(db)
	createTenants(s.Garden, "dev", "prod")
	s.AwaitQuiet()
	s.AssertNoRequests(harness.Match{Resource: "rollouts"})

	t.Log("Argo is installed while the controller runs. One Rollout takes its template from a Deployment.")
	startArgo(cluster)
	api := harness.Rollout(harness.Restarting(withReplicas(standin.Deployment("tenant-dev", "api", "db"), 2)))
	referring := harness.Rollout(harness.Restarting(standin.Deployment("tenant-prod", "web")))
	referring.Object["spec"] = map[string]any{"replicas": int64(2), "workloadRef": map[string]any{"apiVersion": "apps/v1", "kind": "Deployment", "name": "web-template"}}
	template := withReplicas(standin.Deployment("tenant-prod", "web", "db"), 0)
	template.Name = "web-template"
	s.Create(template, api, referring)
	cluster.awaitAvailable(2, api, referring)
	delivery := harness.DeliveryOf(db)
	s.Allowing(harness.LongestTimer).AwaitObject(delivery, "to count both", func() bool { return delivery.Status.Workloads != nil && delivery.Status.Workloads.Current == 2 })
	before := api.DeepCopy()

	s.Rotate(db)
	s.Allowing(harness.LongestTimer).AwaitWave(db, 2, v1alpha1.ReasonDelivered)
	s.Allotment("wait", "secret/db", "--unused").OK()
	cluster.awaitRunning(db, api, referring)
	cluster.assertRestarts(1, api, referring)
	cluster.assertRestarts(0, template)
	unstructured.RemoveNestedField(api.Object, "spec", "restartAt")
	if !equality.Semantic.DeepEqual(api.Object["spec"], before.Object["spec"]) {
		t.Errorf("more than restartAt has changed in the spec: %v", api.Object["spec"])
	}

	t.Log("A bad value stops in the first wave, and costs one pod there.")
	cluster.letAMinutePass(api, referring)
	stable := db.DeepCopy()
	setValue(s.Cluster, db, standin.Bad)
	_, message := s.AwaitWave(db, 1, v1alpha1.ReasonHalted)
	harness.AssertContains(t, message, `Rollout "api"`)
	assertKeepsValue(s.Garden, stable, "prod")

	t.Log("Argo is uninstalled. That is no outage.")
	s.Kubectl("delete", "crd", "rollouts.argoproj.io").OK()
	setValue(s.Cluster, db, string(stable.Data["token"]))
	s.AwaitWave(db, 2, v1alpha1.ReasonDelivered)
	s.AwaitTrue("nothing to be unobserved", func() bool { return s.Controller.Unobserved() == 0 })
}

func TestRestartThatArgoCancelsIsAskedForAgain(t *testing.T) {
	t.Parallel()
	hub := newPodCluster(t)
	argo := startArgo(hub)
	s := story{hub.Garden(), hub.node}
	s.Start(withRestarts...)
	db, api := harness.Secret("apps", "db", "token=first"), harness.Rollout(harness.RestartingForAny(standin.Deployment("apps", "api", "db")))
	s.Create(harness.Namespace("apps"), db, api)
	hub.awaitAvailable(1, api)
	hub.awaitRecorded("apps", "secrets/db")

	argo.updating.Store(true)
	argo.cancelNext.Store(true)
	s.Rotate(db)
	s.AwaitTrue("the restart to be cancelled", func() bool { return !argo.cancelNext.Load() })
	harness.AssertSays(t, s.Allotment("who", "secret/db", "-n", "apps").OK(), "Rollout api old")
	s.AwaitAged(time.Now(), time.Second)
	hub.letAMinutePass(api)
	hub.awaitRunning(db, api)

	t.Log("The update is still under way, but now the pods show that the restart has worked.")
	hub.awaitAvailable(1, api)
	hub.letAMinutePass(api)
	s.sitOutTheDelay()
	hub.assertRestarts(2, api)
}

func TestRestartCommandRestartsARollout(t *testing.T) {
	s := newStory(t, shortRestartDelay)
	cluster := s.podCluster()
	startArgo(cluster)
	db, api := harness.Source("db"), harness.Rollout(withReplicas(standin.Deployment("tenant-shop", "api", "db"), 2))
	s.Create(db)
	createTenants(s.Garden, "shop")
	s.Create(api)
	cluster.awaitAvailable(2, api)
	s.Rotate(db)
	s.AwaitCurrent(db, "shop")
	harness.AssertSays(t, s.Allotment("restart", "secret/db", "--yes").OK(), "Rollout api", "Restarted 1 workload")
	s.Allotment("wait", "secret/db", "--unused").OK()
	cluster.awaitRunning(db, api)
	harness.AssertSays(t, s.Allotment("restart", "secret/db", "--yes").OK(), "nothing to restart")
	cluster.assertRestarts(1, api)
}

func TestOtherKindsAreRestartedWithoutTheRightToRollouts(t *testing.T) {
	t.Parallel()
	hub := newPodCluster(t)
	hub.InstallRollouts()
	s := story{hub.Garden(), hub.node}
	s.Proxy.Blind("rollouts")
	s.Start(withRestarts...)
	db, api := harness.Source("db"), harness.Restarting(standin.Deployment("tenant-shop", "api", "db"))
	s.Create(db)
	createTenants(s.Garden, "shop")
	s.Create(api)
	hub.awaitRunning(db, api)
	s.Rotate(db)
	hub.awaitRunning(db, api)
	harness.AssertContains(t, s.Controller.Log(), "allow get, list, watch and patch on rollouts.argoproj.io")
}
