package rotation_test

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const digests = "allotment-digests"

// readingOwnKey returns a Deployment with restart-any that reads one key of the Secret db.
func readingOwnKey(namespace, name, key string) *appsv1.Deployment {
	return harness.In(namespace, harness.RestartingForAny(readingKey(name, key)))
}

// awaitRecorded waits until the controller has stored digests of some objects, such as "secrets/db".
func (s podCluster) awaitRecorded(namespace string, entries ...string) *corev1.Secret {
	s.T.Helper()
	record := harness.Secret(namespace, digests)
	s.AwaitObject(record, fmt.Sprint("to list ", entries), func() bool {
		return !slices.ContainsFunc(entries, func(entry string) bool {
			return !bytes.Contains(record.Data["digests.json"], []byte(strconv.Quote(entry)))
		})
	})
	return record
}

func (s podCluster) awaitRestarts(want int64, workloads ...*appsv1.Deployment) {
	s.T.Helper()
	for _, d := range workloads {
		s.AwaitObject(d, fmt.Sprintf("to have finished %d restarts", want), func() bool {
			return d.Generation == want+1 && d.Status.ObservedGeneration == d.Generation && d.Status.AvailableReplicas == 1 && d.Status.Replicas == 1 && d.Status.UpdatedReplicas == 1
		})
	}
}

// sitOutTheDelay returns once a restart for any change so far would have begun.
func (s story) sitOutTheDelay() {
	s.T.Helper()
	s.AwaitAged(time.Now(), 3*time.Second)
	s.AwaitQuiet()
}

func TestRestartAnyFollowsTheKeysThatAWorkloadReads(t *testing.T) {
	s := newStory(t, withRestarts...)
	cluster := s.podCluster()
	s.Create(harness.Namespace("apps"))
	password := harness.Value()
	db, settings, unrelated := harness.Secret("apps", "db", "cart="+password, "mail=first"), harness.ConfigMap("apps", "settings", "level=info"), harness.Secret("apps", "unrelated", "a=b")
	cart, mailer := readingOwnKey("apps", "cart", "cart"), readingOwnKey("apps", "mailer", "mail")
	copiesOnly := harness.Restarting(standin.Deployment("apps", "copies-only", "db"))
	ignoring := harness.Annotated(harness.RestartingForAny(standin.Deployment("apps", "ignoring", "db")), v1alpha1.AnnotationIgnoreChanges+"=Secret/db, cm/other")
	ignoring.Spec.Template.Spec.Containers[0].EnvFrom = append(ignoring.Spec.Template.Spec.Containers[0].EnvFrom,
		corev1.EnvFromSource{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "settings"}}})
	s.Create(db, settings, unrelated, copiesOnly)
	s.AwaitQuiet()
	s.AssertNoRequests(harness.Match{Verb: "get", Namespace: "apps"})

	t.Log("Neither installing nor a change of metadata restarts anything.")
	s.Create(cart, mailer, ignoring)
	cluster.awaitRestarts(0, cart, mailer, ignoring, copiesOnly)
	record := cluster.awaitRecorded("apps", "secrets/db", "configmaps/settings")
	if bytes.Contains(record.Data["digests.json"], []byte(password)) {
		t.Error("the record holds the value")
	}
	s.Label(db, "team=shop")
	s.Edit(unrelated, func() { unrelated.Data["a"] = []byte("c") })
	s.sitOutTheDelay()
	cluster.assertRestarts(0, cart, mailer, ignoring, copiesOnly)

	t.Log("One key changes.")
	s.Edit(db, func() { db.Data["mail"] = []byte("second") })
	cluster.awaitRestarts(1, mailer)
	cluster.awaitRunning(db, mailer)
	s.sitOutTheDelay()
	cluster.assertRestarts(0, cart, ignoring, copiesOnly)
	harness.AssertSays(t, s.Allotment("who", "secret/db", "-n", "apps").OK(), "is no source", "Deployment cart current", "Deployment mailer current", "Deployment ignoring old")

	t.Log("So does the ConfigMap.")
	s.Edit(settings, func() { settings.Data["level"] = "debug" })
	s.AwaitObject(ignoring, "to be restarted", func() bool { return ignoring.Generation == 2 })
	s.AssertNoRequests(harness.Match{Name: "unrelated"})

	t.Log("The record goes with the last workload that needs it.")
	s.Delete(cart, mailer, ignoring)
	s.AwaitGone(record)
}

