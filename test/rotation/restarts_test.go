package rotation_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestEachWorkloadThatAsksRestartsOnceForAChange(t *testing.T) {
	// If the write of a copy takes longer than the restart margin, the copy gets a later timestamp, which restarts the pods that
	// have waited for it. With the shortest delay that can happen on a busy machine, so the copies are made under a long delay.
	s := newStory(t, "--restart-workloads", "--restart-delay=1m")
	cluster, db, cache, mail := s.podCluster(), harness.Source("db"), harness.Source("cache"), harness.Source("mail")
	createTenants(s.Garden, "shop", "blog", "idle")

	t.Log("The apps are installed before their Secrets are shared, and wait for them.")
	api, migrating := harness.Restarting(standin.Deployment("tenant-shop", "api", "db", "cache", "mail")), harness.Restarting(standin.Deployment("tenant-shop", "init", "db"))
	spec := &migrating.Spec.Template.Spec
	spec.InitContainers, spec.Containers[0].EnvFrom = []corev1.Container{{Name: "init", Image: "app", Env: []corev1.EnvVar{{Name: "TOKEN", ValueFrom: &corev1.EnvVarSource{
		SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: "db"}, Key: "token"},
	}}}}}, nil
	store := harness.Restarting(standin.StatefulSet("tenant-blog", "store"))
	readFromVolume(&store.Spec.Template.Spec, corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "db"}})
	agent := harness.Restarting(&appsv1.DaemonSet{
		ObjectMeta: metav1.ObjectMeta{Namespace: "tenant-blog", Name: "agent"}, Spec: appsv1.DaemonSetSpec{Selector: standin.Selector("agent"), Template: standin.Template("agent")},
	})
	readFromVolume(&agent.Spec.Template.Spec, corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{
		{Secret: &corev1.SecretProjection{LocalObjectReference: corev1.LocalObjectReference{Name: "db"}}},
	}}})
	asking, others := []client.Object{api, migrating, store, agent}, createIneligibleWorkloads(s)
	manifest := api.DeepCopy()
	s.Create(migrating, store, agent)
	applyAsFlux(s, manifest)
	s.Create(db, cache, mail)
	shared := time.Now()
	cluster.awaitRunning(db, asking...)
	s.Annotate(others[0], "note=paused next")
	paused := others[0].(*appsv1.Deployment)
	cluster.awaitRunning(db, paused)
	s.Edit(paused, func() { paused.Spec.Paused = true })
	for _, w := range others {
		s.Get(w)
	}

	t.Log("Nothing that leaves the content as it is restarts anything.")
	s.Label(db, "team=data")
	s.Restart(withRestarts...)
	s.AwaitAged(shared, 3*time.Second)
	s.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 4, Current: 4})
	cluster.assertRestarts(0, asking...)

	planned := s.AllotmentWithInput("{apiVersion: v1, kind: Secret, metadata: {name: db, namespace: garden}, stringData: {token: planned}}", "plan", "-f", "-")
	harness.AssertSays(t, planned.Stdout, "Deployment init tenant-shop is restarted", "Deployment paused tenant-idle is not restarted: it is paused")

	t.Log("Three Secrets change while the controller is down.")
	s.Kill()
	for _, source := range []*corev1.Secret{db, cache, mail} {
		s.Rotate(source)
	}
	s.Start(withRestarts...)
	cluster.awaitRunning(db, asking...)
	cluster.awaitRunning(mail, api)
	s.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 4, Current: 4})
	harness.AssertContains(t, s.AwaitEvent("db", "NotRestarted").Message, `"tenant-idle"`, "is not restarted")
	harness.AssertSays(t, s.Allotment("explain", "secret/db", "idle").OK(), `"paused" is not restarted: it is paused`, "OnDelete", "scaled to zero", "belongs to ConfigMap", `is "yes"`)
	if restarts := s.Controller.Metrics().Sum("allotment_restarts_total"); restarts != 4 {
		t.Errorf("the metric counts %g restarts", restarts)
	}

	t.Log("GitOps applies the same manifest again, the controller is killed, and the Secret is revoked.")
	applyAsFlux(s, manifest)
	cluster.letAMinutePass(asking...)
	s.Kill()
	s.Start(withRestarts...)
	s.Withdraw(cache)
	s.AwaitCopies("shop", "db", "mail")
	s.AwaitQuiet()
	cluster.assertRestarts(1, asking...)
	s.AssertNoRequests(harness.Match{Verb: "patch", Namespace: "tenant-idle", Resource: "deployments"})
	for _, resource := range []string{"statefulsets", "cronjobs", "jobs", "pods"} {
		s.AssertNoRequests(harness.Match{Verb: harness.Write, Namespace: "tenant-idle", Resource: resource})
	}
	s.AssertNoRequests(harness.Match{Verb: "watch", Resource: "pods"})
}

