package rotation_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestBadValueHaltsInItsWaveAndARevertHealsIt(t *testing.T) {
	flags := append([]string{"--prune-delay=1h"}, withRestarts...)
	s := newStory(t, flags...)
	cluster, db := s.podCluster(), harness.Annotated(harness.Source("db"), v1alpha1.AnnotationWaves+"=env=empty; env in (canary, paused)\nenv=staging", v1alpha1.AnnotationSoak+"=1s")
	s.Create(db)
	createTenants(s.Garden, "empty", "canary", "paused", "staging", "prod")
	deployment := func(tenant, name string) *appsv1.Deployment {
		d := harness.Restarting(standin.Deployment(harness.NamespaceOf(tenant), name, "db"))
		d.Spec.ProgressDeadlineSeconds = new(int32(3))
		return d
	}
	canary, staging, prod, broken := deployment("canary", "api"), deployment("staging", "api"), deployment("prod", "api"), deployment("empty", "broken")
	broken.Spec.Template.Annotations = map[string]string{standin.Crash: "true"}
	s.Create(canary, staging, prod, broken)
	cluster.awaitRunning(db, canary, staging, prod)
	// A workload that was created at about the same time as its copy may still need a restart. The controller counts it as failed
	// only once it has ruled that out.
	s.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 4, Current: 3, Failed: 1})
	s.Annotate(harness.Tenant("paused"), v1alpha1.AnnotationPaused+"=true")
	s.AwaitReason("paused", v1alpha1.ReasonPaused)
	good := db.DeepCopy()

	t.Log("The new pods crash, while the old ones keep the Deployment available.")
	setValue(s.Cluster, db, standin.Bad)
	_, message := s.AwaitWave(db, 1, v1alpha1.ReasonAwaitingPromotion)
	harness.AssertSays(t, message, "none has proved", `Deployment "broken" was unhealthy before`)
	s.Allotment("promote", "secret/db", "--yes").OK()
	delivery, message := s.AwaitWave(db, 2, v1alpha1.ReasonHalted)
	harness.AssertSays(t, message, "Wave 2 of 4 has failed", `"tenant-canary"`, `Deployment "api"`, "allotment promote secret/db --wave 3")
	harness.AssertSays(t, fmt.Sprint(delivery.Status.Wave.Unproven, delivery.Status.Wave.Ignored), "[1]", `Deployment "broken" was unhealthy before`, "tenant-paused Paused")
	if s.AwaitEvent("db", v1alpha1.ReasonHalted).Type != corev1.EventTypeWarning || s.Controller.Metrics().Sum("allotment_rotations_halted") != 1 {
		t.Error("the halt shows in no Warning, or not in the gauge")
	}
	s.Allotment("wait", "secret/db").Fails("has failed", "tenant-canary", "wave 1", "proved nothing")
	harness.AssertSays(t, s.Allotment("explain", "secret/db", "prod").OK(), "keeps its value until wave 4 opens", `Deployment "api" is restarted`)
	s.Allotment("promote", "secret/db").Fails("--yes")

	t.Log("Neither a kill nor a second bad value lets it through, and a new tenant gets the stable value.")
	s.Create(harness.Tenant("newcomer"))
	s.AwaitCurrent(good, "newcomer")
	cluster.letAMinutePass(canary)
	s.Kill()
	s.Annotate(db, "note=written while the controller was down")
	s.Start(flags...)
	s.AwaitWave(db, 2, v1alpha1.ReasonHalted)
	setValue(s.Cluster, db, standin.Bad+" again")
	s.AwaitWave(db, 1, v1alpha1.ReasonAwaitingPromotion)
	// The canary's wave is shut again. A promotion would race with the restart that puts it back on the stable value.
	s.AwaitObject(canary, "to be restarted for the stable value", func() bool { return canary.Generation == 3 })
	cluster.awaitRunning(good, canary)
	cluster.letAMinutePass(canary)
	s.Allotment("promote", "secret/db", "--yes").OK()
	s.AwaitObject(canary, "to be restarted again", func() bool { return canary.Generation == 4 })
	s.AwaitWave(db, 2, v1alpha1.ReasonHalted)
	assertKeepsValue(s.Garden, good, "staging", "prod")

	t.Log("Nor does a typo that is corrected, or deleting the source and making it again.")
	s.Annotate(db, v1alpha1.AnnotationSoak+"=soon")
	s.AwaitWave(db, 2, v1alpha1.ReasonInvalidSource)
	s.Annotate(db, v1alpha1.AnnotationSoak+"=1s")
	s.AwaitWave(db, 2, v1alpha1.ReasonHalted)
	s.Delete(db)
	s.AwaitObject(delivery, "to have lost its source", func() bool { return delivery.Status.SourceVersion == "" })
	s.Delete(delivery)
	db.ResourceVersion, db.UID = "", ""
	s.Create(db)
	s.AwaitWave(db, 2, v1alpha1.ReasonHalted)
	assertKeepsValue(s.Garden, good, "staging", "prod")

	t.Log("Reverting the source opens all waves at once.")
	s.Annotate(harness.Tenant("paused"), v1alpha1.AnnotationPaused+"-")
	cluster.letAMinutePass(canary)
	s.Edit(db, func() { db.Data = good.Data; harness.Annotated(db, v1alpha1.AnnotationSoak+"=1h") })
	s.AwaitWave(db, 4, v1alpha1.ReasonDelivered)
	s.AwaitObject(canary, "to be restarted for the revert", func() bool { return canary.Generation == 5 })
	cluster.awaitRunning(db, canary)
	cluster.assertRestarts(0, staging, prod)

	t.Log("A good value reaches each wave only when the one before runs with it.")
	s.Delete(broken)
	cluster.letAMinutePass(canary)
	s.Edit(db, func() {
		db.Data["token"] = []byte(harness.Value())
		harness.Annotated(db, v1alpha1.AnnotationSoak+"=1s")
	})
	next := db.DeepCopy()
	s.Proxy.Before(harness.Match{Verb: "update", Resource: "secrets", Namespace: "tenant-prod"}, func(harness.Request) {
		if err := errors.Join(cluster.checkRunning(next, "tenant-canary", "api"), cluster.checkRunning(next, "tenant-staging", "api")); err != nil {
			t.Errorf("production was written too early: %v", err)
		}
	})
	harness.AssertSays(t, s.Allotment("wait", "secret/db", "--unused", "--timeout=80s").OK(), "may be revoked")
	cluster.awaitRunning(db, canary, staging, prod)
	cluster.assertRestarts(1, staging, prod)
}

