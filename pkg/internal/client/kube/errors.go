package kube

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// ErrNotServed marks a resource that the cluster does not have, or not in that version.
var ErrNotServed = errors.New("the cluster serves no such resource")

// checkServed turns a 404 for the whole resource into ErrNotServed, so that it is not mistaken for a missing object.
// When a CRD stops serving a version, every request gets a 404 although the objects are still there. The server names
// the object only if it has really looked for it.
func checkServed(resource schema.GroupVersionResource, err error) error {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || !apierrors.IsNotFound(err) {
		return err
	}
	details := status.ErrStatus.Details
	namesTheObject := details != nil && details.Name != ""
	if namesTheObject && !apierrors.IsUnexpectedServerError(err) {
		return err
	}
	return fmt.Errorf("%s in version %s: %w", resource.GroupResource(), resource.Version, ErrNotServed)
}

// LostRace says whether a write failed only because somebody else wrote the object first.
func LostRace(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

// Cause describes an error for a status message. It leaves out what varies from try to try, such as ports, so that the
// status is not written again and again. The caller should also log the error itself.
func Cause(err error) string {
	var status apierrors.APIStatus
	switch {
	case errors.As(err, &status):
		return cmp.Or(status.Status().Message, fmt.Sprintf("the API server answered with status %d", status.Status().Code))
	case errors.Is(err, ErrNotServed):
		return ErrNotServed.Error()
	case errors.Is(err, ErrUndiscovered):
		return ErrUndiscovered.Error()
	case errors.Is(err, context.DeadlineExceeded):
		return "the API server did not answer in time"
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return "the API server's certificate is not trusted; check certificate-authority-data and the server's name"
	case errors.As(err, new(*net.DNSError)):
		return "the API server's name does not resolve"
	default:
		return "the API server could not be reached"
	}
}
