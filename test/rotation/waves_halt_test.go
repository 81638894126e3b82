package rotation_test

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// incident is a source with two waves, and a labelled Deployment in each.
type incident struct {
	story
	db, good     *corev1.Secret
	canary, prod *appsv1.Deployment
}

func newIncident(t *testing.T, annotations ...string) incident {
	t.Helper()
	in := incident{story: newStory(t, withRestarts...)}
	in.db = harness.Annotated(harness.Annotated(harness.Source("db"), v1alpha1.AnnotationWaves+"=env=canary", v1alpha1.AnnotationSoak+"=1s"), annotations...)
	in.Create(in.db)
	createTenants(in.Garden, "canary", "prod")
	in.canary, in.prod = harness.Restarting(standin.Deployment("tenant-canary", "api", "db")), harness.Restarting(standin.Deployment("tenant-prod", "api", "db"))
	in.canary.Spec.Template.Spec.Containers[0].ReadinessProbe = &corev1.Probe{ProbeHandler: corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"check"}}}}
	in.Create(in.canary, in.prod)
	in.podCluster().awaitRunning(in.db, in.canary, in.prod)
	in.AwaitWave(in.db, 2, v1alpha1.ReasonDelivered)
	in.good = in.db.DeepCopy()
	return in
}

// assertStaysAt waits until the Delivery has that many waves open and the reason. Once the controller is quiet, it checks that this
// is still so, and that production still has the good value. It returns the Delivery's message.
func (in incident) assertStaysAt(open int32, reason string) string {
	in.T.Helper()
	in.AwaitWave(in.db, open, reason)
	in.AwaitQuiet()
	_, message := in.AwaitWave(in.db, open, reason)
	assertKeepsValue(in.Garden, in.good, "prod")
	return message
}

// awaitHaltSaying waits until the first wave has halted with a message that has all the parts.
func (in incident) awaitHaltSaying(parts ...string) {
	in.T.Helper()
	in.AwaitTrue("the halt to say "+strings.Join(parts, " and "), func() bool {
		_, message := in.AwaitWave(in.db, 1, v1alpha1.ReasonHalted)
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(message, part) })
	})
	assertKeepsValue(in.Garden, in.good, "prod")
}

func (in incident) awaitCanaryRolledOut() {
	in.T.Helper()
	in.AwaitObject(in.canary, "to have rolled out", func() bool {
		status := in.canary.Status
		return status.ObservedGeneration == in.canary.Generation && status.Replicas == 1 && status.UpdatedReplicas == 1 && status.AvailableReplicas == 1
	})
}

func TestFailureStaysWhateverBecomesOfTheCanary(t *testing.T) {
	in := newIncident(t, v1alpha1.AnnotationTenants+"=env", v1alpha1.AnnotationProtected+"=true")
	setValue(in.Cluster, in.db, standin.Bad)
	harness.AssertSays(t, in.assertStaysAt(1, v1alpha1.ReasonHalted), `Deployment "api" has a container, "app", that exited`, "revert the source")
	if explained := in.Allotment("explain", "secret/db", "canary").OK(); strings.Contains(explained, "still to be updated") {
		t.Errorf("the canary's copy is current:\n%s", explained)
	}
	for _, step := range []struct {
		what string
		do   func()
	}{
		{"The team pauses the rollout.", func() { in.Edit(in.canary, func() { in.canary.Spec.Paused = true }) }},
		{"It scales to zero.", func() { in.Edit(in.canary, func() { in.canary.Spec.Replicas = new(int32(0)) }) }},
		{"It deletes the Deployment.", func() { in.Delete(in.canary) }},
		{"The audience is mistyped, and corrected.", func() {
			in.Annotate(in.db, v1alpha1.AnnotationTenants+"=evn")
			in.AwaitObject(harness.Delivery(harness.GardenNamespace, "secret.db"), "to hold the removals", func() bool { return in.Controller.Metrics().Sum("allotment_copies_removal_held") == 2 })
			in.Annotate(in.db, v1alpha1.AnnotationTenants+"=env")
		}},
		{"Production's copy is deleted.", func() { in.Delete(harness.CopyOf(in.db, "prod")); in.AwaitCurrent(in.good, "prod") }},
		{"It is given the new value by hand.", func() {
			setValue(in.Cluster, harness.CopyOf(in.db, "prod"), standin.Bad)
			in.AwaitCurrent(in.good, "prod")
		}},
		{"The Delivery is deleted while the controller is down.", func() {
			in.Kill()
			in.Delete(harness.Delivery(harness.GardenNamespace, "secret.db"))
			in.Start(withRestarts...)
		}},
	} {
		t.Log(step.what)
		step.do()
		in.assertStaysAt(1, v1alpha1.ReasonHalted)
	}

	t.Log("An edit of the waves lets nobody in, and neither does taking them away.")
	in.Annotate(in.db, v1alpha1.AnnotationWaves+"=env=prod")
	harness.AssertSays(t, in.assertStaysAt(0, v1alpha1.ReasonHalted), "before the waves were edited")
	in.Annotate(in.db, v1alpha1.AnnotationWaves+"-", v1alpha1.AnnotationSoak+"-", v1alpha1.AnnotationUnset+"=waves, soak")
	in.assertStaysAt(0, v1alpha1.ReasonHalted)
	in.Restart(withRestarts...)
	message := in.assertStaysAt(0, v1alpha1.ReasonHalted)

	t.Log("A promotion ends it, and a source without waves then has no record.")
	in.Delete(in.prod)
	in.Shell(in.QuotedCommand(message) + " --yes").OK()
	in.AwaitCurrent(in.db, "prod")
	in.AwaitGone(recordOf(in.db))
}