func TestPromotionIsForOneValueAndSurvivesAKill(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, "--prune-delay=0s")
	db := harness.Annotated(harness.Source("db", "token=first", "admin=first"),
		v1alpha1.AnnotationKeys+"=token, admin", v1alpha1.AnnotationWaves+"=env=dev;\r\nenv=staging;", v1alpha1.AnnotationSoak+"= Manual\n")
	g.Create(db)
	createTenants(g, "dev", "staging", "prod", "leaver")
	g.AwaitWave(db, 3, v1alpha1.ReasonDelivered)
	first := db.DeepCopy()

	next := db.DeepCopy()
	next.APIVersion, next.Kind, next.Data["token"], next.ResourceVersion, next.UID, next.ManagedFields = "v1", "Secret", []byte("second"), "", "", nil
	manifest, err := json.Marshal(harness.Annotated(next, v1alpha1.AnnotationWaves+"=env=dev; env=stagin"))
	g.Must(err)
	harness.AssertSays(t, g.AllotmentWithInput(string(manifest), "plan", "-f", "-").Stdout, "tenant-dev in wave 1 of 3", "wave 2 of Secret garden/db has no recipient")

	setValue(g.Cluster, db, "second")
	_, message := g.AwaitWave(db, 1, v1alpha1.ReasonAwaitingPromotion)
	harness.AssertSays(t, message, "Wave 1 of 3 is done, but proved nothing")
	assertKeepsValue(g, first, "staging", "prod")
	g.AwaitReady("prod")
	if waiting := g.Controller.Metrics().Sum("allotment_copies_waiting"); waiting != 3 {
		t.Errorf("the gauge counts %g waiting copies", waiting)
	}
	g.Kill()
	g.Shell(g.QuotedCommand(message)).OK()
	harness.AssertSays(t, g.Shell(g.QuotedCommand(message)).OK(), "open already")
	g.AssertUnchanged(db)
	g.Start("--prune-delay=0s")
	g.AwaitWave(db, 2, v1alpha1.ReasonAwaitingPromotion)
	g.AwaitCurrent(db, "dev", "staging")

	t.Log("A change of metadata keeps the promotion. A new value starts from the first wave, and the others go back to the stable one.")
	g.Label(db, "team=data")
	g.AwaitWave(db, 2, v1alpha1.ReasonAwaitingPromotion)
	setValue(g.Cluster, db, "third")
	g.AwaitWave(db, 1, v1alpha1.ReasonAwaitingPromotion)
	g.AwaitCurrent(first, "staging")
	assertKeepsValue(g, first, "prod")

	t.Log("Revocations do not wait, and a missing copy gets the stable value.")
	leaver := harness.Tenant("leaver")
	g.Edit(leaver, func() { leaver.Spec.Roles = v1alpha1.Roles{} })
	g.AwaitCopies("leaver")
	g.Delete(harness.CopyOf(db, "staging"))
	g.AwaitCurrent(first, "staging")
	assertKeepsValue(g, first, "prod")
	g.Annotate(db, v1alpha1.AnnotationKeys+"=token")
	g.AwaitData("tenant-prod", "db", "token=first")

	t.Log("What does not parse holds the source.")
	for annotation, cause := range map[string]string{v1alpha1.AnnotationWaves + "=env=dev env=staging": "wave 1", v1alpha1.AnnotationSoak + "=1 day": "neither a duration nor manual"} {
		g.Edit(db, func() {
			harness.Annotated(db, v1alpha1.AnnotationWaves+"=env=dev", v1alpha1.AnnotationSoak+"=manual", annotation).Data["token"] = []byte("fourth")
		})
		g.Allotment("wait", "secret/db").Fails("is held", cause)
		g.AwaitData("tenant-dev", "db", "token=third")
	}
	g.Annotate(db, v1alpha1.AnnotationWaves+"=env=dev", v1alpha1.AnnotationSoak+"=manual")
	g.AwaitWave(db, 1, v1alpha1.ReasonAwaitingPromotion)
	g.Allotment("promote", "secret/db", "--wave=3").Fails("has 2 waves")
	g.Allotment("promote", "secret/db", "--all").OK()
	g.AwaitWave(db, 2, v1alpha1.ReasonDelivered)

	t.Log("Once the rotation is over, a repair does not wait.")
	g.Restart("--prune-delay=0s")
	edited := harness.CopyOf(db, "prod")
	setValue(g.Cluster, edited, "edited")
	g.AwaitData("tenant-prod", "db", "token=fourth")
}

