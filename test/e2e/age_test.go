package e2e

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/certificate"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const day = 24 * time.Hour

// oldSource makes a source of a Secret that was last written 100 days ago, and returns that moment.
func oldSource(g *harness.Garden, name string, annotations ...string) (*corev1.Secret, metav1.Time) {
	g.T.Helper()
	source := harness.Annotated(harness.Secret(harness.GardenNamespace, name, "token="+harness.Value()), annotations...)
	g.Create(source)
	written := g.Backdate(source, 100*day)
	g.Kubectl("label", "secret", "-n", source.Namespace, name, v1alpha1.LabelRole+"="+name).OK()
	g.Get(source)
	return source, written
}

func assertAtLeastSince(g *harness.Garden, source *corev1.Secret, since metav1.Time) {
	g.T.Helper()
	if l := g.AwaitLifetime(source); !l.ChangedAt.Equal(&since) || !l.MayBeOlder {
		g.T.Fatalf("%s has changedAt %v and mayBeOlder %t, want %s and true", source.Name, l.ChangedAt, l.MayBeOlder, since)
	}
}

func assertNewSince(g *harness.Garden, source *corev1.Secret, start time.Time, mayBeOlder bool) metav1.Time {
	g.T.Helper()
	l := g.AwaitLifetime(source)
	if l.ChangedAt == nil || l.ChangedAt.Unix() < start.Unix() || l.ChangedAt.After(time.Now()) || l.MayBeOlder != mayBeOlder {
		g.T.Fatalf("%s has changedAt %v and mayBeOlder %t, want a time since %s and %t", source.Name, l.ChangedAt, l.MayBeOlder, start, mayBeOlder)
	}
	return *l.ChangedAt
}

// remake deletes a source, and makes it again with the same content.
func remake(g *harness.Garden, source *corev1.Secret) {
	g.T.Helper()
	g.Delete(source)
	g.AwaitGone(harness.DeliveryOf(source))
	source.ObjectMeta = metav1.ObjectMeta{Namespace: source.Namespace, Name: source.Name, Labels: source.Labels, Annotations: source.Annotations}
	g.Create(source)
}

func TestAgeIsTheContents(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, endlessPruneDelay)
	g.Allow(harness.GarbageCollection)
	db, written := oldSource(g, "db")
	assertAtLeastSince(g, db, written)
	g.Create(harness.Tenant("shop"), harness.TenantWithRoles("late"))
	g.AwaitCurrent(db, "shop")

	t.Log("Metadata and adoption do not move it.")
	g.AwaitReady("late")
	twin := harness.Secret("tenant-late", "db", "token="+string(db.Data["token"]))
	g.Create(twin)
	g.Backdate(twin, 300*day)
	g.Annotate(db, "note=1", v1alpha1.AnnotationOnConflict+"=Adopt")
	late := harness.Tenant("late")
	g.Edit(late, func() { late.Spec.Roles = v1alpha1.Roles{"db"} })
	g.AwaitCopies("late", "db")
	assertAtLeastSince(g, db, written)

	t.Log("A rotation does, and its revert brings the old age back.")
	first, start := db.Data["token"], time.Now()
	g.Rotate(db)
	assertNewSince(g, db, start, false)
	g.Edit(db, func() { db.Data["token"] = first })
	assertAtLeastSince(g, db, written)

	t.Log("A failover does not move it. Nor does an edit while no leader runs, although the editor now owns the content.")
	g.AssertNoWritesDuring(func() { g.Restart(endlessPruneDelay) })
	g.Kill()
	g.Annotate(db, "note=2")
	g.Start(endlessPruneDelay)
	assertAtLeastSince(g, db, written)

	t.Log("A source that is made again keeps its age. Without a leader to remember it, the copies do.")
	remake(g, db)
	assertAtLeastSince(g, db, written)
	g.Rotate(db)
	rotated := assertNewSince(g, db, start, false)
	g.AwaitAged(time.Now(), 2*time.Second)
	g.Kill()
	start = time.Now()
	remake(g, db)
	g.Start(endlessPruneDelay)
	if l := g.AwaitLifetime(db); l.ChangedAt.Before(&rotated) || l.ChangedAt.Unix() >= start.Unix() || !l.MayBeOlder {
		t.Errorf("got %+v, want the time of the copies, which is between %s and %s", l, rotated, start)
	}

	t.Log("A rotation while no leader runs is noticed.")
	g.Kill()
	start = time.Now()
	g.Rotate(db)
	g.Start(endlessPruneDelay)
	assertNewSince(g, db, start, true)
}

func TestRevertOfWhatWasHeldBackBringsTheAgeBackAcrossFailovers(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	running, stopped := harness.Source("running"), harness.Source("stopped")
	g.Create(harness.Tenant("shop"), running, stopped)
	g.AwaitCopies("shop", "running", "stopped")
	g.AwaitAged(time.Now(), 2*time.Second)
	start, first := time.Now(), map[string][]byte{}
	for _, source := range []*corev1.Secret{running, stopped} {
		first[source.Name] = source.Data["token"]
		g.Annotate(source, v1alpha1.AnnotationPaused+"=true")
		g.Rotate(source)
		assertNewSince(g, source, start, false)
	}
	revert := func(source *corev1.Secret) {
		g.Edit(source, func() {
			source.Data["token"] = first[source.Name]
			delete(source.Annotations, v1alpha1.AnnotationPaused)
		})
	}
	g.Stop()
	revert(stopped)
	g.Start()
	g.AwaitQuiet()
	revert(running)
	for _, source := range []*corev1.Secret{running, stopped} {
		if l := g.AwaitLifetime(source); l.ChangedAt.Unix() >= start.Unix() {
			t.Errorf("%s has %+v, but its copy has had this content since before %s", source.Name, l, start)
		}
	}
}

