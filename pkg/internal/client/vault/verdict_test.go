package vault

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/hashicorp/vault/api"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// response is the error that Vault's client makes of a status and a body.
func response(status int, body string) error {
	request, _ := http.NewRequestWithContext(context.Background(), http.MethodGet, "/v1/path", nil)
	return (&api.Response{Response: &http.Response{StatusCode: status, Body: io.NopCloser(strings.NewReader(body)), Request: request}}).Error()
}

func fromVault(status int, words string) error {
	return response(status, fmt.Sprintf(`{"errors": [%q]}`, words))
}

func TestEachErrorHasItsOutcome(t *testing.T) {
	const (
		other, forbidden, loginFailed = v1alpha1.ReasonVaultError, v1alpha1.ReasonVaultForbidden, v1alpha1.ReasonVaultLoginFailed
		page                          = "<html>hunter2</html>"
	)
	for _, c := range []struct {
		calls        call
		err          error
		outcome      outcome
		finding      finding
		reason, says string
	}{
		{appRoleLogin, fromVault(400, "invalid role or secret ID"), backOff, refusedID, loginFailed, "held back"},
		{appRoleLogin, fromVault(400, `source address "hunter2" unauthorized by CIDR restrictions on the role`), backOff, refusedID, loginFailed, "cidr"},
		{appRoleLogin, fromVault(403, "permission denied"), report, nothing, loginFailed, "lockout"},
		{kubernetesLogin, fromVault(400, `invalid role name "x"`), report, nothing, loginFailed, "invalid role name"},
		{kubernetesLogin, fromVault(403, "permission denied"), report, nothing, loginFailed, "spec.auth"},
		{logins, fromVault(404, "unsupported path"), report, nothing, loginFailed, "spec.auth"},

		{tokenLookup, fromVault(403, "permission denied"), report, hidden, forbidden, "policies"},
		{renewals, fromVault(400, "lease is not renewable"), report, final, other, "replaced"},
		{tokenRenewal, fromVault(400, "batch tokens cannot be renewed"), report, final, other, "replaced"},
		{renewals, fromVault(500, "past the max TTL, cannot renew"), report, final, other, "replaced"},
		{tokenRenewal, fromVault(500, `role "a" does not exist during renewal`), retry, nothing, other, "does not exist"},
		{renewals | pathRead, fromVault(403, "permission denied\n\t* invalid token"), report, nothing, forbidden, "invalid token"},
		{renewals | tokenLookup | mountLookup | leaseRevocation, fromVault(404, ""), retry, nothing, other, "proxy"},

		{leaseRenewal, fromVault(400, "lease not found"), report, gone, other, "ended"},
		{leaseRenewal, fromVault(400, "lease expired"), report, gone, other, "ended"},
		{leaseLookup | leaseRevocation, fromVault(400, "invalid lease"), report, gone, other, "ended"},
		{leaseRenewal | leaseRevocation | pathRead, fromVault(400, "syntax error at hunter2"), report, nothing, other, "audit log"},
		{leaseLookup, fromVault(403, "permission denied"), report, hidden, forbidden, "sys/leases/lookup"},
		{leaseLookup, response(404, page), report, hidden, forbidden, "404"},
		{leaseRevocation, fromVault(403, "permission denied"), report, nothing, forbidden, "sys/leases/revoke"},

		{mountLookup, fromVault(403, "preflight capability check returned 403"), report, nothing, forbidden, "no such mount"},
		{pathRead, response(404, `{"errors": []}`), report, nothing, v1alpha1.ReasonVaultNotFound, "nothing"},
		{pathRead, fromVault(405, "unsupported operation"), report, nothing, other, "GET"},

		{anyCall, fromVault(412, "required index state not present"), retry, nothing, other, "caught up"},
		{anyCall, fromVault(413, "request body too large"), report, nothing, other, "413"},
		{anyCall, fromVault(429, "rate limit quota exceeded"), backOff, nothing, other, "rate limit"},
		{anyCall, fromVault(429, "lease count quota exceeded"), backOff, nothing, other, "lease count"},
		{anyCall, response(429, page), backOff, nothing, other, "429"},
		{anyCall, fromVault(472, ""), retry, nothing, other, "active node"},
		{anyCall, fromVault(473, ""), retry, nothing, other, "active node"},
		{anyCall, fromVault(500, "hunter2"), retry, nothing, other, "audit log"},
		{anyCall, fromVault(501, ""), retry, nothing, other, "active node"},
		{anyCall, fromVault(502, "upstream rate limited"), retry, nothing, other, "502"},
		{anyCall, fromVault(503, "Vault is sealed"), retry, nothing, v1alpha1.ReasonVaultSealed, "unseal"},
		{anyCall, fromVault(503, "API access to this namespace has been locked by an administrator"), retry, nothing, other, "locked"},

		// What a proxy says is not taken for Vault's word.
		{anyCall &^ leaseLookup, response(400, "invalid lease, not renewable"), retry, nothing, other, "proxy"},
		{anyCall &^ leaseLookup, response(403, page), retry, nothing, other, "proxy"},
		{anyCall &^ leaseLookup, response(404, ""), retry, nothing, other, "proxy"},
		{anyCall &^ leaseLookup, response(404, `{"message": "no route"}`), retry, nothing, other, "proxy"},
		{anyCall, context.DeadlineExceeded, retry, nothing, v1alpha1.ReasonVaultTimeout, "spec.timeout"},
		{anyCall, errNoContent, retry, nothing, other, "spec.address"},
	} {
		for one := appRoleLogin; one <= leaseRevocation; one <<= 1 {
			if c.calls&one == 0 {
				continue
			}
			got := decide(one, c.err)
			failure, _ := errors.AsType[*Failure](new(client).explain(one, c.err, "act"))
			pauses := c.outcome == backOff && c.finding != refusedID
			if got.outcome != c.outcome || got.finding != c.finding || failure.Reason != c.reason || (failure.Pause > 0) != pauses ||
				!strings.Contains(failure.Message, c.says) || strings.Contains(failure.Message, "hunter2") {
				t.Errorf("call %b, %+v: got %+v and %+v", one, answerIn(c.err), got, failure)
			}
		}
	}
}
