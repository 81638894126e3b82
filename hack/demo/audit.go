package main

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/allotment-dev/allotment/hack/certificate"
)

// reportFile is where the tour leaves its report, from the top of the checkout.
const reportFile = "bin/report.html"

// prepareAudit makes the certificates now, so that their ends are equally near on whatever day the tour runs.
func prepareAudit(sh *shell) error {
	err := errors.Join(os.MkdirAll(sh.certificates, 0o750), os.MkdirAll(filepath.Join(sh.root, filepath.Dir(reportFile)), 0o750))
	inDays := func(n int) time.Time { return time.Now().AddDate(0, 0, n) }
	for name, text := range map[string]string{
		"wildcard.crt":    certificate.PEM(inDays(-84), inDays(6)),
		"api.crt":         certificate.PEM(inDays(-140), inDays(40)),
		"api-renewed.crt": certificate.PEM(inDays(0), inDays(180)),
	} {
		err = errors.Join(err, os.WriteFile(filepath.Join(sh.certificates, name), []byte(text), 0o600))
	}
	return err
}

func storeCertificate(secret, file string) string {
	return "kubectl create secret generic " + secret + " -n garden --from-file=tls.crt=$CERTS/" + file + " --dry-run=client -o yaml | kubectl apply --server-side -f -"
}

var budgetScene = scene{"A budget is cut into a ResourceQuota for each namespace", []command{
	{line: "kubectl apply --server-side --field-manager=budgets -f examples/audit/budgets.yaml"},
	{line: `kubectl get quota allotment -n tenant-payments -o jsonpath='{.status.hard.requests\.cpu}'`, want: "3"},
}}

// certificateScene comes well before reportScene, so that the pods are clearly older than the renewal, and the max-age has
// really passed.
var certificateScene = scene{"A certificate brings its own end, and any source can have a max-age", []command{
	{line: storeCertificate("wildcard-tls", "wildcard.crt")},
	{line: storeCertificate("api-tls", "api.crt")},
	{line: "kubectl label secret wildcard-tls api-tls -n garden allotment.dev/role=tls"},
	{line: "kubectl annotate secret database -n tenant-payments allotment.dev/max-age=1m"},
	{line: "kubectl get delivery secret.wildcard-tls -n garden -o jsonpath='{.status.expiresBy}'", want: "Certificate"},
	{line: "allotment wait secret/api-tls"},
	{line: "kubectl apply -f examples/audit/apps.yaml"},
}}

var reportScene = scene{"One certificate is renewed, and a report answers the auditor", []command{
	{line: storeCertificate("api-tls", "api-renewed.crt")},
	{line: "allotment wait secret/api-tls"},
	{line: "allotment tree acme --quota"},
	{line: "allotment report"},
	{line: "allotment report | grep -oE '(overdue|expiring|old value) +Secret [^ ]+'", want: `overdue    Secret tenant-payments/database
expiring   Secret garden/wildcard-tls
old value  Secret garden/api-tls`},
	{line: "allotment report -o html > " + reportFile},
	{line: "grep -oE 'max-age is 60 seconds|certificate ends in 5 days|may still hold the earlier value' " + reportFile + " | sort -u", want: `certificate ends in 5 days
max-age is 60 seconds
may still hold the earlier value`},
}}