func TestSecondBadValueHaltsAfterARevert(t *testing.T) {
	in := newIncident(t)
	in.Edit(in.canary, func() {
		in.canary.Spec.Strategy, in.canary.Spec.ProgressDeadlineSeconds = appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}, new(int32(3))
	})
	setValue(in.Cluster, in.db, standin.Unready)
	harness.AssertSays(t, in.assertStaysAt(1, v1alpha1.ReasonHalted), "no progress for its deadline")

	t.Log("The canary is still down when the next value comes, but not because of the stable one.")
	in.Edit(in.db, func() { in.db.Data = maps.Clone(in.good.Data) })
	in.AwaitWave(in.db, 2, v1alpha1.ReasonDelivered)
	setValue(in.Cluster, in.db, standin.Unready+" again")
	harness.AssertSays(t, in.assertStaysAt(1, v1alpha1.ReasonInProgress), "still to be restarted")
	in.podCluster().letAMinutePass(in.canary)
	in.assertStaysAt(1, v1alpha1.ReasonHalted)
}

// Kubernetes records the start of a rollout in one write of the status, and does not repeat that write after a conflict. A Recreate
// Deployment then keeps the condition of its last rollout for good, and its progress deadline never applies.
func TestRolloutThatKubernetesTakesForFinishedStillHalts(t *testing.T) {
	in := newIncident(t)
	in.Edit(in.canary, func() {
		in.canary.Spec.Strategy, in.canary.Spec.ProgressDeadlineSeconds = appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}, new(int32(5))
	})
	progressing := func(c appsv1.DeploymentCondition) bool { return c.Type == appsv1.DeploymentProgressing }
	finished := in.canary.Status.Conditions[slices.IndexFunc(in.canary.Status.Conditions, progressing)]
	setValue(in.Cluster, in.db, standin.Unready)
	in.AwaitObject(in.canary, "to have its new pod, and the old condition", func() bool {
		status := &in.canary.Status
		if status.UpdatedReplicas != 1 || status.AvailableReplicas != 0 {
			return false
		}
		status.Conditions[slices.IndexFunc(status.Conditions, progressing)] = finished
		return in.Client.Status().Update(in.Context(), in.canary) == nil
	})
	in.assertStaysAt(1, v1alpha1.ReasonHalted)
	d := harness.Delivery(harness.GardenNamespace, "secret.db")
	in.AwaitObject(d, "to count the rollout as failed", func() bool { return d.Status.Workloads != nil && d.Status.Workloads.Failed == 1 })
}

func TestCrashAfterTheRolloutHaltsDuringTheSoak(t *testing.T) {
	in := newIncident(t, v1alpha1.AnnotationSoak+"-")
	setValue(in.Cluster, in.db, standin.Late)
	in.AwaitWave(in.db, 1, v1alpha1.ReasonHalted)
	in.Edit(in.canary, func() { in.canary.Spec.Replicas = new(int32(0)) })
	in.assertStaysAt(1, v1alpha1.ReasonHalted)
}

func TestWaveWhoseWorkloadsProveNothingAwaitsPromotion(t *testing.T) {
	in := newIncident(t)
	in.Edit(in.canary, func() { in.canary.Spec.Paused = true })
	in.awaitWorkloads(in.db, v1alpha1.DeliveryWorkloads{Wanted: 1, Current: 1})
	in.Rotate(in.db)
	harness.AssertSays(t, in.assertStaysAt(1, v1alpha1.ReasonAwaitingPromotion), "none has proved", "it is paused")
	in.Allotment("promote", "secret/db").Fails("--yes")
	in.Edit(in.canary, func() { in.canary.Spec.Paused = false })
	in.podCluster().awaitRunning(in.db, in.canary, in.prod)
}

