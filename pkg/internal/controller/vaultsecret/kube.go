package vaultsecret

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// apis has the requests that a reconcile sends to the hub.
type apis struct {
	secrets interface {
		Get(ctx context.Context, namespace, name string) (*corev1.Secret, error)
		EachMatching(ctx context.Context, namespace string, selectors metav1.ListOptions, visit func(*corev1.Secret)) (string, error)
		Create(ctx context.Context, secret *corev1.Secret) (*corev1.Secret, error)
		DryRunCreate(ctx context.Context, secret *corev1.Secret) (*corev1.Secret, error)
		Update(ctx context.Context, secret *corev1.Secret) (*corev1.Secret, error)
		Delete(ctx context.Context, namespace, name string, uid types.UID, version string) error
	}
	vaultSecrets interface {
		Get(ctx context.Context, namespace, name string) (*v1alpha1.VaultSecret, error)
		UpdateStatus(ctx context.Context, vs *v1alpha1.VaultSecret) (*v1alpha1.VaultSecret, error)
	}
	deliveries interface {
		Get(ctx context.Context, namespace, name string) (*v1alpha1.Delivery, error)
		Update(ctx context.Context, delivery *v1alpha1.Delivery) (*v1alpha1.Delivery, error)
	}
	reviewSelf   func(context.Context, *authenticationv1.SelfSubjectReview) (*authenticationv1.SelfSubjectReview, error)
	requestToken func(ctx context.Context, namespace, account string, spec authenticationv1.TokenRequestSpec) (string, error)
}

func newAPIs(c *kube.Client) apis {
	return apis{
		secrets: c.Secrets.WithFieldManager(fieldManager), vaultSecrets: c.VaultSecrets.WithFieldManager(fieldManager),
		deliveries: c.Deliveries, reviewSelf: c.SelfReviews.Create, requestToken: c.RequestToken,
	}
}

// secret reads a Secret of the garden from the API server. It is nil if there is none.
func (r *Reconciler) secret(ctx context.Context, name string) (*corev1.Secret, error) {
	secret, err := r.secrets.Get(ctx, r.garden, name)
	if err != nil {
		return nil, kubeFailure(fmt.Sprintf("reading Secret %q", name), client.IgnoreNotFound(err))
	}
	return secret, nil
}

// writeSecret creates or updates a Secret, and returns it as stored.
func (r *Reconciler) writeSecret(ctx context.Context, secret *corev1.Secret) (*corev1.Secret, error) {
	write := r.secrets.Update
	if secret.ResourceVersion == "" {
		write = r.secrets.Create
	}
	stored, err := write(ctx, secret)
	return stored, kubeFailure(fmt.Sprintf("writing Secret %q", secret.Name), err)
}

func (r *Reconciler) deleteSecret(ctx context.Context, secret *corev1.Secret) error {
	err := r.secrets.Delete(ctx, secret.Namespace, secret.Name, secret.UID, secret.ResourceVersion)
	return kubeFailure(fmt.Sprintf("deleting Secret %q", secret.Name), client.IgnoreNotFound(err))
}

// errOwnerChanged means that the VaultSecret went, or was released, while it was being worked on.
var errOwnerChanged = errors.New("the VaultSecret is being deleted or released")

// lostRace says that somebody else changed an object first. That is retried, but not reported as a failure.
func lostRace(err error) bool {
	return kube.LostRace(err) || errors.Is(err, errOwnerChanged)
}

// rejected means that a write has certainly not taken effect.
func rejected(err error) bool {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	return ok && status.ErrStatus.Code < http.StatusInternalServerError
}

// redactedError prints only its failure, but lets errors.Is and errors.As see the cause too.
type redactedError struct{ failure, cause error }

func (e redactedError) Error() string   { return e.failure.Error() }
func (e redactedError) Unwrap() []error { return []error{e.failure, e.cause} }

// kubeFailure words an error of the API server for the status and the log. It leaves out the
// server's own message, in which validation or a webhook may quote a value.
func kubeFailure(action string, err error) error {
	if err == nil {
		return nil
	}
	cause := "the API server did not answer"
	if errors.Is(err, kube.ErrNotServed) {
		cause = kube.ErrNotServed.Error()
	}
	if refusal, ok := errors.AsType[*apierrors.StatusError](err); ok {
		status := refusal.ErrStatus
		cause = fmt.Sprintf("%d %s", status.Code, http.StatusText(int(status.Code)))
		if apierrors.IsForbidden(err) {
			cause += "; check the controller's rights, quotas and admission rules in the garden"
		}
		if apierrors.IsInvalid(err) && status.Details != nil {
			var fields []string
			for _, c := range status.Details.Causes {
				fields = append(fields, fmt.Sprintf("%s (%s)", c.Field, c.Type))
			}
			cause = "Kubernetes does not accept " + text.JoinFew(fields, ", ") + "; check spec.template against what Vault holds"
		}
	}
	return redactedError{vault.Failf(v1alpha1.ReasonVaultKubernetesError, "%s failed: %s", action, cause), err}
}

func asFailure(err error) *vault.Failure {
	if failure, ok := errors.AsType[*vault.Failure](err); ok {
		return failure
	}
	return &vault.Failure{Reason: v1alpha1.ReasonVaultKubernetesError, Message: err.Error()}
}
