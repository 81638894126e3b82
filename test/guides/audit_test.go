package guides_test

import (
	"time"

	"github.com/allotment-dev/allotment/hack/certificate"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/test/harness"
)

const day = 24 * time.Hour

// certificateFor returns a certificate of 90 days. It has an hour more than those days left, so that their number holds for the test.
func certificateFor(daysLeft int) string {
	end := time.Now().Add(time.Duration(daysLeft)*day + time.Hour)
	return certificate.PEM(end.Add(-90*day), end)
}

// shareOldPassword makes the source smtp of a Secret whose value, by its managedFields, was written 200 days ago.
func shareOldPassword(c *harness.Cluster, audience string) {
	c.T.Helper()
	smtp := harness.Secret(harness.GardenNamespace, "smtp")
	c.Kubectl("create", "secret", "generic", smtp.Name, "--namespace", smtp.Namespace, "--from-literal=password="+harness.Value()).OK()
	c.Get(smtp)
	smtp.ManagedFields[0].Time.Time = time.Now().Add(-200*day - time.Hour)
	c.Must(c.Client.Update(c.Context(), harness.Annotated(harness.WithRole(smtp, "smtp"), audience)))
}

func answerAnAudit(r reader) {
	twoTenants := audience("allotment.dev/tenant in (pay-prod, shop)")
	api := harness.Annotated(harness.Source("api-tls", "tls.crt="+certificateFor(20)), twoTenants)
	r.Create(api)
	shareOldPassword(r.Cluster, twoTenants)
	r.Allotment("wait", "secret/api-tls").OK()

	// The pod starts well after the first certificate, and well before its renewal.
	r.deploy(standin.Deployment("tenant-shop", "api", api.Name))
	r.AwaitAged(time.Now(), 2*time.Second)
	r.Edit(api, func() { api.Data["tls.crt"] = []byte(certificateFor(89)) })
	r.Allotment("wait", "secret/api-tls").OK()
	r.Allotment("wait", "secret/smtp").OK()
	r.followGuide()

	// The guide promises that the job passes after this.
	smtp, wildcard := harness.Source("smtp"), harness.Source("wildcard")
	r.Edit(smtp, func() { smtp.Data["password"] = []byte(harness.Value()) })
	r.Edit(wildcard, func() { wildcard.Data["tls.crt"] = []byte(certificateFor(89)) })
	r.AwaitTrue("the nightly job to pass", func() bool { return r.Allotment("report", "--fail-on=overdue,expiring").ExitCode == 0 })
}
