package vault

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/text"
	"github.com/allotment-dev/allotment/pkg/internal/vault"
)

// A connection is a spec made ready for use.
type connection struct {
	origin   origin
	endpoint vault.Endpoint
	creds    vault.Credentials
	session  *vault.Session
	token    vault.Token
}

// An origin is what a credential was asked for. A change to it calls for a new one.
type origin struct {
	Address   string `json:"address"`
	Namespace string `json:"namespace,omitempty"`
	Identity  string `json:"identity"`
	Path      string `json:"path"`
}

// connect reads what the spec refers to, and gets a live token. With an
// error, the connection has what was learned up to then.
func (r *reconciler) connect(ctx context.Context, vs *v1alpha1.VaultSecret, held *credential) (c connection, err error) {
	spec := vs.Spec
	endpoint, err := vault.ParseEndpoint(spec.Address, spec.VaultNamespace, spec.AllowInsecureHTTP)
	if err != nil {
		return c, err
	}
	c.origin = origin{Address: endpoint.Address, Namespace: endpoint.Namespace}
	if c.origin.Path, err = vault.CleanPath("spec.path", spec.Path); err != nil {
		return c, err
	}
	if spec.CASecretRef != nil {
		if endpoint.CA, err = r.resolve(ctx, "spec.caSecretRef", *spec.CASecretRef, "ca.crt"); err != nil {
			return c, err
		}
	}
	c.endpoint = endpoint
	if c.origin.Identity, c.creds, err = r.credentials(ctx, spec.Auth); err != nil {
		return c, err
	}
	if c.session, err = r.sessions.use(ctx, vs.Name, sessionKey{endpoint, c.origin.Identity}); err != nil {
		return c, err
	}
	var resume vault.Token
	if held != nil && held.Origin == c.origin {
		resume = held.Lease.Token
	}
	ctx, cancel := context.WithTimeout(ctx, timeoutOf(vs))
	defer cancel()
	c.token, err = c.session.Token(ctx, c.creds, resume)
	return c, err
}

// credentials also names the identity, in words that hold nothing secret.
func (r *reconciler) credentials(ctx context.Context, auth v1alpha1.VaultAuth) (identity string, creds vault.Credentials, err error) {
	switch {
	case auth.TokenSecretRef != nil:
		ref := *auth.TokenSecretRef
		creds.Secret, err = r.resolveWord(ctx, "spec.auth.tokenSecretRef", ref, "token")
		return fmt.Sprintf("token %s %s", ref.Name, cmp.Or(ref.Key, "token")), creds, err

	case auth.AppRole != nil:
		ref, roleID := auth.AppRole.SecretIDSecretRef, tidy(auth.AppRole.RoleID)
		if creds.Mount, err = authMount("spec.auth.appRole.mount", auth.AppRole.Mount, "approle"); err != nil {
			return "", creds, err
		}
		creds.Secret, err = r.resolveWord(ctx, "spec.auth.appRole.secretIDSecretRef", ref, "secret-id")
		creds.Login = func(context.Context) (map[string]any, error) {
			return map[string]any{"role_id": roleID, "secret_id": creds.Secret}, nil
		}
		return fmt.Sprintf("appRole %q %q %s %s", creds.Mount, roleID, ref.Name, cmp.Or(ref.Key, "secret-id")), creds, err

	case auth.Kubernetes != nil:
		k := auth.Kubernetes
		role, audience := tidy(k.Role), cmp.Or(tidy(k.Audience), "vault")
		creds.Mount, err = authMount("spec.auth.kubernetes.mount", k.Mount, "kubernetes")
		creds.Login = func(ctx context.Context) (map[string]any, error) {
			jwt, err := r.serviceAccountToken(ctx, k.ServiceAccountName, audience)
			return map[string]any{"role": role, "jwt": jwt}, err
		}
		return fmt.Sprintf("kubernetes %q %q %s %q", creds.Mount, role, k.ServiceAccountName, audience), creds, err

	default:
		return "", creds, vault.Failf(v1alpha1.ReasonVaultInvalidSpec, "spec.auth must have one of tokenSecretRef, appRole and kubernetes")
	}
}

func authMount(field, mount, fallback string) (string, error) {
	mount, err := vault.CleanPath(field, cmp.Or(mount, fallback))
	return strings.TrimPrefix(mount, "auth/"), err
}

func (r *reconciler) resolve(ctx context.Context, field string, ref v1alpha1.VaultKeyRef, defaultKey string) (string, error) {
	secret, err := r.secret(ctx, ref.Name)
	if err != nil {
		return "", err
	}
	if secret == nil {
		return "", invalidReference("%s: there is no Secret %q in namespace %q", field, ref.Name, r.Garden)
	}
	key := cmp.Or(ref.Key, defaultKey)
	raw, found := secret.Data[key]
	switch value := tidy(string(raw)); {
	case secret.Type == corev1.SecretTypeServiceAccountToken && key == corev1.ServiceAccountTokenKey:
		return "", invalidReference("%s: Secret %q is a ServiceAccount's token, which is never sent; use spec.auth.kubernetes", field, ref.Name)
	case !found:
		return "", invalidReference("%s: Secret %q has no key %q%s", field, ref.Name, key, text.Suggest(key, slices.Collect(maps.Keys(secret.Data))))
	case value == "":
		return "", invalidReference("%s: key %q of Secret %q is empty", field, key, ref.Name)
	default:
		return value, nil
	}
}

func (r *reconciler) resolveWord(ctx context.Context, field string, ref v1alpha1.VaultKeyRef, defaultKey string) (string, error) {
	value, err := r.resolve(ctx, field, ref, defaultKey)
	if strings.ContainsFunc(value, func(c rune) bool { return c < ' ' || c > '~' }) {
		return "", invalidReference("%s: key %q of Secret %q must be one line of ASCII text", field, cmp.Or(ref.Key, defaultKey), ref.Name)
	}
	return value, err
}

// tidy drops what echo and editors add: new lines, spaces and a byte-order mark.
func tidy(value string) string { return strings.TrimSpace(strings.TrimPrefix(value, "\ufeff")) }

func (r *reconciler) serviceAccountToken(ctx context.Context, name, audience string) (string, error) {
	// The controller may run in the garden, where its own ServiceAccount could be named.
	var self authenticationv1.SelfSubjectReview
	if err := r.kube.Create(ctx, &self); err != nil {
		return "", kubeFailure("asking who the controller is", err)
	}
	if self.Status.UserInfo.Username == "system:serviceaccount:"+r.Garden+":"+name {
		return "", invalidReference("ServiceAccount %q is the controller's own, whose token is never sent; make another for Vault", name)
	}
	const shortestAllowed = 600
	request := &authenticationv1.TokenRequest{
		Spec: authenticationv1.TokenRequestSpec{Audiences: []string{audience}, ExpirationSeconds: new(int64(shortestAllowed))},
	}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: r.Garden, Name: name}}
	err := r.kube.SubResource("token").Create(ctx, account, request)
	if apierrors.IsNotFound(err) {
		return "", invalidReference("spec.auth.kubernetes: there is no ServiceAccount %q in namespace %q", name, r.Garden)
	}
	return request.Status.Token, kubeFailure(fmt.Sprintf("requesting a token for ServiceAccount %q", name), err)
}

func invalidReference(format string, args ...any) error {
	return vault.Failf(v1alpha1.ReasonVaultInvalidReference, format, args...)
}
