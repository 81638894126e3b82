package rotation_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func readingKey(name, key string) *appsv1.Deployment {
	d := harness.Restarting(standin.Deployment("tenant-shop", name))
	d.Spec.Template.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "VALUE", ValueFrom: &corev1.EnvVarSource{
		SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: "db"}, Key: key},
	}}}
	return d
}

func TestOnlyAChangeOfAKeyThatItReadsRestartsAWorkload(t *testing.T) {
	s := newStory(t, withRestarts...)
	createTenants(s.Garden, "shop")
	cart, mailer := readingKey("cart", "cart"), readingKey("mailer", "mail")
	s.Create(harness.Secret("tenant-shop", "db", "cart=first", "mail=first"))
	s.AwaitAged(time.Now(), 3*time.Second)
	s.Create(cart, mailer)
	for _, d := range []*appsv1.Deployment{cart, mailer} {
		s.AwaitObject(d, "to run", func() bool { return d.Status.AvailableReplicas == 1 })
	}

	t.Log("A takeover of the same bytes changes none.")
	db := harness.Annotated(harness.Source("db", "cart=first", "mail=first"), v1alpha1.AnnotationOnConflict+"=Adopt")
	s.Create(db)
	s.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 2, Current: 2})
	s.Allotment("wait", "secret/db", "--unused").OK()
	s.podCluster().assertRestarts(0, cart, mailer)

	planned := s.AllotmentWithInput("{apiVersion: v1, kind: Secret, metadata: {name: db, namespace: garden}, stringData: {mail: second}}", "plan", "-f", "-").Stdout
	if !strings.Contains(planned, "Deployment mailer") || strings.Contains(planned, "Deployment cart") {
		t.Errorf("the plan should restart the mailer alone:\n%s", planned)
	}
	s.Edit(db, func() { db.Data["mail"] = []byte("second") })
	s.Allotment("wait", "secret/db", "--unused").OK()
	s.podCluster().assertRestarts(1, mailer)
	s.podCluster().assertRestarts(0, cart)
}

func TestWorkloadThatWaitedForItsCopyIsNotRestartedForAnotherKey(t *testing.T) {
	s := newStory(t, withRestarts...)
	createTenants(s.Garden, "shop")
	db, cart, mailer := harness.Source("db", "cart=first", "mail=first"), readingKey("cart", "cart"), readingKey("mailer", "mail")
	s.Create(cart, mailer)
	s.AwaitTrue("the pods to wait", func() bool { return len(s.podCluster().podsOf(cart))+len(s.podCluster().podsOf(mailer)) == 2 })
	s.Create(db)
	s.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 2, Current: 2})
	s.Edit(db, func() { db.Data["mail"] = []byte("second") })
	s.Allotment("wait", "secret/db", "--unused").OK()
	s.podCluster().assertRestarts(0, cart)
}

func TestWorkloadThatIsMadeJustAfterAChangeIsRestarted(t *testing.T) {
	s := newStory(t, "--restart-workloads", "--restart-delay=8s")
	db, api := harness.Source("db"), harness.Restarting(standin.Deployment("tenant-shop", "api", "db"))
	s.Create(db)
	createTenants(s.Garden, "shop")
	s.Rotate(db)
	s.AwaitCurrent(db, "shop")
	s.AwaitAged(time.Now(), time.Second)
	s.Create(api)
	s.Allotment("wait", "secret/db", "--unused").OK()
	s.podCluster().awaitRunning(db, api)
}

func TestRestartThatIsUndoneIsNotRepeatedWithinTheMinute(t *testing.T) {
	s := newStory(t, withRestarts...)
	db, api, worker := harness.Source("db"), harness.Restarting(standin.Deployment("tenant-shop", "api", "db")), harness.Restarting(standin.Deployment("tenant-shop", "worker", "db"))
	api.Spec.MinReadySeconds = 500 // This keeps the old pod running after a restart.
	s.Create(db)
	createTenants(s.Garden, "shop")
	s.Create(api, worker)
	s.Await("both to run", func() error {
		return errors.Join(s.podCluster().checkRunning(db, "tenant-shop", "api"), s.podCluster().checkRunning(db, "tenant-shop", "worker"))
	})
	s.Rotate(db)
	s.AwaitObject(api, "to be restarted", func() bool { return api.Generation == 2 })
	s.Edit(api, func() { api.Spec.Template.Annotations = nil })
	s.podCluster().awaitRunning(db, worker)
	s.AwaitQuiet()
	s.podCluster().assertRestarts(2, api) // The controller's patch counts, and so does the edit that undid it.
	s.Delete(api)
}

func TestRestartCommandStopsAgainAtAWaveThatHasFailed(t *testing.T) {
	s := newStory(t, shortRestartDelay)
	db := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationWaves+"=env=canary", v1alpha1.AnnotationSoak+"=manual")
	canary, prod := standin.Deployment("tenant-canary", "api", "db"), standin.Deployment("tenant-prod", "api", "db")
	canary.Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
	s.Create(db)
	createTenants(s.Garden, "canary", "prod")
	s.Create(canary, prod)
	s.podCluster().awaitRunning(db, canary, prod)
	setValue(s.Cluster, db, standin.Late)
	s.Allotment("promote", "secret/db", "--all", "--yes").OK()
	s.AwaitWave(db, 2, v1alpha1.ReasonDelivered)
	for range 2 {
		s.Allotment("restart", "secret/db", "--yes").Fails("no more workloads were restarted", "tenant-canary")
	}
	s.podCluster().assertRestarts(0, prod)
}
