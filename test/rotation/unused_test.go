package rotation_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestUnusedNamesAllThatMayHaveTheOldValue(t *testing.T) {
	s := newStory(t, append([]string{"--prune-delay=0s"}, withRestarts...)...)
	cluster, db := s.podCluster(), harness.Annotated(harness.Source("db"), v1alpha1.AnnotationTenants+"=env!=leaver2", v1alpha1.AnnotationTenants+".old=env=shop", v1alpha1.AnnotationRename+".old=former")
	s.Create(db)
	createTenants(s.Garden, "shop", "leaver", "gone")
	shop := harness.Tenant("shop")
	s.Edit(shop, func() {
		shop.Spec.Access = []v1alpha1.Access{
			{ClusterRole: "edit", Subjects: []v1alpha1.Subject{{Kind: "Group", Name: "developers"}}}, {ClusterRole: "view", Subjects: []v1alpha1.Subject{{Kind: "Group", Name: "auditors"}}},
		}
	})
	api, slow := harness.Restarting(standin.Deployment("tenant-shop", "api", "db")), harness.Restarting(standin.Deployment("tenant-shop", "slow", "db"))
	slow.Spec.Template.Annotations = map[string]string{standin.Linger: "true"}
	web := harness.Labelled(standin.Deployment("tenant-shop", "web"), v1alpha1.LabelOnRotation+"=reload")
	readFromVolume(&web.Spec.Template.Spec, corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "db"}})
	report, revoked := job("tenant-shop", "report"), standin.Deployment("tenant-leaver", "api", "db")
	renamed, direct := standin.Deployment("tenant-shop", "renamed", "former"), standin.Deployment(harness.GardenNamespace, "direct", "db")
	s.Create(api, slow, web, report, revoked, renamed, direct)
	cluster.awaitRunning(db, api, slow, web, report, revoked, direct)
	s.AwaitObject(renamed, "to run", func() bool { return renamed.Status.AvailableReplicas == 1 })
	s.AwaitAged(time.Now(), time.Second)

	gone := harness.Tenant("gone")
	s.Edit(gone, func() { gone.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain })
	s.AwaitReady("gone")
	s.Delete(gone)
	s.AwaitGone(gone)
	s.Edit(db, func() {
		harness.Unsetting(db, "tenants.old", "rename.old")
		harness.Annotated(db, v1alpha1.AnnotationTenants+"=env!=leaver", v1alpha1.AnnotationTenants+".old-", v1alpha1.AnnotationRename+".old-").Data["token"] = []byte(harness.Value())
	})
	s.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 2, Current: 2})
	obstacles := []struct {
		named  string
		remove func()
	}{
		{`the copy "db" does not have the present value`, func() { s.Delete(harness.CopyOf(db, "gone")) }},
		{`Deployment "slow" is old: a pod started before the change, and is still terminating`, func() {
			for _, pod := range cluster.podsOf(slow) {
				s.Must(client.IgnoreNotFound(s.Client.Patch(s.Context(), &pod, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"annotations":null}}`)))))
			}
		}},
		{`Job "report" is old`, func() { s.Annotate(&cluster.podsOf(report)[0], standin.Finish+"=true") }},
		{`Deployment "api" is unknown: it runs with a copy that has been removed`, func() { s.Delete(revoked) }},
		{`Deployment "renamed" is unknown: it runs with a copy that has been removed`, func() { s.Delete(renamed) }},
		{`Deployment "direct" is unknown: it reads the source itself`, func() {
			// The Delivery gets this time only once it has seen the stale copy go, and a restart is of no use before.
			delivery := harness.DeliveryOf(db)
			s.AwaitObject(delivery, "to say when it was delivered", func() bool { return delivery.Status.DeliveredAt != nil })
			s.Allotment("restart", "secret/db", "--yes").OK()
		}},
		{`Deployment "web" is old: it reloads by itself`, func() {
			s.Annotate(harness.CopyOf(db, "shop"), v1alpha1.AnnotationChangedAt+"="+time.Now().Add(-2*time.Minute).Format(time.RFC3339))
		}},
	}
	answer := s.Allotment("who", "secret/db").OK()
	harness.AssertSays(t, answer, "tenant-shop shop db current", "Group developers", "tenant-gone db old", "tenant-shop Deployment api current 1/1", "through the API")
	if strings.Contains(answer, "auditors") {
		t.Errorf("the role view reads no Secret:\n%s", answer)
	}
	harness.AssertSays(t, s.Allotment("who", "secret/db", "-o", "json").OK(), `"kind": "Job", "name": "report", "state": "old"`)
	s.Allotment("who", "secret/db", "-n", "tenant-shop").Fails("is a copy", "use its source, garden/db")
	s.Allotment("restart", "secret/db", "-n", "tenant-shop", "--yes").Fails("is a copy", "use its source, garden/db")
	for _, o := range obstacles {
		s.Allotment("wait", "secret/db", "--unused", "--timeout=0").Fails(o.named)
		o.remove()
	}
	harness.AssertSays(t, s.Allotment("wait", "secret/db", "--unused").OK(), "may be revoked")
	cluster.assertRestarts(0, web)

	t.Log("A namespace whose pods may not be read could hold anything.")
	s.Apply(`
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: no-pods},
 rules: [{apiGroups: ["", allotment.dev], resources: [secrets, namespaces, tenants, deliveries, memberclusters], verbs: [get, list]}]}`).OK()
	s.Create(harness.ClusterRoleBinding("pat", "no-pods"))
	s.Kubectl("create", "rolebinding", "pat", "--namespace=tenant-shop", "--clusterrole=view", "--user=pat").OK()
	pat := s.As("pat")
	s.AwaitTrue("the rights", func() bool { return pat.Kubectl("get", "pods", "--namespace=tenant-shop").ExitCode == 0 })
	pat.Allotment("wait", "secret/db", "--unused").Fails("tenant-leaver", "the pods could not be read")
	harness.AssertSays(t, pat.Allotment("who", "secret/db").OK(), "Deployment api current", "Not seen")

	t.Log("A copy from an earlier release has no stamp.")
	s.Annotate(harness.CopyOf(db, "shop"), v1alpha1.AnnotationChangedAt+"-")
	s.Allotment("wait", "secret/db", "--unused", "--timeout=0").Fails("is unknown: an earlier release wrote its copy")
	harness.AssertSays(t, s.Allotment("restart", "secret/db", "--yes").OK(), "There is nothing to restart.")
}

func TestRollingRestartKeepsTheOldValueOfAnImmutableCopy(t *testing.T) {
	s := newStory(t, withRestarts...)
	cluster, old, api := s.podCluster(), harness.Source("db"), harness.Restarting(standin.Deployment("tenant-shop", "api", "db"))
	old.Immutable = new(true)
	s.Create(old)
	createTenants(s.Garden, "shop")
	s.Create(api)
	cluster.awaitRunning(old, api)

	next := harness.Source("db")
	s.Delete(old)
	s.Create(next)
	s.awaitWorkloads(next, v1alpha1.DeliveryWorkloads{Wanted: 1, Current: 1})
	s.AwaitTrue("the old pod to go", func() bool { return len(cluster.podsOf(api)) == 1 })
	cluster.assertRestarts(1, api)
	// The new pod has got the old value from the node's cache, and no older pod is left to show that.
	cluster.awaitRunning(old, api)
	s.Allotment("wait", "secret/db", "--unused", "--timeout=0").Fails("earlier immutable copy", "stop all its users")

	s.Edit(api, func() { api.Spec.Replicas = new(int32(0)) })
	s.Allotment("wait", "secret/db", "--unused").OK()
	s.Edit(api, func() { api.Spec.Replicas = new(int32(1)) })
	cluster.awaitRunning(next, api)
}

func TestPodThatStartsDuringASlowWriteIsNotCurrent(t *testing.T) {
	s := newStory(t, shortRestartDelay)
	cluster, db, api := s.podCluster(), harness.Source("db"), standin.Deployment("tenant-shop", "api", "db")
	s.Create(db)
	createTenants(s.Garden, "shop")
	old, writes := db.DeepCopy(), harness.Match{Verb: "update", Resource: "secrets", Namespace: "tenant-shop"}
	slow := s.Proxy.Stall(writes)
	s.Rotate(db)
	s.AwaitHits(slow, 1)
	s.AwaitAged(time.Now(), 2*time.Second)
	s.Create(api)
	cluster.awaitRunning(old, api)
	slow.Lift()

	s.Allotment("wait", "secret/db").OK()
	s.AwaitAged(time.Now(), 2*time.Second)
	s.Allotment("wait", "secret/db", "--unused", "--timeout=0").Fails(`Deployment "api" is`)
}

func TestOnlyAChangeOfContentMovesChangedAt(t *testing.T) {
	t.Parallel()
	g, db := harness.NewGarden(t), harness.Source("db")
	g.Create(db)
	createTenants(g, "shop")
	copied := harness.CopyOf(db, "shop")
	stampOnce := func(what string, check func() bool) time.Time {
		g.AwaitObject(copied, what, check)
		stamp, err := time.Parse(time.RFC3339, copied.Annotations[v1alpha1.AnnotationChangedAt])
		g.Must(err)
		return stamp
	}
	created := stampOnce("to be there", func() bool { return true })
	g.Label(db, "team=data")
	if relabelled := stampOnce("to get the label", func() bool { return copied.Labels["team"] == "data" }); !relabelled.Equal(created) {
		t.Errorf("a label has moved the stamp from %s to %s", created, relabelled)
	}
	before := time.Now()
	g.Rotate(db)
	if rotated := stampOnce("to be current", func() bool { return bytes.Equal(copied.Data["token"], db.Data["token"]) }); rotated.Before(before) {
		t.Errorf("a rotation after %s has the stamp %s", before, rotated)
	}
}

func TestRetainedCopyCountsThoughItsNameWentWithTheDelivery(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, "--prune-delay=0s", shortRestartDelay)
	first := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationRename+"=old-name", v1alpha1.AnnotationDeletionPolicy+"=Retain")
	g.Create(first)
	createTenants(g, "shop")
	g.AwaitCopies("shop", "old-name")
	g.Delete(first)
	g.AwaitCopies("shop")
	g.AwaitGone(harness.Delivery(first.Namespace, "secret.db"))

	g.Create(harness.Source("db"))
	g.Allotment("wait", "secret/db").OK()
	g.Allotment("wait", "secret/db", "--unused", "--timeout=0").Fails(`the copy "old-name" was retained`)
	g.Delete(harness.Secret("tenant-shop", "old-name"))
	g.Allotment("wait", "secret/db", "--unused").OK()
}
