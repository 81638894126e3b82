package vaultsecret

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// A connection is a VaultSecret's spec with its references resolved, and the token that it logged in for.
type connection struct {
	origin   origin
	endpoint vault.Endpoint
	creds    vault.Credentials
	session  *vault.Session
	token    vault.Token
}

// An origin says where a credential was read, and by whom. When it changes, a new credential is issued.
type origin struct {
	Address   string `json:"address"`
	Namespace string `json:"namespace,omitempty"`
	Identity  string `json:"identity"`
	Path      string `json:"path"`
}

// connect reads what the spec refers to, and gets a valid token. After an error, the connection
// still has the fields that were filled in before it.
func (r *Reconciler) connect(ctx context.Context, vs *v1alpha1.VaultSecret, current *credential) (c connection, err error) {
	spec := vs.Spec
	endpoint, err := vault.ParseEndpoint(spec.Address, spec.VaultNamespace, spec.AllowInsecureHTTP)
	if err != nil {
		return c, err
	}
	c.origin = origin{Address: endpoint.Address, Namespace: endpoint.Namespace}
	c.origin.Path, err = vault.CleanPath("spec.path", spec.Path)
	if err != nil {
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
	if refresh := refreshOf(vs); refresh != "" && refresh != vs.Status.ObservedRefresh {
		c.creds.Request = vs.Name + " " + refresh
	}
	if c.session, err = r.sessions.use(ctx, vs.Name, sessionKey{endpoint, c.origin.Identity}); err != nil {
		return c, err
	}
	var resume vault.Token
	if current != nil && current.Origin == c.origin {
		resume = current.Lease.Token
	}
	ctx, cancel := context.WithTimeout(ctx, timeoutOf(vs))
	defer cancel()
	c.token, err = c.session.Token(ctx, c.creds, resume)
	return c, err
}

// tokenWarning says that the user's token is about to end, or is empty. A token that came from a login needs no
// warning, since another login replaces it.
func (c connection) tokenWarning(now time.Time) string {
	if c.creds.Login != nil || !c.token.Term.Spent(now) {
		return ""
	}
	why := "Vault will not extend it, so put a new one in its Secret"
	if c.token.UpkeepErr != nil {
		why = c.token.UpkeepErr.Error()
	}
	return fmt.Sprintf("the token in spec.auth.tokenSecretRef expires at %s: %s", c.token.Term.Expires.Format(time.RFC3339), why)
}

// credentials resolves spec.auth. identity is equal for specs that log in the same way, and holds no secret.
func (r *Reconciler) credentials(ctx context.Context, auth v1alpha1.VaultAuth) (identity string, creds vault.Credentials, err error) {
	switch {
	case auth.TokenSecretRef != nil:
		ref := *auth.TokenSecretRef
		creds.Secret, err = r.resolveLine(ctx, "spec.auth.tokenSecretRef", ref, "token")
		return fmt.Sprintf("token %s %s", ref.Name, cmp.Or(ref.Key, "token")), creds, err

	case auth.AppRole != nil:
		ref, roleID := auth.AppRole.SecretIDSecretRef, vaultspec.Tidy(auth.AppRole.RoleID)
		if creds.Mount, err = authMount("spec.auth.appRole.mount", auth.AppRole.Mount, "approle"); err != nil {
			return "", creds, err
		}
		creds.RoleID = roleID
		creds.Secret, err = r.resolveLine(ctx, "spec.auth.appRole.secretIDSecretRef", ref, "secret-id")
		creds.Login = func(context.Context) (map[string]any, error) {
			return map[string]any{"role_id": roleID, "secret_id": creds.Secret}, nil
		}
		return fmt.Sprintf("appRole %q %q %s %s", creds.Mount, roleID, ref.Name, cmp.Or(ref.Key, "secret-id")), creds, err

	case auth.Kubernetes != nil:
		k := auth.Kubernetes
		role, audience := vaultspec.Tidy(k.Role), cmp.Or(vaultspec.Tidy(k.Audience), "vault")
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

func (r *Reconciler) resolve(ctx context.Context, field string, ref v1alpha1.VaultKeyRef, defaultKey string) (string, error) {
	secret, err := r.secret(ctx, ref.Name)
	if err != nil {
		return "", err
	}
	if secret == nil {
		return "", invalidReference("%s: there is no Secret %q in namespace %q", field, ref.Name, r.garden)
	}
	key := cmp.Or(ref.Key, defaultKey)
	raw, found := secret.Data[key]
	switch value := vaultspec.Tidy(string(raw)); {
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

func (r *Reconciler) resolveLine(ctx context.Context, field string, ref v1alpha1.VaultKeyRef, defaultKey string) (string, error) {
	value, err := r.resolve(ctx, field, ref, defaultKey)
	if strings.ContainsFunc(value, func(c rune) bool { return c < ' ' || c > '~' }) {
		return "", invalidReference("%s: key %q of Secret %q must be one line of ASCII text", field, cmp.Or(ref.Key, defaultKey), ref.Name)
	}
	return value, err
}

func (r *Reconciler) serviceAccountToken(ctx context.Context, name, audience string) (string, error) {
	// The controller may run in the garden, where its own ServiceAccount could be named.
	self, err := r.reviewSelf(ctx, &authenticationv1.SelfSubjectReview{})
	if err != nil {
		return "", kubeFailure("asking who the controller is", err)
	}
	if self.Status.UserInfo.Username == "system:serviceaccount:"+r.garden+":"+name {
		return "", invalidReference("ServiceAccount %q is the controller's own, whose token is never sent; make another for Vault", name)
	}
	const shortestAllowed = 600
	token, err := r.requestToken(ctx, r.garden, name,
		authenticationv1.TokenRequestSpec{Audiences: []string{audience}, ExpirationSeconds: new(int64(shortestAllowed))})
	if apierrors.IsNotFound(err) {
		return "", invalidReference("spec.auth.kubernetes: there is no ServiceAccount %q in namespace %q", name, r.garden)
	}
	return token, kubeFailure(fmt.Sprintf("requesting a token for ServiceAccount %q", name), err)
}

func invalidReference(format string, args ...any) error {
	return vault.Failf(v1alpha1.ReasonVaultInvalidReference, format, args...)
}
