package rotation_test

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestWorkloadIsNotRestartedIntoPodsThatCannotStart(t *testing.T) {
	s := newStory(t, withRestarts...)
	cluster := s.podCluster()
	db := harness.Annotated(harness.Source("db", "cart=first", "mail=first"), v1alpha1.AnnotationWaves+"=env=shop")
	s.Create(db)
	createTenants(s.Garden, "shop", "prod")
	own, ignored := harness.Secret("apps", "db", "cart=first", "mail=first"), harness.Secret("apps", "ignored", "a=b")
	ofCopy, ofOwn := readingKey("of-copy", "cart"), readingOwnKey("apps", "of-own", "cart")
	ignoring := harness.Annotated(harness.RestartingForAny(standin.Deployment("apps", "ignoring", "db", "ignored")), v1alpha1.AnnotationIgnoreChanges+"=secret/ignored")
	s.AwaitAged(time.Now(), 2*time.Second)
	s.Create(harness.Namespace("apps"), own, ignored, ofCopy, ofOwn, ignoring)
	cluster.awaitRestarts(0, ofCopy, ofOwn, ignoring)
	cluster.awaitRecorded("apps", "secrets/db")

	s.Delete(ignored)
	for _, secret := range []*corev1.Secret{db, own} {
		s.Edit(secret, func() { secret.Data = map[string][]byte{"basket": []byte("second"), "mail": []byte("first")} })
	}
	_, message := s.AwaitWave(db, 1, v1alpha1.ReasonHalted)
	harness.AssertContains(t, message, `Deployment "of-copy"`, `no new pod could start: Secret "db" has no key "cart"`, "revert the source")
	harness.AssertContains(t, s.AwaitEvent("of-own", "NotRestarted").Message, `has no key "cart"`)
	harness.AssertContains(t, s.AwaitEvent("ignoring", "NotRestarted").Message, `Secret "ignored" does not exist`)
	harness.AssertSays(t, s.Allotment("restart", "secret/db", "-n", "apps", "--yes").OK(), "nothing to restart", "no new pod could start")
	cluster.assertRestarts(0, ofCopy, ofOwn, ignoring)

	s.Create(harness.Secret("apps", "ignored", "a=b"))
	s.Edit(own, func() { own.Data["cart"] = []byte("third") })
	cluster.awaitRestarts(1, ofOwn, ignoring)

	t.Log("The source is mended. What the first value lacked does not count against the second.")
	s.Annotate(db, v1alpha1.AnnotationSoak+"=manual")
	s.Edit(db, func() { db.Data["cart"] = []byte("third") })
	s.AwaitWave(db, 1, v1alpha1.ReasonAwaitingPromotion)
	cluster.assertRestarts(1, ofCopy)
}

func TestCopyThatChangesJustBeforeARestartSharesIt(t *testing.T) {
	s := newStory(t, withRestarts...)
	cluster, db := s.podCluster(), harness.Source("db")
	s.Create(db)
	createTenants(s.Garden, "shop")
	api := harness.Restarting(standin.Deployment("tenant-shop", "api", "db"))
	s.Create(api)
	cluster.awaitRunning(db, api)
	s.AwaitQuiet()

	stalled := s.Proxy.Stall(harness.Match{Verb: "list", Resource: "pods", Namespace: "tenant-shop"})
	s.Rotate(db)
	s.AwaitHits(stalled, 1)
	s.Rotate(db)
	s.AwaitCurrent(db, "shop")
	stalled.Lift()
	cluster.awaitRestarts(1, api)
	s.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 1, Current: 1})
	cluster.assertRestarts(1, api)
}

func TestWorkloadThatAdoptsOldPodsIsRestarted(t *testing.T) {
	s := newStory(t, withRestarts...)
	cluster := s.podCluster()
	db, own := harness.Source("db"), harness.Secret("tenant-shop", "own", "token=first")
	s.Create(db)
	createTenants(s.Garden, "shop")
	manifests := func() (ofCopy, ofOwn *appsv1.StatefulSet) {
		return harness.Restarting(standin.StatefulSet("tenant-shop", "of-copy", "db")), harness.RestartingForAny(standin.StatefulSet("tenant-shop", "of-own", "own"))
	}
	ofCopy, ofOwn := manifests()
	s.Create(own, ofCopy, ofOwn)
	cluster.awaitRunning(db, ofCopy)
	cluster.awaitRunning(own, ofOwn)

	s.Kubectl("delete", "statefulset", "of-copy", "of-own", "-n", "tenant-shop", "--cascade=orphan", "--wait=false").OK()
	s.Allowing(harness.GarbageCollection).AwaitGone(ofCopy, ofOwn)
	s.AwaitAged(own.CreationTimestamp.Time, time.Second)
	s.Rotate(db)
	s.Rotate(own)
	s.AwaitAged(time.Now(), 4*time.Second)
	ofCopy, ofOwn = manifests()
	s.Create(ofCopy, ofOwn)
	cluster.awaitRunning(db, ofCopy)
	cluster.awaitRunning(own, ofOwn)
}