func TestRestartAnyMissesNothingWhileNoControllerRuns(t *testing.T) {
	s := newStory(t, withRestarts...)
	cluster := s.podCluster()
	createTenants(s.Garden, "shop")
	const shop = "tenant-shop"
	db, remade := harness.Secret(shop, "db", "cart=first", "mail=first", "old=first", "fresh=first"), harness.Secret(shop, "remade", "token=same")
	cart, mailer, legacy, rolled := readingOwnKey(shop, "cart", "cart"), readingOwnKey(shop, "mailer", "mail"), readingOwnKey(shop, "legacy", "old"), readingOwnKey(shop, "rolled", "fresh")
	legacy.Spec.Template.Spec.Containers[0].Env[0].ValueFrom.SecretKeyRef.Optional = new(true)
	steady := harness.RestartingForAny(standin.Deployment(shop, "steady", "remade"))
	s.Create(db, remade)
	s.AwaitAged(time.Now(), 2*time.Second)
	s.Create(cart, mailer, legacy, rolled, steady)
	cluster.awaitRestarts(0, cart, mailer, legacy, rolled, steady)
	cluster.awaitRecorded(shop, "secrets/db", "secrets/remade")

	t.Log("One write changes two keys, removes a third and sets a label. Another Secret is made again as it was.")
	s.Kill()
	s.Edit(db, func() {
		db.Data["mail"], db.Data["fresh"] = []byte("second"), []byte("second")
		delete(db.Data, "old")
		harness.Labelled(db, "team=shop")
	})
	s.Delete(remade)
	s.Create(harness.Secret(shop, "remade", "token=same"))
	s.AwaitAged(time.Now(), 3*time.Second)
	s.Kubectl("rollout", "restart", "deployment/rolled", "-n", shop).OK()
	cluster.awaitRestarts(1, rolled)

	t.Log("The controller is killed as its first restart goes through.")
	lost := s.Proxy.LoseReplies(harness.Match{Verb: "patch", Resource: "deployments"})
	s.Start(withRestarts...)
	s.AwaitHits(lost, 1)
	s.Kill()
	lost.Lift()
	s.Start(withRestarts...)
	cluster.awaitRestarts(1, mailer, legacy)
	cluster.letAMinutePass(mailer, legacy)
	s.Kill()
	s.Start(withRestarts...)
	s.sitOutTheDelay()
	cluster.assertRestarts(1, mailer, legacy, rolled)
	cluster.assertRestarts(0, cart, steady)
}

func TestRestartAnyWaitsForAPausedTenantAndAMissingObject(t *testing.T) {
	s := newStory(t, withRestarts...)
	cluster := s.podCluster()
	createTenants(s.Garden, "shop")
	db, cache := harness.Secret("tenant-shop", "db", "token=first"), harness.Secret("tenant-shop", "cache", "token=first")
	api := harness.RestartingForAny(standin.Deployment("tenant-shop", "api", "db", "cache"))
	s.Create(db, cache, api)
	cluster.awaitRestarts(0, api)
	record := cluster.awaitRecorded("tenant-shop", "secrets/db", "secrets/cache")

	s.Annotate(harness.Tenant("shop"), v1alpha1.AnnotationPaused+"=true")
	s.AwaitReason("shop", v1alpha1.ReasonPaused)
	s.Rotate(db)
	s.sitOutTheDelay()
	cluster.assertRestarts(0, api)

	t.Log("No new pod could start without the other Secret. The record is deleted too, and written again.")
	s.Delete(cache, record)
	s.AwaitObject(record, "to say that it is missing", func() bool { return bytes.Contains(record.Data["digests.json"], []byte("missing")) })
	s.Annotate(harness.Tenant("shop"), v1alpha1.AnnotationPaused+"-")
	harness.AssertContains(t, s.AwaitEvent("api", "NotRestarted").Message, `Secret "cache" does not exist`)
	cluster.assertRestarts(0, api)

	s.Create(harness.Secret("tenant-shop", "cache", "token=first"))
	cluster.awaitRestarts(1, api)
	cluster.awaitRunning(db, api)
}

