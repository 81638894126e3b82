package cli_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/certificate"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const day = 24 * time.Hour

// reportJSON has the fields of `allotment report -o json` that the stories look at.
type reportJSON struct {
	Attention []struct{ Concern, Source, Tenant, Member, Message string }
	Sources   []struct {
		Source, Reason    string
		ChangedAt         time.Time
		ExpiresAt         time.Time
		MayBeOlder        bool
		Overdue, Expiring bool
		WorkloadsUnknown  bool
		Copies            []struct {
			Member, Namespace, State string
			Readers                  []struct{ Name string }
		}
		OldWorkloads []struct{ Member, Namespace, Name, State string }
	}
	Tenants []struct{ Name string }
	Unseen  []struct{ Member, Message string }
}

func readReport(c *harness.Cluster, args ...string) (r reportJSON) {
	c.T.Helper()
	c.Must(json.Unmarshal([]byte(c.Allotment(append([]string{"report", "-o", "json"}, args...)...).OK()), &r))
	return r
}

// summary has a line for each source, with its copies and its old workloads.
func (r reportJSON) summary() (lines []string) {
	for _, s := range r.Sources {
		words := []string{strings.TrimPrefix(s.Source, "Secret ")}
		for _, c := range s.Copies {
			words = append(words, strings.TrimPrefix(c.Member+":"+c.Namespace, ":")+"="+c.State)
		}
		for _, w := range s.OldWorkloads {
			words = append(words, w.Name+"="+w.State)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return lines
}

func (r reportJSON) concerns() (lines []string) {
	for _, f := range r.Attention {
		lines = append(lines, f.Concern+": "+f.Source+f.Tenant+f.Member)
	}
	return lines
}

func assertLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func assertUndecided(t *testing.T, result harness.Result, why string) {
	t.Helper()
	assertExit(t, 2, result)
	result.Fails("cannot be decided", why)
}

// auditedEstate has an old password, a certificate near its end, and a team with a source of its own and a preview.
func auditedEstate(t *testing.T) (g *harness.Garden, db, web *corev1.Secret) {
	t.Helper()
	g = newGarden(t)
	db = harness.Annotated(harness.Secret("garden", "db", "token="+harness.Value()), v1alpha1.AnnotationMaxAge+"=90d")
	web = harness.Source("web", "token="+certificate.PEM(time.Now().Add(-88*day), time.Now().Add(2*day+time.Hour)))
	g.Create(db, web, harness.TenantWith("shop", v1alpha1.TenantSpec{Access: harness.GroupAccess("admin", "shoppers"), MaxSubtenants: 1}), harness.TenantWithRoles("blog", "web"))
	g.Backdate(db, 100*day)
	g.Kubectl("label", "secret", "-n", "garden", "db", v1alpha1.LabelRole+"=db").OK()
	g.AwaitReady("shop", "blog")
	own := harness.In("tenant-shop", harness.Source("own"))
	g.Create(own, harness.Subtenant("shop", "pr"))
	g.AwaitCopies("shop--pr", "db", "own", "web")
	g.AwaitReady("shop--pr")
	g.Allotment("wait", "secret/db").OK()
	g.Allotment("wait", "secret/web").OK()
	g.Allotment("wait", "secret/own", "-n", "tenant-shop").OK()
	g.Get(db)
	return g, db, web
}

func TestReportAnswersAnAudit(t *testing.T) {
	t.Parallel()
	g, db, web := auditedEstate(t)
	harness.AssertSays(t, g.Allotment("report").OK(), "3 sources and 3 tenants",
		"overdue Secret garden/db It is at least 100 days old, and its max-age is 90 days", "expiring Secret garden/web Its certificate ends in 2 days",
		"Secret garden/db at least 100 days 2 0/0 Group shoppers", "Other authorizers are not seen")
	assertLines(t, readReport(g.Cluster, "--older-than", "90 days").summary(), "garden/db tenant-shop=current tenant-shop--pr=current")
	assertLines(t, readReport(g.Cluster, "--tenant", "blog").summary(), "garden/web tenant-blog=current")
	assertExit(t, 0, g.Allotment("report", "--tenant=blog", "--fail-on=overdue"))
	assertExit(t, 1, g.Allotment("report", "--tenant=blog", "--fail-on=Overdue, expiring"))
	for _, mistake := range [][2]string{
		{"--tenant=blgo", `did you mean "blog"`},
		{"--tenant=", "name a Tenant"},
		{"--older-than=90", "90d"},
		{"--fail-on=expired", "expiring"},
		{"-o=pdf", "html"},
		{"-n=tenant-shop", "--tenant"},
	} {
		result := g.Allotment("report", mistake[0])
		assertExit(t, 2, result)
		result.Fails(mistake[1])
	}

	t.Log("The certificate is renewed twice, but a pod has not been restarted.")
	pod := g.RunningPod("tenant-blog", "frontend", "web", nil)
	g.Edit(web, func() { web.Data["token"] = []byte(certificate.PEM(time.Now(), time.Now().Add(90*day))) })
	g.AwaitLifetime(web)
	g.Edit(web, func() { web.Data["token"] = []byte(certificate.PEM(time.Now(), time.Now().Add(91*day))) })
	g.Rotate(db)
	g.AwaitLifetime(db)
	g.AwaitLifetime(web)
	viewer := grant(g, "viewer", "get list", "tenants deliveries memberclusters namespaces")
	assertExit(t, 0, viewer.Allotment("report", "--fail-on=overdue"))
	assertUndecided(t, viewer.Allotment("report", "--fail-on=expiring"), "not every pod")
	harness.AssertSays(t, assertExit(t, 1, g.Allotment("report", "--fail-on=overdue,expiring")),
		"1 workload may still hold the earlier value, which ends in 2 days", "Secret garden/web Pod tenant-blog/frontend")
	rows, err := csv.NewReader(strings.NewReader(g.Allotment("report", "-o", "csv", "--tenant", "blog").OK())).ReadAll()
	g.Must(err)
	if !slices.ContainsFunc(rows, func(row []string) bool {
		return row[0] == "workload" && slices.Contains(row, "Pod frontend") && slices.Contains(row, "blog")
	}) {
		t.Errorf("no row names the pod: %q", rows)
	}
	g.Delete(pod)
	assertExit(t, 0, g.Allotment("report", "--fail-on=overdue,expiring"))

	t.Log("What is held or not ready needs attention, and the copies of an invalid source are not called old.")
	g.Annotate(db, v1alpha1.AnnotationMaxAge+"=3 months")
	g.Create(harness.Child("stray", "nobody"))
	g.AwaitDelivery("garden", "secret.db", v1alpha1.ReasonInvalidSource)
	g.AwaitReason("stray", v1alpha1.ReasonParentNotFound)
	assertLines(t, readReport(g.Cluster).concerns(), "held: Secret garden/db", "not ready: stray")
	assertUndecided(t, g.Allotment("report", "--fail-on=overdue"), "Secret garden/db is invalid")
	harness.AssertSays(t, viewer.Allotment("report").OK(), "seconds 0? 0/0? ?")

	t.Log("A team's report does not tell of another team's trouble.")
	g.Create(harness.Secret("tenant-shop", "clash"), harness.Source("clash"))
	blog := harness.Tenant("blog")
	g.Edit(blog, func() { blog.Spec.Roles = append(blog.Spec.Roles, "clash") })
	g.AwaitCopies("blog", "clash", "web")
	g.AwaitDelivery("garden", "secret.clash", v1alpha1.ReasonCopyConflict)
	g.AwaitReady("blog")
	for _, format := range []string{"table", "json", "csv", "html"} {
		assertOmits(t, g.Allotment("report", "--tenant=blog", "-o", format).OK(), "shop")
	}
	g.Delete(harness.Source("clash"))
	g.Allowing(harness.LongestTimer).AwaitCopies("blog", "web")
	g.AwaitReady("shop")

	t.Log("Without a controller, the report goes by the sources and copies themselves.")
	g.Stop()
	g.Delete(harness.Tenant("stray"))
	g.Annotate(db, v1alpha1.AnnotationMaxAge+"=90d", v1alpha1.AnnotationExpiresAt+"=2020-01-01")
	g.Delete(web)
	g.Allowing(harness.GarbageCollection).AwaitGone(harness.DeliveryOf(web))
	assertLines(t, readReport(g.Cluster).concerns(), "expiring: Secret garden/db", "not ready: Secret garden/db", "old value: Secret garden/web")
}

func TestReportWithFewerRightsSaysWhatItLeftOut(t *testing.T) {
	t.Parallel()
	g, _, _ := auditedEstate(t)

	t.Log("A viewer reads no Secret, and goes by the Deliveries.")
	viewer := grant(g, "viewer", "get list", "tenants deliveries memberclusters namespaces")
	r := readReport(viewer)
	assertLines(t, r.summary(), "garden/db tenant-shop=unknown tenant-shop--pr=unknown",
		"garden/web tenant-blog=unknown tenant-shop=unknown tenant-shop--pr=unknown", "tenant-shop/own tenant-shop--pr=unknown")
	assertLines(t, r.concerns(), "overdue: Secret garden/db", "expiring: Secret garden/web")
	harness.AssertSays(t, assertExit(t, 1, viewer.Allotment("report", "--fail-on=overdue")),
		"at least 100 days 2 0/0? ?", "copies and workloads may be missing", "readers may be missing")

	t.Log("A team's admin reads neither the garden nor a Tenant, and goes by her copies.")
	g.Create(&rbacv1.ClusterRole{
		ObjectMeta: metav1.ObjectMeta{Name: "team", Labels: map[string]string{"rbac.authorization.k8s.io/aggregate-to-admin": "true"}},
		Rules:      []rbacv1.PolicyRule{{APIGroups: []string{"allotment.dev"}, Resources: []string{"subtenants", "deliveries"}, Verbs: []string{"list"}}},
	})
	lead := g.As("lead", "shoppers")
	g.AwaitTrue("the lead's rights", func() bool { return lead.May("list", "allotment.dev", "subtenants", "tenant-shop--pr") })
	lead.Allotment("report").Fails("--tenant")
	lead.Allotment("report", "--tenant=blog").Fails("allotment-viewer")
	r = readReport(lead, "--tenant=shop")
	assertLines(t, r.summary(), "garden/db tenant-shop=unknown tenant-shop--pr=unknown", "garden/web tenant-shop=unknown tenant-shop--pr=unknown",
		"tenant-shop/own tenant-shop--pr=current")
	assertLines(t, r.concerns(), "expiring: Secret garden/web")
	undecided := lead.Allotment("report", "--tenant=shop", "--fail-on=overdue")
	assertUndecided(t, undecided, "allotment-viewer")
	harness.AssertSays(t, undecided.Stdout, "perhaps Group shoppers, ?")
}

func TestReportCoversMembersAndAgreesWithWho(t *testing.T) {
	t.Parallel()
	eu := harness.NewCluster(t)
	g := newGarden(t)
	proxy := harness.NewProxy(t, eu.AdmitHub(g.Allotment("member-rbac", "--restart-workloads").OK()))
	db, kept := harness.Source("db"), harness.Annotated(harness.Source("kept"), v1alpha1.AnnotationDeletionPolicy+"=Retain")
	g.Create(db, kept, harness.TenantWith("shop", v1alpha1.TenantSpec{MemberSelector: &metav1.LabelSelector{}}))
	g.AwaitCurrent(db, "shop")
	since := g.AwaitLifetime(db).ChangedAt
	g.AwaitAged(since.Time, 2*time.Second)
	member := g.AddMember("eu", proxy.Config)
	eu.AwaitCopies("shop", "db", "kept")
	g.Allotment("wait", "secret/db").OK()
	if now := g.AwaitLifetime(db).ChangedAt; !now.Equal(since) {
		t.Errorf("a new member has moved changedAt from %s to %s", since, now)
	}

	eu.Kubectl("create", "rolebinding", "c", "-n", "tenant-shop", "--clusterrole=edit", "--user=contractor").OK()
	eu.RunningPod("tenant-shop", "api", "db", nil)
	g.Rotate(db)
	g.Allotment("wait", "secret/db").OK()
	g.Delete(kept)
	g.Allowing(harness.LongestTimer).AwaitCopies("shop", "db")
	eu.AwaitCopies("shop", "db")
	harness.AssertSays(t, g.Allotment("who", "secret/db").OK(), "eu:tenant-shop Pod api old")
	r := readReport(g.Cluster)
	assertLines(t, r.summary(), "garden/db tenant-shop=current eu:tenant-shop=current api=old", "garden/kept tenant-shop=retained eu:tenant-shop=retained")
	if r.Sources[1].ChangedAt.IsZero() {
		t.Error("retained copies show no age")
	}
	if got := fmt.Sprint(r.Sources[0].Copies[0].Readers, r.Sources[0].Copies[1].Readers, r.Unseen); got != "[] [{contractor}] []" {
		t.Errorf("the readers in the hub and in the member, and what was not seen, are %s", got)
	}

	t.Log("A member that does not answer is named, and its copies are unknown.")
	outage := proxy.Fail(harness.Match{}, http.StatusBadGateway)
	r = readReport(g.Cluster)
	assertLines(t, r.summary(), "garden/db tenant-shop=current eu:tenant-shop=unknown", "garden/kept tenant-shop=retained")
	if len(r.Unseen) != 1 || r.Unseen[0].Member != "eu" || !r.Sources[0].WorkloadsUnknown {
		t.Errorf("got %+v, want the member named as not seen", r)
	}
	outage.Lift()
	g.Annotate(member, "probe=now")
	g.Allowing(harness.LongestTimer).AwaitReady("shop")
}