// applyAsFlux is a server-side apply with force, as Flux makes it.
func applyAsFlux(s story, d *appsv1.Deployment) {
	s.T.Helper()
	d = d.DeepCopy()
	d.APIVersion, d.Kind = "apps/v1", "Deployment"
	manifest, err := json.Marshal(d)
	s.Must(err)
	s.KubectlWithInput(string(manifest), "apply", "--server-side", "--force-conflicts", "--field-manager=kustomize-controller", "--filename=-").OK()
}

// createIneligibleWorkloads creates workloads that use db, but must not be restarted. The caller pauses the first of them once it
// runs.
func createIneligibleWorkloads(s story) []client.Object {
	s.T.Helper()
	deployment := func(name string) *appsv1.Deployment {
		return harness.Restarting(standin.Deployment("tenant-idle", name, "db"))
	}
	zero, owned, operator := deployment("zero"), deployment("owned"), harness.ConfigMap("tenant-idle", "operator")
	s.Create(operator)
	zero.Spec.Replicas = new(int32(0))
	owned.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(operator, corev1.SchemeGroupVersion.WithKind("ConfigMap"))}
	manual := harness.Restarting(standin.StatefulSet("tenant-idle", "manual", "db"))
	manual.Spec.UpdateStrategy.Type = appsv1.OnDeleteStatefulSetStrategyType
	nightly := harness.Restarting(&batchv1.CronJob{
		ObjectMeta: metav1.ObjectMeta{Namespace: "tenant-idle", Name: "nightly"},
		Spec:       batchv1.CronJobSpec{Schedule: "@daily", JobTemplate: batchv1.JobTemplateSpec{Spec: job("", "nightly").Spec}},
	})
	all := []client.Object{
		deployment("paused"), zero, owned, manual, nightly, standin.Deployment("tenant-idle", "unlabelled", "db"),
		harness.Labelled(deployment("misspelt"), v1alpha1.LabelOnRotation+"=yes"), harness.Labelled(deployment("reloading"), v1alpha1.LabelOnRotation+"=reload"),
	}
	s.Create(all...)
	return all
}

func TestFlappingSourceRestartsAWorkloadOnceAMinuteAtMost(t *testing.T) {
	if testing.Short() {
		t.Skip("It sits out the minute between two restarts.")
	}
	s := newStory(t, withRestarts...)
	cluster, db, api := s.podCluster(), harness.Source("db"), harness.Restarting(standin.Deployment("tenant-shop", "api", "db"))
	s.Create(db)
	createTenants(s.Garden, "shop")
	s.Create(api)
	cluster.awaitRunning(db, api)
	flap := func() {
		tick := time.NewTicker(100 * time.Millisecond)
		defer tick.Stop()
		for range 60 {
			s.Rotate(db)
			<-tick.C
		}
	}
	flap()
	first := time.Now()
	cluster.awaitRunning(db, api)
	flap()
	s.Kill()
	s.Start(withRestarts...)
	podCluster{s.Allowing(time.Minute), s.node}.awaitRunning(db, api)
	if took := time.Since(first); took < time.Minute-7*time.Second {
		t.Errorf("the second restart came after %s", took)
	}
	cluster.assertRestarts(2, api)
}

func TestRestartsTakeTurnsAndAFailedOneFreesItsSlot(t *testing.T) {
	flags := append([]string{"--max-concurrent-restarts=2", "--leader-elect"}, withRestarts...)
	s := newStory(t, flags...)
	cluster, db := s.podCluster(), harness.Source("db")
	s.Create(db)
	createTenants(s.Garden, "a", "b", "c")
	var all []client.Object
	for _, place := range [][2]string{{"a", "one"}, {"a", "two"}, {"b", "one"}, {"c", "one"}} {
		d := harness.Restarting(standin.Deployment(harness.NamespaceOf(place[0]), place[1], "db"))
		d.Spec.ProgressDeadlineSeconds = new(int32(3))
		all = append(all, d)
	}
	s.Create(all...)
	cluster.awaitRunning(db, all...)
	standby := s.Through(s.Proxy.Config).Launch(flags...)
	standby.AwaitReady()

	// The proxy sees each patch before the server does, so it can tell what is rolling at that moment.
	var most atomic.Int64
	s.Proxy.Before(harness.Match{Verb: "patch", Resource: "deployments"}, func(r harness.Request) {
		var list appsv1.DeploymentList
		if err := s.Client.List(s.Context(), &list); err != nil {
			t.Error(err)
		}
		rolling := slices.DeleteFunc(list.Items, func(d appsv1.Deployment) bool {
			return d.Generation == 1 || strings.Contains(d.Status.String(), "ProgressDeadlineExceeded")
		})
		most.Store(max(most.Load(), int64(len(rolling))))
		if len(rolling) >= 2 || slices.ContainsFunc(rolling, func(d appsv1.Deployment) bool { return d.Namespace == r.Namespace }) {
			t.Errorf("%s/%s was restarted while %d others were rolling", r.Namespace, r.Name, len(rolling))
		}
	})
	setValue(s.Cluster, db, standin.Bad)
	s.AwaitTrue("the first restarts", func() bool { return s.Controller.Metrics().Sum("allotment_restarts_total") >= 2 })
	s.Stop()
	s.Controller = standby
	story{&harness.Garden{Cluster: s.Allowing(harness.LongestTimer)}, s.node}.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 4, Failed: 4})
	cluster.assertRestarts(1, all...)
	s.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonDelivered)
	if failed := standby.Metrics().Sum("allotment_workloads", "state=failed"); failed != 4 {
		t.Errorf("the gauge counts %g failed workloads", failed)
	}
}

