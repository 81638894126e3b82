package rotation_test

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// These stories cover the ways in which a pod can keep an old value that `wait --unused` might overlook.

// assertInUse waits until a source is delivered, and checks that `wait --unused` fails with each of the texts.
func (s story) assertInUse(source string, texts ...string) {
	s.T.Helper()
	s.Allotment("wait", "secret/"+source).OK()
	s.AwaitAged(time.Now(), time.Second) // Within the restart margin the command fails anyway, which would prove nothing.
	s.Allotment("wait", "secret/"+source, "--unused", "--timeout=0").Fails(texts...)
}

func optional(d *appsv1.Deployment) *appsv1.Deployment {
	d.Spec.Template.Spec.Containers[0].EnvFrom[0].SecretRef.Optional = new(true)
	return d
}

func TestPodThatMayHaveReadAStaleCopyStaysUnknownOnceTheCopyIsDeleted(t *testing.T) {
	s := newStory(t, shortRestartDelay)
	db, kept := harness.Source("db"), harness.Annotated(harness.Source("kept"), v1alpha1.AnnotationDeletionPolicy+"=Retain", v1alpha1.AnnotationTenants+"=env")
	legacy := harness.RetainedTenant("legacy")
	s.Create(db, kept, legacy)
	createTenants(s.Garden, "shop", "blog")
	s.AwaitReady("legacy")
	s.Delete(legacy)
	s.AwaitGone(legacy)
	s.Label(harness.Tenant("blog"), "env-")
	s.AwaitCopies("blog", "db")
	oldDB, oldKept := db.DeepCopy(), kept.DeepCopy()
	s.Rotate(db)
	s.Rotate(kept)
	s.assertInUse("db", "does not have the present value")
	s.assertInUse("kept", "was retained")

	s.AwaitAged(time.Now(), 2*time.Second)
	needs, may := standin.Deployment("tenant-legacy", "needs", "db"), optional(standin.Deployment("tenant-legacy", "may", "db"))
	mayKept := optional(standin.Deployment("tenant-blog", "may", "kept"))
	s.Create(needs, may, mayKept)
	s.podCluster().awaitRunning(oldDB, needs, may)
	s.podCluster().awaitRunning(oldKept, mayKept)
	s.Delete(harness.CopyOf(db, "legacy"), harness.CopyOf(kept, "blog"))
	s.assertInUse("db", `Deployment "needs" is unknown`, `Deployment "may" is unknown`)
	s.assertInUse("kept", `Deployment "may" is unknown`)

	t.Log("A pod that has started since, without the copy, is cleared.")
	s.Delete(needs)
	s.AwaitAged(time.Now(), 2*time.Second)
	s.Delete(&s.podCluster().podsOf(may)[0])
	s.Allotment("wait", "secret/db", "--unused").OK()
}

func TestChangedAtFollowsACopyThatWasPatchedWhileTheControllerWasDown(t *testing.T) {
	s := newStory(t, shortRestartDelay)
	db, api := harness.Source("db"), standin.Deployment("tenant-shop", "api", "db")
	s.Create(db)
	createTenants(s.Garden, "shop")
	s.Rotate(db)
	s.AwaitCurrent(db, "shop")
	s.AwaitAged(time.Now(), 2*time.Second)
	s.Create(api)
	s.podCluster().awaitRunning(db, api)
	s.Allotment("wait", "secret/db", "--unused").OK()

	s.Kill()
	for _, namespace := range []string{harness.GardenNamespace, "tenant-shop"} {
		s.Kubectl("patch", "secret", "db", "--namespace="+namespace, "--patch", `{"stringData": {"token": "by hand"}}`).OK()
	}
	s.Start(shortRestartDelay)
	s.assertInUse("db", `Deployment "api" is`)
	s.Allotment("restart", "secret/db", "--yes").OK()
	s.Allotment("wait", "secret/db", "--unused").OK()
}

func TestRevertDuringTheWaitFailsWaitUnused(t *testing.T) {
	t.Parallel()
	g, db := harness.NewGarden(t, shortRestartDelay), manualWaves("db")
	g.Create(db)
	createTenants(g, "dev", "prod")
	g.AwaitWave(db, 3, v1alpha1.ReasonDelivered)
	good, proxy := db.DeepCopy(), harness.NewProxy(t, g.Config)
	g.Rotate(db)
	answer := make(chan harness.Result)
	go func() { answer <- g.Through(proxy.Config).Allotment("wait", "secret/db", "--unused") }()
	g.AwaitTrue("the wait to be under way", func() bool { return len(proxy.Requests(harness.Match{Verb: "get", Resource: "deliveries"})) > 1 })
	g.Edit(db, func() { db.Data = good.Data })
	(<-answer).Fails("has changed during the wait")
}

