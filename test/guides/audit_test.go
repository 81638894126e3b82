package guides_test

import (
	"testing"
	"time"

	"github.com/allotment-dev/allotment/hack/certificate"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const day = 24 * time.Hour

// certificateFor returns a certificate of 90 days. It has an hour more than those days left, so that their number holds for the test.
func certificateFor(daysLeft int) string {
	end := time.Now().Add(time.Duration(daysLeft)*day + time.Hour)
	return certificate.PEM(end.Add(-90*day), end)
}

// shareOldPassword makes the source db of a Secret whose value, by its managedFields, was written 200 days ago.
func shareOldPassword(c *harness.Cluster) {
	c.T.Helper()
	db := harness.Secret(harness.GardenNamespace, "db")
	c.Kubectl("create", "secret", "generic", db.Name, "--namespace", db.Namespace, "--from-literal=password="+harness.Value()).OK()
	c.Get(db)
	db.ManagedFields[0].Time.Time = time.Now().Add(-200*day - time.Hour)
	c.Must(c.Client.Update(c.Context(), harness.WithRole(db, "db")))
}

func TestAnswerAnAudit(t *testing.T) {
	t.Parallel()
	c, controller := clusterWithPods(t)
	api := harness.Source("api-tls", "tls.crt="+certificateFor(20))
	wildcard := harness.Source("wildcard", "tls.crt="+certificateFor(5))
	c.Create(api, wildcard)
	shareOldPassword(c)
	for _, name := range []string{"blog", "shop"} {
		c.Create(harness.TenantWith(name, v1alpha1.TenantSpec{Access: harness.GroupAccess("edit", name+"-devs")}))
	}
	c.AwaitReady("blog", "shop")
	c.Allotment("wait", "secret/api-tls").OK()

	// The pods start well after the first certificate, and well before its renewal.
	c.AwaitAged(time.Now(), 3*time.Second)
	c.Create(standin.Deployment("tenant-shop", "api", api.Name))
	c.Kubectl("wait", "--namespace=tenant-shop", "deployment/api", "--for=condition=Available").OK()
	c.AwaitAged(time.Now(), 3*time.Second)
	c.Edit(api, func() { api.Data["tls.crt"] = []byte(certificateFor(89)) })
	for _, name := range []string{"api-tls", "db", "wildcard"} {
		c.Allotment("wait", "secret/"+name).OK()
	}
	readGuide(t, "answer-an-audit.md").follow(c, controller)

	// The guide's last sentence promises this.
	db := harness.Source("db")
	c.Edit(db, func() { db.Data["password"] = []byte(harness.Value()) })
	c.Edit(wildcard, func() { wildcard.Data["tls.crt"] = []byte(certificateFor(89)) })
	c.AwaitTrue("the nightly job to pass", func() bool { return c.Allotment("report", "--fail-on=overdue,expiring").ExitCode == 0 })
}
