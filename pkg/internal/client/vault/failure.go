package vault

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Failure is a cause as status shows it. It reads the same for as long as the cause lasts.
type Failure struct {
	Reason  string
	Message string
	// Pause is set if the next try should wait longer than usual.
	Pause time.Duration
}

// The pause after a 429 is what Retry-After asks for, within these bounds. A rate limit counts by the second unless
// it is told otherwise, and a proxy's mistake must not put a revocation off for long.
const minQuotaPause, maxQuotaPause = 5 * time.Second, 5 * time.Minute

func (f *Failure) Error() string { return f.Message }

// Failf makes a Failure.
func Failf(reason, format string, args ...any) error {
	return &Failure{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

func hasReason(err error, reason string) bool {
	f, ok := errors.AsType[*Failure](err)
	return ok && f.Reason == reason
}

// knownCauses are the only words of Vault's that are repeated. The rest may
// quote a lease ID, or a database statement with the password in it.
var knownCauses = []string{
	"invalid token", "unknown role", "invalid role or secret id", "invalid role name", "invalid audience",
	"service account name not authorized", "namespace not authorized", "not an allowed role",
	"upgrading from non-versioned", "unsupported operation", "rate limit quota exceeded",
	"lease count quota exceeded", "connection refused", "http request to an https server",
	"cidr restrictions", "does not exist during renewal", "locked by an administrator",
}

func (a answer) summary() string {
	for _, cause := range knownCauses {
		if strings.Contains(a.words, cause) {
			return fmt.Sprintf("%d, %s", a.status, cause)
		}
	}
	return fmt.Sprint(a.status)
}

// errNoContent is for a success that lacks what Vault would have sent.
var errNoContent = errors.New("the answer has no content")

// explain turns an error of Vault's client into a Failure. The action completes "Vault refused to".
func (c *client) explain(failed call, err error, action string) error {
	if f, ok := errors.AsType[*Failure](err); ok {
		return f
	}
	a, v := answerIn(err), decide(failed, err)
	if a.status == 0 {
		return c.explainSilence(err, action)
	}
	who := "Vault refused to"
	if a.foreign {
		who = c.Address + " did not answer as Vault does when asked to"
	} else if v.outcome == retry {
		who = "Vault failed to"
	}
	failure := &Failure{Reason: v.reason, Message: fmt.Sprintf("%s %s (%s); %s", who, action, a.summary(), v.advice)}
	switch {
	case v.reason == v1alpha1.ReasonVaultSealed:
		// This one leaves the action out, so that it reads the same whichever call comes first.
		failure.Message = fmt.Sprintf("Vault at %s is sealed; %s", c.Address, v.advice)
	case v.outcome == backOff && v.finding != refusedID:
		// A refused ID needs no pause: it is not sent again, and a corrected one should be noticed soon.
		failure.Pause = min(max(time.Duration(c.retryAfter.Load())*time.Second, minQuotaPause), maxQuotaPause)
	}
	return failure
}

func (e Endpoint) explainSilence(err error, action string) error {
	unreachable := func(why string) error {
		return Failf(v1alpha1.ReasonVaultUnreachable, "Vault at %s cannot be reached: %s", e.Address, why)
	}
	netErr, isNet := errors.AsType[net.Error](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded) || isNet && netErr.Timeout():
		return Failf(v1alpha1.ReasonVaultTimeout, "Vault at %s did not answer within spec.timeout", e.Address)
	case is[*http.MaxBytesError](err):
		return Failf(v1alpha1.ReasonVaultTooLarge, "Vault's answer is over the 1 MiB that a Secret can hold")
	case is[*tls.CertificateVerificationError](err):
		return Failf(v1alpha1.ReasonVaultUntrusted,
			"the certificate of %s has expired, names another host or has an unknown issuer; check spec.caSecretRef", e.Address)
	case errors.Is(err, http.ErrSchemeMismatch):
		return unreachable("it speaks plain http, not https")
	case is[*net.DNSError](err):
		return unreachable("its name does not resolve")
	case errors.Is(err, syscall.ECONNREFUSED):
		return unreachable("connection refused")
	case is[*url.Error](err) || isNet:
		return unreachable("the connection failed")
	default:
		return Failf(v1alpha1.ReasonVaultError, "%s did not answer as Vault does when asked to %s; check spec.address", e.Address, action)
	}
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
