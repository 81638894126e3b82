package members

import (
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestWavesJudgeATenantInAMemberThoughItHasNoNamespaceInTheHub(t *testing.T) {
	inParallel(t)
	hub, paris := harness.NewCluster(t).Garden(), harness.NewCluster(t)
	login := paris.AdmitHub(hub.Allotment("member-rbac", "--restart-workloads").OK())
	hub.Start("--restart-workloads")
	hub.AddMember("paris", login)
	hub.Label(harness.MemberCluster("paris", "paris"), "region=eu")
	db := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationWaves+"=stage=canary", v1alpha1.AnnotationSoak+"=0s")
	newCanary := func() *v1alpha1.Tenant {
		tenant := harness.Labelled(inEU("canary"), "stage=canary")
		tenant.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain
		return tenant
	}
	canary := newCanary()
	hub.Create(db, canary, harness.Tenant("prod"))
	paris.AwaitCurrent(db, "canary")
	hub.AwaitReady("canary", "prod")

	t.Log("The Tenant is made again, and finds only its namespace in the member.")
	hub.Delete(canary)
	hub.AwaitGone(canary)
	hub.Label(harness.Namespace("tenant-canary"), v1alpha1.LabelTenant+"-")
	hub.Annotate(harness.Namespace("tenant-canary"), v1alpha1.AnnotationTenantUID+"-")
	canary = newCanary()
	hub.Create(canary)
	hub.AwaitReason("canary", v1alpha1.ReasonNamespaceConflict)

	t.Log("Its workload belongs to the first wave, so the second waits for its restart.")
	hub.AwaitAged(time.Now(), time.Second)
	api := harness.Restarting(standin.Deployment("tenant-canary", "api", "db"))
	paris.Create(api)
	api.Status = appsv1.DeploymentStatus{
		ObservedGeneration: 1, Replicas: 1, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1,
		Conditions: []appsv1.DeploymentCondition{{Type: appsv1.DeploymentAvailable, Status: corev1.ConditionTrue}},
	}
	paris.Must(paris.Client.Status().Update(t.Context(), api))
	delivery := harness.Delivery(harness.GardenNamespace, "secret.db")
	hub.AwaitObject(delivery, "to count the workload as current", func() bool {
		return delivery.Status.Workloads != nil && delivery.Status.Workloads.Current == 1
	})
	hub.Rotate(db)
	paris.AwaitCurrent(db, "canary")
	hub.AwaitTrue("the wave to wait for the workload", func() bool {
		_, message := hub.AwaitWave(db, 1, v1alpha1.ReasonInProgress)
		return strings.Contains(message, `Deployment "api" is still to be restarted`)
	})

	t.Log("Paused, it is not waited for, and proves nothing.")
	hub.Annotate(canary, v1alpha1.AnnotationPaused+"=true")
	hub.AwaitWave(db, 1, v1alpha1.ReasonAwaitingPromotion)
}