func TestRestartAnySaysWhenItCannotSee(t *testing.T) {
	s := newStory(t, withRestarts...)
	cluster := s.podCluster()
	s.Create(harness.Namespace("apps"), harness.Namespace("full"))
	db, api := harness.Secret("apps", "db", "token=first"), harness.RestartingForAny(standin.Deployment("apps", "api", "db"))
	s.Create(db, api)
	cluster.awaitRestarts(0, api)
	cluster.awaitRecorded("apps", "secrets/db")

	t.Log("The Secret cannot be read when it changes.")
	refused := s.Proxy.Fail(harness.Match{Verb: "get", Name: "db"}, http.StatusForbidden)
	s.Rotate(db)
	harness.AssertContains(t, s.AwaitEvent("api", v1alpha1.ReasonUnobserved).Message, `cannot read Secret "db"`)
	if failed := s.Controller.Metrics().Sum("allotment_workloads", "state=failed"); failed != 1 {
		t.Errorf("the gauge counts %g failed workloads", failed)
	}
	refused.Lift()
	cluster.awaitRestarts(1, api)

	t.Log("A Secret of the team's own has the record's name. It is left alone, and restarts go on.")
	theirs, own, worker := harness.Secret("full", digests, "a=b"), harness.Secret("full", "db", "token=first"), harness.RestartingForAny(standin.Deployment("full", "worker", "db"))
	s.Create(theirs, own, worker)
	harness.AssertContains(t, s.AwaitEvent("worker", "NotRecorded").Message, "another type")
	cluster.awaitRestarts(0, worker)
	s.Rotate(own)
	cluster.awaitRestarts(1, worker)
	s.AssertUnchanged(theirs)

	t.Log("The label and the annotation are mistyped.")
	s.Create(harness.Labelled(standin.Deployment("apps", "typo", "db"), v1alpha1.LabelOnRotation+"=restart-all"),
		harness.Annotated(harness.RestartingForAny(standin.Deployment("apps", "unclear", "db")), v1alpha1.AnnotationIgnoreChanges+"=db"))
	harness.AssertContains(t, s.AwaitEvent("typo", "NotRestarted").Message, "restart-any")
	harness.AssertContains(t, s.AwaitEvent("unclear", "NotRestarted").Message, `"db"`, "secret/NAME")
}

func TestRestartAnyReportsAWatchThatIsRefused(t *testing.T) {
	s := newStory(t, append([]string{"--kinds=secrets"}, withRestarts...)...)
	createTenants(s.Garden, "shop")
	lift := s.Proxy.Blind("configmaps")
	settings, api := harness.ConfigMap("tenant-shop", "settings", "level=info"), harness.RestartingForAny(standin.Deployment("tenant-shop", "api"))
	readFromVolume(&api.Spec.Template.Spec, corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: "settings"}}})
	s.Create(settings, api)
	harness.AssertContains(t, s.AwaitEvent("api", v1alpha1.ReasonUnobserved).Message, "cannot list or watch configmaps/metadata")
	s.AwaitUnobservedGrows(s.Controller, "resource=configmaps/metadata")
	s.AwaitReady("shop")
	s.podCluster().awaitRestarts(0, api)

	s.Edit(settings, func() { settings.Data["level"] = "debug" })
	lift()
	s.podCluster().awaitRestarts(1, api)
}