func TestEarlierCopyNamesAreRememberedAfterTheSourceAndItsDeliveryAreGone(t *testing.T) {
	s := newStory(t, shortRestartDelay, "--prune-delay=0s")
	renamed := func(source, name string) *corev1.Secret {
		return harness.Annotated(harness.Source(source), v1alpha1.AnnotationRename+"="+name)
	}
	db, api := renamed("db", "db-v1"), standin.Deployment("tenant-shop", "api", "db-v1")
	legacy := harness.RetainedTenant("legacy")
	mail := renamed("mail-1", "mail")
	s.Create(db, mail, legacy)
	createTenants(s.Garden, "shop")
	s.AwaitReady("legacy")
	s.Create(api)
	s.AwaitObject(api, "to run", func() bool { return api.Status.AvailableReplicas == 1 })

	s.Delete(db)
	s.AwaitGone(harness.Delivery(harness.GardenNamespace, "secret.db"))
	s.Restart(shortRestartDelay, "--prune-delay=0s")
	s.Create(renamed("db", "db-v2"))
	s.assertInUse("db", `Deployment "api" is unknown`)

	t.Log("A source gets a new name, and a retained namespace keeps the copy of the old one.")
	s.Delete(legacy)
	s.AwaitGone(legacy)
	s.Delete(mail)
	s.Create(renamed("mail-2", "mail"))
	s.assertInUse("mail-2", "tenant-legacy", `the copy "mail" does not have the present value`)
}

func TestStorageVolumesAndClaimsUseACopy(t *testing.T) {
	s := newStory(t, withRestarts...)
	db := harness.Source("db")
	s.Create(db)
	createTenants(s.Garden, "shop")
	inline, claiming := standin.Deployment("tenant-shop", "inline"), harness.Restarting(standin.Deployment("tenant-shop", "claiming"))
	readFromVolume(&inline.Spec.Template.Spec, corev1.VolumeSource{CSI: &corev1.CSIVolumeSource{Driver: "files.example.com", NodePublishSecretRef: &corev1.LocalObjectReference{Name: "db"}}})
	readFromVolume(&claiming.Spec.Template.Spec, corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "files"}})
	s.Apply(`
{apiVersion: v1, kind: PersistentVolume, metadata: {name: files}, spec: {accessModes: [ReadWriteMany], capacity: {storage: 1Gi},
 claimRef: {namespace: tenant-shop, name: files}, csi: {driver: files.example.com, volumeHandle: h, nodePublishSecretRef: {namespace: tenant-shop, name: db}}}}`).OK()
	s.Create(inline, claiming)
	s.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 1, Current: 1})
	s.AwaitObject(inline, "to run", func() bool { return inline.Status.AvailableReplicas == 1 })
	s.Rotate(db)
	s.assertInUse("db", `Deployment "inline" is`)
	s.Delete(inline)
	s.Allotment("wait", "secret/db", "--unused").OK()
	s.podCluster().assertRestarts(1, claiming)
}

func TestReloadingPodIsNotCurrentWhileItsVolumeCannotBeRebuilt(t *testing.T) {
	s := newStory(t, shortRestartDelay)
	db, web := harness.Source("db"), harness.Labelled(standin.Deployment("tenant-shop", "web"), v1alpha1.LabelOnRotation+"=reload")
	readFromVolume(&web.Spec.Template.Spec, corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "db", Items: []corev1.KeyToPath{{Key: "token", Path: "token"}}}})
	s.Create(db)
	createTenants(s.Garden, "shop")
	s.Create(web)
	s.podCluster().awaitRunning(db, web)
	s.Edit(db, func() { db.Data = map[string][]byte{"password": []byte(harness.Value())} })
	s.assertInUse("db", "unable to rebuild its volume", `has no key "token"`)
}

func TestMemberThatHasLeftFailsWaitUnusedUntilItIsForgotten(t *testing.T) {
	t.Parallel()
	eu, g := harness.NewCluster(t), harness.NewGarden(t, shortRestartDelay)
	login, db := eu.AdmitHub(g.Allotment("member-rbac", "--restart-workloads").OK()), harness.Source("db")
	member := g.AddMember("eu", login)
	g.Create(db, harness.TenantWith("shop", v1alpha1.TenantSpec{MemberSelector: &metav1.LabelSelector{}}))
	eu.AwaitCurrent(db, "shop")
	g.Allotment("wait", "secret/db", "--unused").OK()
	g.Allotment("leave", "eu", "--forget", "--yes").Fails("is Ready")

	g.Delete(member)
	g.Rotate(db)
	g.Allotment("wait", "secret/db", "--unused").Fails("has left with its copies in place", "allotment leave eu --forget")
	g.Allotment("leave", "eu").Fails("--forget")
	g.Allotment("leave", "ue", "--forget", "--yes").Fails("nothing was forgotten")
	g.Allotment("leave", "eu", "--forget").Fails("--yes")
	g.Allotment("leave", "eu", "--forget", "--dry-run").OK()
	harness.AssertSays(t, g.Allotment("who", "secret/db").OK(), "Not seen", "has left")
	for range 2 {
		g.Allotment("leave", "eu", "--forget", "--yes").OK()
	}
	g.Allotment("wait", "secret/db", "--unused").OK()
}
