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

	"github.com/hashicorp/vault/api"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Failure is a cause as status shows it. It reads the same for as long as the cause lasts.
type Failure struct {
	Reason  string
	Message string
}

func (f *Failure) Error() string { return f.Message }

// Failf makes a Failure.
func Failf(reason, format string, args ...any) error {
	return &Failure{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

func hasReason(err error, reason string) bool {
	f, ok := errors.AsType[*Failure](err)
	return ok && f.Reason == reason
}

// answer is the status and the words of a refusal; 0 if err is not one.
func answer(err error) (status int, words string) {
	refusal, ok := errors.AsType[*api.ResponseError](err)
	if !ok {
		return 0, ""
	}
	return refusal.StatusCode, strings.ToLower(strings.Join(refusal.Errors, " "))
}

// refused tells a "no" from a "not now".
func refused(err error) bool {
	status, _ := answer(err)
	return status == http.StatusBadRequest || status == http.StatusForbidden || status == http.StatusNotFound
}

// knownCauses are the only words of Vault's that are repeated. The rest may
// quote a lease ID, or a database statement with the password in it.
var knownCauses = []string{
	"invalid token", "unknown role", "invalid role or secret id", "invalid role name", "invalid audience",
	"service account name not authorized", "namespace not authorized", "not an allowed role",
	"upgrading from non-versioned", "unsupported operation", "rate limit quota exceeded",
	"lease count quota exceeded", "connection refused", "http request to an https server",
}

func summary(err error) string {
	status, words := answer(err)
	for _, cause := range knownCauses {
		if strings.Contains(words, cause) {
			return fmt.Sprintf("%d, %s", status, cause)
		}
	}
	return fmt.Sprint(status)
}

// explain turns an error of Vault's client into a Failure. The action completes "Vault refused to".
func (e Endpoint) explain(err error, action string) error {
	if f, ok := errors.AsType[*Failure](err); ok {
		return f
	}
	switch status, words := answer(err); {
	case status == 0:
		return e.explainSilence(err, action)
	case status == http.StatusServiceUnavailable && strings.Contains(words, "sealed"):
		return Failf(v1alpha1.ReasonVaultSealed, "Vault at %s is sealed; unseal it", e.Address)
	case status == http.StatusForbidden:
		return Failf(v1alpha1.ReasonVaultForbidden, "Vault refused to %s (%s); check the token and its policies", action, summary(err))
	default:
		return Failf(v1alpha1.ReasonVaultError, "Vault failed to %s (%s); its audit log has the details", action, summary(err))
	}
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