func TestRestartAnyCountsInWavesUnlessItIgnoresTheCopy(t *testing.T) {
	s := newStory(t, withRestarts...)
	cluster := s.podCluster()
	db := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationWaves+"=env=dev", v1alpha1.AnnotationSoak+"=1s")
	s.Create(db)
	createTenants(s.Garden, "dev", "prod")
	api := harness.RestartingForAny(standin.Deployment("tenant-dev", "api", "db"))
	ignoring := harness.Annotated(harness.RestartingForAny(standin.Deployment("tenant-dev", "ignoring", "db")), v1alpha1.AnnotationIgnoreChanges+"=secret/db")
	s.AwaitAged(time.Now(), 2*time.Second)
	s.Create(api, ignoring)
	cluster.awaitRestarts(0, api, ignoring)
	harness.AssertSays(t, s.Allotment("explain", "secret/db", "dev").OK(), `"api" is restarted`, `"ignoring" is not restarted: its annotation`)

	s.Rotate(db)
	s.AwaitWave(db, 2, v1alpha1.ReasonDelivered)
	cluster.letAMinutePass(api)
	s.sitOutTheDelay()
	cluster.assertRestarts(1, api)
	cluster.assertRestarts(0, ignoring)
}

func TestRestartAnyWorksInAMember(t *testing.T) {
	s := newStory(t, withRestarts...)
	paris := newPodCluster(t)
	s.AddMember("paris", paris.AdmitHub(s.Allotment("member-rbac", "--restart-workloads").OK()))
	db, api, plain := harness.Secret("apps", "db", "token=first"), harness.RestartingForAny(standin.Deployment("apps", "api", "db")), standin.Deployment("apps", "plain", "db")
	paris.Create(harness.Namespace("apps"), db, api, plain, harness.Labelled(standin.Deployment("apps", "typo"), v1alpha1.LabelOnRotation+"=any"))
	paris.awaitRestarts(0, api, plain)
	record := paris.awaitRecorded("apps", "secrets/db")
	harness.AssertContains(t, s.AwaitEvent("paris", "NotRestarted").Message, `"apps"`, `Deployment "typo"`)

	paris.Rotate(db)
	paris.awaitRestarts(1, api)
	paris.awaitRunning(db, api)
	harness.AssertSays(t, s.Allotment("who", "secret/db", "-n", "apps").OK(), "paris", "Deployment api current", "Deployment plain old")

	s.Allotment("leave", "paris", "--member-kubeconfig", paris.Kubeconfig, "--yes").OK()
	paris.AwaitGone(record)
}

