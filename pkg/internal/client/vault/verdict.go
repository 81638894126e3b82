package vault

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/hashicorp/vault/api"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// A call is one kind of request that we send, or a set of them.
type call uint

const (
	appRoleLogin call = 1 << iota
	kubernetesLogin
	tokenLookup
	tokenRenewal
	mountLookup
	pathRead
	leaseLookup
	leaseRenewal
	leaseRevocation

	logins   = appRoleLogin | kubernetesLogin
	renewals = tokenRenewal | leaseRenewal
	anyCall  = ^call(0)
)

// An outcome is what we do about a failed call.
type outcome int

const (
	// retry is for a fault that may pass by itself. We conclude nothing from it about a token or a lease.
	retry outcome = iota
	// backOff is for a fault that quick retries would make worse.
	backOff
	// report is for Vault's settled answer, which stays the same until somebody changes something.
	report
)

// A finding is what a failed call tells us about the token, lease or secret ID that it named.
type finding int

const (
	nothing finding = iota
	// gone means that Vault no longer has the lease.
	gone
	// final means that Vault will never extend the token or the lease.
	final
	// hidden means that we may not look the token or the lease up, and have to do without.
	hidden
	// refusedID means that Vault does not accept the secret ID. See lockoutGuard.
	refusedID
)

// A verdict is the decision on a failed call, with the reason and the advice that status shows.
type verdict struct {
	outcome outcome
	finding finding
	reason  string
	advice  string
}

// An answer is a response with an error status. The status is 0 if there was no such response.
type answer struct {
	status int
	// words is the error text, in lower case. It may quote a credential.
	words string
	// foreign means that the body is not in Vault's format, so it came from a proxy or from another server.
	foreign bool
}

func answerIn(err error) answer {
	response, ok := errors.AsType[*api.ResponseError](err)
	if !ok {
		return answer{}
	}
	return answer{
		status: response.StatusCode, words: strings.ToLower(strings.Join(response.Errors, " ")),
		// Vault sends a list of errors even when it is empty.
		foreign: response.RawError || response.Errors == nil,
	}
}

// A rule gives a verdict to the answers that have one of its statuses and, if it lists words, one of those.
type rule struct {
	calls    call
	statuses []int
	words    []string
	// evenForeign makes the rule apply to an answer from any server. Other rules are for Vault's own answers.
	evenForeign bool
	verdict     verdict
}

const (
	seeAuditLog = "its audit log has the details"
	seeProxy    = "check spec.address, and any proxy in front of Vault"
	seeAuth     = "check spec.auth against the role in Vault"
)

