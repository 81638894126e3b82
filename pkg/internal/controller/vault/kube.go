package vault

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/text"
	"github.com/allotment-dev/allotment/pkg/internal/vault"
)

// secret reads a garden Secret live. It is nil if there is none.
func (r *reconciler) secret(ctx context.Context, name string) (*corev1.Secret, error) {
	var secret corev1.Secret
	if err := r.kube.Get(ctx, client.ObjectKey{Namespace: r.Garden, Name: name}, &secret); err != nil {
		return nil, kubeFailure(fmt.Sprintf("reading Secret %q", name), client.IgnoreNotFound(err))
	}
	return &secret, nil
}

func (r *reconciler) writeSecret(ctx context.Context, secret *corev1.Secret) error {
	action := fmt.Sprintf("writing Secret %q", secret.Name)
	if secret.ResourceVersion == "" {
		return kubeFailure(action, r.kube.Create(ctx, secret))
	}
	return kubeFailure(action, r.kube.Update(ctx, secret))
}

func (r *reconciler) deleteSecret(ctx context.Context, secret *corev1.Secret) error {
	err := r.kube.Delete(ctx, secret, client.Preconditions{UID: &secret.UID, ResourceVersion: &secret.ResourceVersion})
	return kubeFailure(fmt.Sprintf("deleting Secret %q", secret.Name), client.IgnoreNotFound(err))
}

// errStale means that the VaultSecret went while it was being worked on.
var errStale = errors.New("the VaultSecret is being deleted")

// lostRace is no failure: the next reconcile will see what the winner wrote.
func lostRace(err error) bool {
	return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || errors.Is(err, errStale)
}

// rejected means that a write has certainly not taken effect.
func rejected(err error) bool {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	return ok && status.ErrStatus.Code < http.StatusInternalServerError
}

// kubeFailure leaves out the API server's message, in which validation or a webhook may quote a value.
func kubeFailure(action string, err error) error {
	if err == nil {
		return nil
	}
	cause := "the API server did not answer"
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
			cause = "Kubernetes does not accept " + text.Few(fields, ", ") + "; check spec.template against what Vault holds"
		}
	}
	return errors.Join(vault.Failf(v1alpha1.ReasonVaultKubernetesError, "%s failed: %s", action, cause), err)
}

func asFailure(err error) *vault.Failure {
	if failure, ok := errors.AsType[*vault.Failure](err); ok {
		return failure
	}
	return &vault.Failure{Reason: v1alpha1.ReasonVaultKubernetesError, Message: err.Error()}
}