func TestWithoutTheFlagWorkloadsAreNeitherWatchedNorTouched(t *testing.T) {
	s := newStory(t, shortRestartDelay)
	cluster, db := s.podCluster(), harness.Annotated(harness.Source("db"), v1alpha1.AnnotationWaves+"=env=canary", v1alpha1.AnnotationSoak+"=0s")
	s.Create(db)
	createTenants(s.Garden, "canary", "prod")
	canary, prod := standin.Deployment("tenant-canary", "api", "db"), harness.Restarting(standin.StatefulSet("tenant-prod", "store", "db"))
	canary.Spec.ProgressDeadlineSeconds = new(int32(3))
	report, broken := job("tenant-prod", "report"), standin.Deployment("tenant-canary", "broken", "db")
	broken.Spec.Template.Annotations, broken.Spec.ProgressDeadlineSeconds = map[string]string{standin.Crash: "true"}, new(int32(1))
	s.Create(canary, prod, report, broken)
	cluster.awaitRunning(db, canary, prod, report)
	s.AwaitAged(time.Now(), time.Second)

	t.Log("The command restarts, labelled or not, and a failure in the first wave stops it.")
	setValue(s.Cluster, db, standin.Bad)
	s.AwaitWave(db, 2, v1alpha1.ReasonDelivered)
	harness.AssertSays(t, s.Allotment("restart", "secret/db", "--dry-run").OK(), "3 workloads to restart", "tenant-canary Deployment api wave 1",
		"Deployment broken wave 1, unhealthy before", "Not restarted tenant-prod Job report")
	cluster.assertRestarts(0, canary)
	s.Allotment("restart", "secret/db", "--yes").Fails("no more workloads were restarted", `"tenant-canary": Deployment "api" has a container`)
	cluster.assertRestarts(0, prod)

	s.Rotate(db)
	s.AwaitWave(db, 2, v1alpha1.ReasonDelivered)
	s.Delete(broken)
	cluster.letAMinutePass(canary)
	s.AwaitTrue("the broken pods to go", func() bool { return len(cluster.podsOf(broken)) == 0 })
	harness.AssertSays(t, s.Allotment("restart", "secret/db", "--yes").OK(), "Restarted 2 workloads")
	cluster.awaitRunning(db, canary, prod)
	harness.AssertSays(t, s.Allotment("restart", "secret/db", "--yes").OK(), "There is nothing to restart.")
	cluster.assertRestarts(2, canary)
	cluster.assertRestarts(1, prod)
	for _, resource := range []string{"deployments", "statefulsets", "daemonsets", "pods"} {
		s.AssertNoRequests(harness.Match{Resource: resource})
	}
}

func TestWorkloadsInAMemberRestartOnceTheHubHasTheRight(t *testing.T) {
	s := newStory(t, withRestarts...)
	eu, db := newPodCluster(t), harness.Source("db")
	proxy := harness.NewProxy(t, eu.AdmitHub(s.Allotment("member-rbac").OK()))
	member := s.AddMember("eu", proxy.Config)
	s.Create(db, harness.TenantWith("shop", v1alpha1.TenantSpec{MemberSelector: &metav1.LabelSelector{}}))
	s.AwaitReady("shop")
	api := harness.Restarting(standin.Deployment("tenant-shop", "api", "db"))
	eu.Create(api)
	eu.awaitRunning(db, api)

	s.Rotate(db)
	eu.AwaitCurrent(db, "shop")
	s.AwaitObject(member, "to name the right", func() bool {
		return len(member.Status.Conditions) > 0 && strings.Contains(member.Status.Conditions[0].Message, "--restart-workloads")
	})
	s.Allotment("wait", "secret/db", "--unused").Fails("eu:", "the pods could not be read", "forbidden")
	eu.Shell(eu.QuotedCommand(member.Status.Conditions[0].Message)).OK()
	podCluster{eu.Allowing(harness.LongestTimer), eu.node}.awaitRunning(db, api)
	s.Allotment("wait", "secret/db", "--unused").OK()
	harness.AssertSays(t, s.Allotment("who", "secret/db").OK(), "eu:tenant-shop Deployment api current 1/1")

	t.Log("The member does not answer the command, although the controller still thinks it well.")
	down := proxy.Fail(harness.Match{Verb: "list", Resource: "pods"}, http.StatusServiceUnavailable)
	s.Allotment("wait", "secret/db", "--unused", "--timeout=0").Fails("eu:", "could not be read")
	down.Lift()
	eu.assertRestarts(1, api)
}