// rules has every decision on an error status. The first rule that matches wins. docs/reference/vault.md has the same table.
var rules = []rule{{
	calls: anyCall, statuses: []int{http.StatusTooManyRequests}, evenForeign: true,
	verdict: verdict{backOff, nothing, v1alpha1.ReasonVaultError, "raise the quota, or use a longer spec.refreshInterval"},
}, {
	// A wrong secret ID counts towards a lockout, and a login from a wrong address spends one of the ID's uses.
	calls: appRoleLogin, statuses: []int{http.StatusBadRequest},
	verdict: verdict{backOff, refusedID, v1alpha1.ReasonVaultLoginFailed, "this secret ID is held back for 16 minutes at a time, " +
		"since repeated failures lock the role for every client. Correct spec.auth or the ID; if the fault was in Vault, set " + v1alpha1.AnnotationRefresh},
}, {
	// Vault answers a locked role just as it does a missing mount. Neither counts as a failed login.
	calls: appRoleLogin, statuses: []int{http.StatusForbidden},
	verdict: verdict{report, nothing, v1alpha1.ReasonVaultLoginFailed, "either failed logins have set off Vault's user lockout " +
		"for the role, which `vault read sys/locked-users` shows, or there is no such mount"},
}, {
	calls: logins, statuses: []int{http.StatusBadRequest, http.StatusForbidden, http.StatusNotFound},
	verdict: verdict{report, nothing, v1alpha1.ReasonVaultLoginFailed, seeAuth},
}, {
	calls: renewals, statuses: []int{http.StatusBadRequest, http.StatusInternalServerError},
	words:   []string{"not renewable", "cannot be renewed", "past the max ttl"},
	verdict: verdict{report, final, v1alpha1.ReasonVaultError, "it has to be replaced"},
}, {
	calls: leaseLookup | leaseRenewal | leaseRevocation, statuses: []int{http.StatusBadRequest},
	words:   []string{"invalid lease", "lease not found", "lease expired"},
	verdict: verdict{report, gone, v1alpha1.ReasonVaultError, "it has ended"},
}, {
	// This look-up only finds a revocation early, so a policy or a proxy may leave it out.
	calls: leaseLookup, statuses: []int{http.StatusBadRequest, http.StatusForbidden, http.StatusNotFound}, evenForeign: true,
	verdict: verdict{report, hidden, v1alpha1.ReasonVaultForbidden, `allow "update" on sys/leases/lookup`},
}, {
	calls: tokenLookup, statuses: []int{http.StatusForbidden},
	verdict: verdict{report, hidden, v1alpha1.ReasonVaultForbidden, "check the token and its policies"},
}, {
	calls: leaseRevocation, statuses: []int{http.StatusForbidden},
	verdict: verdict{report, nothing, v1alpha1.ReasonVaultForbidden, `allow "update" on sys/leases/revoke`},
}, {
	calls: mountLookup, statuses: []int{http.StatusForbidden},
	verdict: verdict{report, nothing, v1alpha1.ReasonVaultForbidden, "the token is not valid, has no rights on that mount, or there is no such mount"},
}, {
	calls: anyCall, statuses: []int{http.StatusForbidden},
	verdict: verdict{report, nothing, v1alpha1.ReasonVaultForbidden, "check the token and its policies"},
}, {
	calls: pathRead, statuses: []int{http.StatusNotFound},
	verdict: verdict{report, nothing, v1alpha1.ReasonVaultNotFound, "there is nothing at that path"},
}, {
	// Every Vault has the other paths that we call, so the request has gone astray.
	calls: anyCall, statuses: []int{http.StatusNotFound},
	verdict: verdict{retry, nothing, v1alpha1.ReasonVaultError, "check spec.address, spec.vaultNamespace and any proxy in front of Vault"},
}, {
	calls: pathRead, statuses: []int{http.StatusMethodNotAllowed},
	verdict: verdict{report, nothing, v1alpha1.ReasonVaultError, "only a path that answers a GET can be used"},
}, {
	calls: anyCall, statuses: []int{http.StatusBadRequest, http.StatusMethodNotAllowed, http.StatusRequestEntityTooLarge},
	verdict: verdict{report, nothing, v1alpha1.ReasonVaultError, seeAuditLog},
}, {
	calls: anyCall, statuses: []int{http.StatusPreconditionFailed},
	verdict: verdict{retry, nothing, v1alpha1.ReasonVaultError, "the node that answered has not caught up with the others yet"},
}, {
	// Vault gives these to a recovery secondary, a performance standby, and a server that is not initialised.
	calls: anyCall, statuses: []int{472, 473, http.StatusNotImplemented},
	verdict: verdict{retry, nothing, v1alpha1.ReasonVaultError, "see that spec.address leads to an active node"},
}, {
	calls: anyCall, statuses: []int{http.StatusServiceUnavailable}, words: []string{"sealed"},
	verdict: verdict{retry, nothing, v1alpha1.ReasonVaultSealed, "unseal it"},
}}

// decide gives the verdict on a failed call. What no rule names, such as a 500 or a lost connection, is retried.
func decide(c call, err error) verdict {
	a := answerIn(err)
	for _, r := range rules {
		if r.matches(c, a) {
			return r.verdict
		}
	}
	if a.foreign {
		return verdict{retry, nothing, v1alpha1.ReasonVaultError, seeProxy}
	}
	return verdict{retry, nothing, v1alpha1.ReasonVaultError, seeAuditLog}
}

func (r rule) matches(c call, a answer) bool {
	said := func(words string) bool { return strings.Contains(a.words, words) }
	return r.calls&c != 0 && slices.Contains(r.statuses, a.status) && (r.evenForeign || !a.foreign) &&
		(r.words == nil || slices.ContainsFunc(r.words, said))
}
