package estate

import (
	"bytes"
	"net/http"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// RestartFlags are the controller's flags that BuildWorkUnderWay and AssertWorkGoesOn need.
var RestartFlags = []string{"--restart-workloads", "--restart-delay=2s"}

// growingTenant is the tenant whose quota is being raised. A raise takes two writes: the first announces it in an annotation, and
// the second changes the limit. The controller is killed between them.
const growingTenant = "growing"

func busyWorkload() *appsv1.Deployment {
	return harness.Restarting(standin.Deployment("tenant-busy", "api", "session"))
}

func renewedPreview() *v1alpha1.Subtenant {
	return harness.SubtenantWith("busy", "renewed", v1alpha1.SubtenantSpec{TTL: harness.Duration(99999 * time.Hour)})
}

// rotateSession changes the source that busyWorkload reads, and returns the copy once it has the change.
func rotateSession(g *harness.Garden, host string) *corev1.Secret {
	g.T.Helper()
	session := harness.Source("session")
	g.Edit(session, func() { session.Data["host"] = []byte(host) })
	copied := harness.CopyOf(session, "busy")
	g.AwaitObject(copied, "to have the new host", func() bool { return string(copied.Data["host"]) == host })
	return copied
}

// BuildWorkUnderWay adds a Tenant with an epoch, a restarted workload, a renewed preview, and a raise of a quota that is announced
// but not made. Call it last, since it kills the controller.
func BuildWorkUnderWay(g *harness.Garden) {
	g.T.Helper()
	session := harness.Annotated(harness.Source("session", "seed=0123456789abcdef0123456789abcdef", "password=PW", "host=first"),
		v1alpha1.AnnotationTenants+"="+v1alpha1.LabelTenant+"=busy", v1alpha1.AnnotationSubstitute+"=PW=generated:db")
	session.Type = v1alpha1.SecretTypeSeeded
	growing := harness.TenantWith(growingTenant, v1alpha1.TenantSpec{Roles: v1alpha1.Roles{}, Quota: harness.Quota("pods=2")})
	g.Create(session, growing, harness.Annotated(harness.TenantWith("busy", v1alpha1.TenantSpec{Roles: v1alpha1.Roles{"session"}, MaxSubtenants: 1}), v1alpha1.AnnotationEpoch+"=2"))
	g.AwaitReady("busy", growingTenant)
	preview, workload := renewedPreview(), busyWorkload()
	g.Create(workload, preview)
	g.RunningPod(workload.Namespace, workload.Name, session.Name, nil)
	rotateSession(g, "second")
	g.AwaitObject(workload, "to be restarted", func() bool { return workload.Spec.Template.Annotations[v1alpha1.AnnotationRestartedFor] != "" })
	g.Allotment("renew", preview.Name, "--namespace", preview.Namespace).OK()
	g.AwaitObject(preview, "to be renewed", func() bool { return preview.Status.Renewal != nil })
	g.AwaitQuiet()

	quota, writes := harness.QuotaOf(growingTenant), harness.Match{Verb: harness.Write, Resource: "resourcequotas"}
	g.Proxy.Before(writes, func(harness.Request) { g.Proxy.Fail(writes, http.StatusInternalServerError) })
	g.Edit(growing, func() { growing.Spec.Quota = harness.Quota("pods=5") })
	g.AwaitObject(quota, "to announce the raise", func() bool { return quota.Annotations[v1alpha1.AnnotationRaisingTo] != "" })
	g.Kill()
}

// AssertWorkGoesOn checks that the raise is finished, that the renewal counts, and that the workload is not restarted again.
func AssertWorkGoesOn(g *harness.Garden) {
	g.T.Helper()
	g.AwaitQuota(growingTenant, "pods=5")
	preview := renewedPreview()
	g.AwaitSubtenant(preview, v1alpha1.ReasonSynced)
	at, err := time.Parse(time.RFC3339, preview.Annotations[v1alpha1.AnnotationRenewedAt])
	g.Must(err)
	if !preview.Status.ExpiresAt.Time.Equal(at.Add(preview.Spec.TTL.Duration)) {
		g.T.Errorf("the preview was renewed at %v, and expires at %v", at, preview.Status.ExpiresAt)
	}
	delivery := harness.Delivery(harness.GardenNamespace, "secret.session")
	g.AwaitObject(delivery, "to count the workload", func() bool { return delivery.Status.Workloads != nil })
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "deployments"})
	before := harness.Secret("tenant-busy", "session")
	g.Get(before)
	if !bytes.Equal(rotateSession(g, "third").Data["password"], before.Data["password"]) {
		g.T.Error("the password has changed, though neither the seed nor the epoch has")
	}
}