func TestFailedWriteOrAPauseKeepsLaterWavesShut(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	db := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationWaves+"=env=dev", v1alpha1.AnnotationSoak+"=0s")
	g.Create(db)
	createTenants(g, "dev", "prod")
	g.AwaitWave(db, 2, v1alpha1.ReasonDelivered)
	first, garden := db.DeepCopy(), harness.Namespace(harness.GardenNamespace)
	refusal := g.Proxy.Fail(harness.Match{Verb: "update", Resource: "secrets", Namespace: "tenant-dev"}, http.StatusForbidden)

	g.Annotate(garden, v1alpha1.AnnotationPaused+"=true")
	g.AwaitReason("dev", v1alpha1.ReasonPaused)
	g.Rotate(db)
	g.AwaitWave(db, 1, v1alpha1.ReasonPaused)
	g.Annotate(garden, v1alpha1.AnnotationPaused+"-")
	_, message := g.AwaitWave(db, 1, v1alpha1.ReasonHalted)
	harness.AssertSays(t, message, "tenant-dev", "refused by the test")
	assertKeepsValue(g, first, "prod")

	refusal.Lift()
	g.Allowing(harness.LongestTimer).AwaitWave(db, 2, v1alpha1.ReasonDelivered)
	g.AwaitCurrent(db, "prod")
	harness.AssertSays(t, g.AwaitEvent("db", "WaveOpened").Message, "Wave 1 proved nothing")
}