func TestTeamAsksAboutItsOwnSecretAndRestartsItsReaders(t *testing.T) {
	s := newStory(t, shortRestartDelay)
	cluster := s.podCluster()
	s.Create(harness.TenantWith("shop", v1alpha1.TenantSpec{Access: harness.GroupAccess("pods-and-secrets", "shop")}), harness.Tenant("blog"))
	s.Apply(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: pods-and-secrets},
  rules: [{apiGroups: ["", apps], resources: [pods, secrets, deployments], verbs: [get, list, patch]}]}`).OK()
	s.AwaitReady("shop", "blog")
	db, api, other := harness.Secret("tenant-shop", "db", "token=first"), standin.Deployment("tenant-shop", "api", "db"), standin.Deployment("tenant-blog", "other", "db")
	s.Create(db, api, harness.Secret("tenant-blog", "db", "token=theirs"), other)
	cluster.awaitRestarts(0, api, other)
	s.Delete(harness.Secret("tenant-blog", "db"))
	kim := s.As("kim", "shop")
	for _, asker := range []*harness.Cluster{s.Cluster, kim} {
		harness.AssertSays(t, asker.Allotment("who", "secret/db", "-n", "tenant-shop").OK(), "1 workload: 1 current")
	}
	s.AwaitAged(time.Now(), 2*time.Second)
	s.Kubectl("annotate", "secret", "db", "-n", "tenant-shop", "note=mine").OK()
	harness.AssertSays(t, kim.Allotment("who", "secret/db", "-n", "tenant-shop").OK(), "1 workload: 1 current")

	t.Log("Nothing has watched the Secret, so a write by its owner may or may not have changed it.")
	s.Rotate(db)
	harness.AssertSays(t, kim.Allotment("who", "secret/db", "-n", "tenant-shop").OK(), "Deployment api unknown", "last write to the object")
	harness.AssertSays(t, kim.Allotment("restart", "secret/db", "-n", "tenant-shop", "--yes").OK(), "Restarted 1 workload.")
	cluster.awaitRunning(db, api)
	s.AwaitTrue("the old pod to go", func() bool { return len(cluster.podsOf(api)) == 1 })
	harness.AssertSays(t, kim.Allotment("restart", "secret/db", "-n", "tenant-shop", "--yes").OK(), "nothing to restart")
	cluster.assertRestarts(1, api)
	cluster.assertRestarts(0, other)
	kim.Allotment("who", "secret/bd", "-n", "tenant-shop").Fails(`there is no Secret "bd"`)
	s.Allotment("who", "secret/db", "-n", "default").Fails(`there is no Secret "db"`)
}

func TestRestartAnyRestartsOnceAcrossAFailover(t *testing.T) {
	flags := append([]string{"--leader-elect"}, withRestarts...)
	s := newStory(t, flags...)
	cluster := s.podCluster()
	db, cart, mailer := harness.Secret("apps", "db", "cart=first", "mail=first"), readingOwnKey("apps", "cart", "cart"), readingOwnKey("apps", "mailer", "mail")
	s.Create(harness.Namespace("apps"), db, cart, mailer)
	cluster.awaitRestarts(0, cart, mailer)
	cluster.awaitRecorded("apps", "secrets/db")
	standby := s.Through(s.Proxy.Config).Launch(flags...)
	standby.AwaitReady()

	t.Log("The leader restarts the workload, but has not been able to store what it has seen.")
	refused := s.Proxy.Fail(harness.Match{Verb: "update", Name: digests}, http.StatusInternalServerError)
	s.Edit(db, func() { db.Data["mail"] = []byte("second") })
	cluster.awaitRestarts(1, mailer)
	cluster.letAMinutePass(mailer)
	s.Stop()
	refused.Lift()
	s.Controller = standby
	record := harness.Secret("apps", digests)
	s.AwaitObject(record, "to have the change", func() bool { return bytes.Contains(record.Data["digests.json"], []byte("updated")) })
	s.sitOutTheDelay()
	cluster.assertRestarts(1, mailer)
	cluster.assertRestarts(0, cart)
}

func TestDigestsThatAreLeftOverDoNotHideAWrite(t *testing.T) {
	s := newStory(t, withRestarts...)
	cluster := s.podCluster()
	db, api := harness.Secret("apps", "db", "token=first"), harness.RestartingForAny(standin.Deployment("apps", "api", "db"))
	s.Create(harness.Namespace("apps"), db, api)
	cluster.awaitRestarts(0, api)
	cluster.awaitRecorded("apps", "secrets/db")
	s.Stop()
	s.Label(api, v1alpha1.LabelOnRotation+"-")
	setValue(s.Cluster, db, "second")
	s.AwaitAged(time.Now(), time.Second)
	s.Kubectl("rollout", "restart", "deployment/api", "-n", "apps").OK()
	cluster.awaitRunning(db, api)
	setValue(s.Cluster, db, "first")
	harness.AssertSays(t, s.Allotment("who", "secret/db", "-n", "apps").OK(), "Deployment api unknown")
}

func TestRestartAnyWarnsOfASecretThatWasImmutable(t *testing.T) {
	s := newStory(t, withRestarts...)
	db, api := harness.Secret("apps", "db", "token=first"), harness.RestartingForAny(standin.Deployment("apps", "api", "db"))
	db.Immutable = new(true)
	s.Create(harness.Namespace("apps"), db, api)
	s.podCluster().awaitRestarts(0, api)
	s.podCluster().awaitRecorded("apps", "secrets/db")
	s.Delete(db)
	s.Create(harness.Secret("apps", "db", "token=second"))
	harness.AssertContains(t, s.AwaitEvent("api", "WasImmutable").Message, "stop all its users")
	s.podCluster().awaitRestarts(1, api)
	harness.AssertSays(t, s.Allotment("who", "secret/db", "-n", "apps").OK(), "Deployment api unknown")
}
