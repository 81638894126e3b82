package rotation_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// newBusyStory returns a story, and a function that keeps every worker of the restart controller busy until its fault is lifted.
// The Delivery's controller reads the workloads itself, so it can then see a state that no restart worker ever sees.
func newBusyStory(t *testing.T) (s story, occupy func() *harness.Fault) {
	t.Helper()
	const workers = 10
	s = newStory(t, append([]string{"--max-concurrent-restarts=20"}, withRestarts...)...)
	busy := harness.Source("busy")
	s.Create(busy)
	for i := range workers {
		name := fmt.Sprint("t", i)
		createTenants(s.Garden, name)
		s.Create(harness.Restarting(standin.Deployment(harness.NamespaceOf(name), "app", "busy")))
	}
	return s, func() *harness.Fault {
		s.awaitWorkloads(busy, v1alpha1.DeliveryWorkloads{Wanted: workers, Current: workers})
		s.AwaitAged(time.Now(), 3*time.Second)
		stall := s.Proxy.Stall(harness.Match{Verb: "list", Resource: "pods"})
		s.Rotate(busy)
		s.AwaitHits(stall, workers)
		return stall
	}
}

func TestDeliveryCountsAWorkloadThatCaughtUpWhileAllWorkersWereBusy(t *testing.T) {
	s, occupy := newBusyStory(t)
	cluster, db := s.podCluster(), harness.Source("db")
	s.Create(db)
	createTenants(s.Garden, "shop")
	api := harness.Restarting(standin.Deployment("tenant-shop", "api", "db"))
	s.Create(api)
	s.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 1, Current: 1})

	stall := occupy()
	s.Rotate(db)
	s.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 1})

	t.Log("The owner rolls the workload out, so it is current again before a worker has seen it wait.")
	s.AwaitAged(time.Now(), 3*time.Second)
	s.Edit(api, func() { metav1.SetMetaDataAnnotation(&api.Spec.Template.ObjectMeta, "build", "2") })
	cluster.awaitRunning(db, api)
	s.AwaitTrue("the old pod to go", func() bool { return len(cluster.podsOf(api)) == 1 })
	// The rollout has caused a reconcile of the Delivery. Let that finish, so that only the worker which finds no restart needed
	// can cause the next one.
	s.AwaitQuiet()
	stall.Lift()
	s.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 1, Current: 1})
	cluster.assertRestarts(1, api)
}

func TestWaveDoesNotWaitForAWorkloadThatCameAndWentWhileAllWorkersWereBusy(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(story, *appsv1.Deployment){
		"deleted": func(s story, d *appsv1.Deployment) { s.Delete(d) },
		"no longer user": func(s story, d *appsv1.Deployment) {
			s.Edit(d, func() { d.Spec.Template.Spec.Containers[0].EnvFrom = nil })
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, occupy := newBusyStory(t)
			db := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationWaves+"=env=canary")
			s.Create(db)
			createTenants(s.Garden, "canary", "prod")

			s.AwaitWave(db, 2, v1alpha1.ReasonDelivered)
			stall := occupy()
			api := harness.Restarting(standin.Deployment("tenant-canary", "api", "db"))
			s.Create(api)
			s.podCluster().awaitRunning(db, api)
			s.Rotate(db)
			s.AwaitTrue("the wave to wait for the workload", func() bool {
				_, message := s.AwaitWave(db, 1, v1alpha1.ReasonInProgress)
				return strings.Contains(message, `Deployment "api" is still to be restarted`)
			})
			s.AwaitQuiet()
			leave(s, api)
			s.AwaitQuiet()
			stall.Lift()
			s.AwaitWave(db, 1, v1alpha1.ReasonAwaitingPromotion)
		})
	}
}