func TestEarlierEndIsKeptHoweverASourceIsRenewed(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Allow(harness.GarbageCollection)
	end := time.Now().Add(2 * day).Truncate(time.Second)
	web, key := harness.Source("web", "token="+certificate.PEM(end.Add(-90*day), end)), sourceWith("key", "expires-at="+end.Format(time.RFC3339))
	g.Create(web, key)
	g.AwaitLifetime(web)
	g.AwaitLifetime(key)

	web.Data["token"] = []byte(certificate.PEM(end, end.Add(90*day)))
	remake(g, web)
	g.Rotate(key)
	g.AwaitLifetime(key)
	g.Annotate(key, v1alpha1.AnnotationExpiresAt+"=2099-01-01")
	for _, source := range []*corev1.Secret{web, key} {
		if l := g.AwaitLifetime(source); len(l.Earlier) != 1 || !l.Earlier[0].ExpiresAt.Time.Equal(end) {
			t.Errorf("%s has %+v, want an earlier content that ends at %s", source.Name, l, end)
		}
	}
}

func TestOverdueAndExpiringAreAnnouncedOnceAndLeaveReadyAlone(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.Tenant("shop"))
	now := time.Now().Truncate(time.Second)
	old, _ := oldSource(g, "old", v1alpha1.AnnotationMaxAge+"=90d")
	ageing := sourceWith("ageing", "max-age=4s")
	web := harness.Source("web", "tls.crt="+certificate.PEM(now.Add(-88*day), now.Add(2*day)))
	key := sourceWith("key", "expires-at="+now.Add(14*day+4*time.Second).Format(time.RFC3339))
	well := harness.Annotated(harness.Source("well", "tls.crt="+certificate.PEM(now.Add(-70*day), now.Add(20*day))), v1alpha1.AnnotationMaxAge+"=2160h")
	g.Create(ageing, web, key, well)
	awaitGauges := func(overdue, expiring float64) {
		t.Helper()
		g.AwaitTrue(fmt.Sprint(overdue, " overdue and ", expiring, " expiring"), func() bool {
			m := g.Controller.Metrics()
			return m.Sum("allotment_sources_overdue") == overdue && m.Sum("allotment_sources_expiring") == expiring
		})
	}
	want := map[string]string{"old": "Overdue", "ageing": "Overdue", "web": "Expiring", "key": "Expiring"}
	for name, reason := range want {
		if event := g.AwaitEvent(name, reason); event.Type != corev1.EventTypeWarning {
			t.Errorf("got %+v, want a warning", event)
		}
		g.AwaitDelivery(harness.GardenNamespace, "secret."+name, v1alpha1.ReasonDelivered)
	}
	awaitGauges(2, 2)
	if l := g.AwaitLifetime(web); l.ExpiresAt == nil || !l.ExpiresAt.Time.Equal(now.Add(2*day)) || l.ExpiresBy != v1alpha1.ExpiresByCertificate {
		t.Errorf("got %+v, want the certificate's end", l)
	}

	t.Log("A new leader has the gauges, and repeats no Event.")
	g.AssertNoWritesDuring(func() {
		g.Restart()
		awaitGauges(2, 2)
	})
	if events := g.Events("well"); len(events) > 0 {
		t.Errorf("a source that is well has the Events %+v", events)
	}

	t.Log("A mistake holds the source, which goes on being overdue.")
	g.Annotate(old, v1alpha1.AnnotationExpiresAt+"=03/01/2027")
	harness.AssertContains(t, harness.DeliveryMessage(g.AwaitDelivery(harness.GardenNamespace, "secret.old", v1alpha1.ReasonInvalidSource)), "write 2027-03-01")
	awaitGauges(2, 2)

	t.Log("Rotating, renewing and deleting end the warnings.")
	g.Annotate(old, v1alpha1.AnnotationExpiresAt+"-")
	g.Rotate(old)
	g.Edit(web, func() { web.Data["tls.crt"] = []byte(certificate.PEM(now, now.Add(90*day))) })
	g.Delete(ageing, key)
	awaitGauges(0, 0)
	for _, source := range []*corev1.Secret{old, web} {
		g.AwaitLifetime(source)
		if d := g.AwaitDelivery(source.Namespace, "secret."+source.Name, v1alpha1.ReasonDelivered); len(d.Status.Conditions) != 1 {
			t.Errorf("%s still has the conditions %+v", d.Name, d.Status.Conditions)
		}
	}
	g.Allowing(harness.LongestTimer).AwaitCopies("shop", "old", "web", "well")
}

func TestNewEpochIsALineInTheRecordAndLeavesTheAge(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	db, shop := withSubstitute(seededSource("db", "password=PW"), "PW=generated:db"), harness.Tenant("shop")
	g.Create(db, shop, harness.Annotated(harness.Tenant("blog"), v1alpha1.AnnotationEpoch+"=7"))
	g.AwaitCopies("shop", "db")
	g.AwaitCopies("blog", "db")
	before := g.AwaitLifetime(db)
	g.AwaitAged(before.ChangedAt.Time, 2*time.Second)

	g.Annotate(shop, v1alpha1.AnnotationEpoch+"=2")
	g.AwaitTrue("the line", func() bool { return len(auditLines(g.Controller.Log(), "EpochChanged")) > 0 })
	g.AwaitQuiet()
	if lines := auditLines(g.Controller.Log(), "EpochChanged"); len(lines) != 1 || lines[0].Tenant != "shop" || lines[0].Epoch != "2" {
		t.Errorf("got the lines %+v, want one for shop", lines)
	}
	assertAtLeastSince(g, db, *before.ChangedAt)
}