func TestHaltNamesTheQuotaAndAdvisesNoRevert(t *testing.T) {
	in := newIncident(t)
	in.Edit(in.canary, func() { in.canary.Spec.ProgressDeadlineSeconds = new(int32(3)) })
	full := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: "tenant-canary", Name: "full"}, Spec: corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{"pods": resource.MustParse("1")}}}
	in.Create(full)
	in.AwaitObject(full, "to be in force", func() bool { return len(full.Status.Used) > 0 })
	in.Rotate(in.db)
	if message := in.assertStaysAt(1, v1alpha1.ReasonHalted); !strings.Contains(message, "exceeded quota: full") || strings.Contains(message, "revert") {
		t.Errorf("the Delivery says: %s", message)
	}

	t.Log("The failure ends once the workload has run well.")
	in.Delete(full)
	podCluster{in.Allowing(harness.LongestTimer), in.node}.awaitRunning(in.db, in.canary, in.prod)
}

func TestRestartWhoseReplyWasLostDoesNotHaltTheNextRotation(t *testing.T) {
	in := newIncident(t)
	lost := in.Proxy.LoseReplies(harness.Match{Verb: "patch", Resource: "deployments", Namespace: "tenant-canary"})
	in.Rotate(in.db)
	in.AwaitHits(lost, 1)
	lost.Lift()
	in.podCluster().awaitRunning(in.db, in.canary, in.prod)
	in.AwaitWave(in.db, 2, v1alpha1.ReasonDelivered)

	in.good = in.db.DeepCopy()
	in.Rotate(in.db)
	harness.AssertSays(t, in.assertStaysAt(1, v1alpha1.ReasonInProgress), "still to be restarted")
}

func TestHaltAdvisesARevertOnceTheValueFailsAfterAnotherCause(t *testing.T) {
	t.Parallel()
	for value, symptom := range map[string]string{standin.Bad: "exited", standin.Unready: "no progress for its deadline"} {
		t.Run(symptom, func(t *testing.T) {
			in := newIncident(t)
			in.Edit(in.canary, func() { in.canary.Spec.ProgressDeadlineSeconds = new(int32(5)) })
			refused := in.Proxy.Fail(harness.Match{Verb: "patch", Resource: "deployments"}, http.StatusForbidden)
			setValue(in.Cluster, in.db, value)
			in.awaitHaltSaying("could not be restarted", "see to that cause")
			refused.Lift()
			in.awaitHaltSaying(symptom, "revert the source")
		})
	}
}

func TestCrashIsNamedThoughTheRestartIsStillRefused(t *testing.T) {
	in := newIncident(t)
	defer in.Proxy.Fail(harness.Match{Verb: "patch", Resource: "deployments"}, http.StatusForbidden).Lift()
	setValue(in.Cluster, in.db, standin.Bad)
	in.awaitHaltSaying("could not be restarted")
	in.Edit(in.canary, func() { in.canary.Spec.Replicas = new(int32(2)) })
	in.awaitHaltSaying("exited", "revert the source")
}

func TestHaltFollowsItsOtherCausesAndAdvisesNoRevert(t *testing.T) {
	in := newIncident(t)
	conf := harness.Secret("tenant-canary", "conf", "a=b")
	in.Create(conf)
	in.Edit(in.canary, func() {
		in.canary.Spec.Template.Spec.Containers[0].EnvFrom = standin.Template("api", "db", "conf").Spec.Containers[0].EnvFrom
	})
	in.awaitCanaryRolledOut()
	in.Delete(conf)
	refused := in.Proxy.Fail(harness.Match{Verb: "patch", Resource: "deployments"}, http.StatusForbidden)
	in.Rotate(in.db)
	in.awaitHaltSaying(`Secret "conf" does not exist`, "see to that cause")
	in.Create(harness.Secret("tenant-canary", "conf", "a=b"))
	in.awaitHaltSaying("could not be restarted", "see to that cause")
	refused.Lift()
	in.podCluster().awaitRunning(in.db, in.canary, in.prod)
}

func TestHaltAdvisesARevertOnceOnlyTheSourcesOwnKeyIsMissing(t *testing.T) {
	in := newIncident(t)
	conf := harness.Secret("tenant-canary", "conf", "a=b")
	in.Create(conf)
	in.Edit(in.canary, func() {
		spec := &in.canary.Spec.Template.Spec
		spec.InitContainers = []corev1.Container{{Name: "init", Image: "init", EnvFrom: standin.Template("api", "conf").Spec.Containers[0].EnvFrom}}
		token := &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: "db"}, Key: "token"}
		spec.Containers[0].Env = []corev1.EnvVar{{Name: "TOKEN", ValueFrom: &corev1.EnvVarSource{SecretKeyRef: token}}}
	})
	in.awaitCanaryRolledOut()
	in.Delete(conf)
	in.Edit(in.db, func() { in.db.Data = map[string][]byte{"tokne": []byte("new")} })
	in.awaitHaltSaying(`Secret "conf" does not exist`, "see to that cause")
	in.Create(harness.Secret("tenant-canary", "conf", "a=b"))
	in.awaitHaltSaying(`Secret "db" has no key "token"`, "revert the source")
}
