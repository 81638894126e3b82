// Package vault speaks to Vault and OpenBao: it logs in, reads paths and looks
// after leases. Its errors are safe to show: they hold no value, token or lease ID.
package vault

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Endpoint is a Vault and the way to it.
type Endpoint struct {
	Address   string `json:"address"`
	Namespace string `json:"namespace,omitempty"`
	CA        string `json:"ca,omitempty"`
	AllowHTTP bool   `json:"allowHTTP,omitempty"`
}

// ParseEndpoint gives one spelling to an address and a namespace as people type them.
func ParseEndpoint(address, namespace string, allowHTTP bool) (Endpoint, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || (u.Scheme != "https" && u.Scheme != "http") || u.Hostname() == "" {
		return Endpoint{}, Failf(v1alpha1.ReasonVaultInvalidSpec, "spec.address must be a URL such as https://vault.example:8200")
	}
	if u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return Endpoint{}, Failf(v1alpha1.ReasonVaultInvalidSpec, "spec.address must not have a user, a query or a fragment")
	}
	if err := checkScheme(u, allowHTTP); err != nil {
		return Endpoint{}, err
	}
	u.Host = strings.ToLower(u.Host)
	u.Path = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/v1")

	e := Endpoint{Address: u.String(), AllowHTTP: allowHTTP}
	if strings.Trim(namespace, "/ \t\r\n") != "" {
		e.Namespace, err = CleanPath("spec.vaultNamespace", namespace)
	}
	return e, err
}

func checkScheme(u *url.URL, allowHTTP bool) error {
	ip, _ := netip.ParseAddr(u.Hostname())
	if u.Scheme == "https" || allowHTTP || ip.IsLoopback() || strings.EqualFold(u.Hostname(), "localhost") {
		return nil
	}
	return Failf(v1alpha1.ReasonVaultInvalidSpec,
		"plain http to %q would expose the token; use https, or set spec.allowInsecureHTTP", u.Host)
}

// CleanPath drops the spaces around a path and its stray slashes.
func CleanPath(field, path string) (string, error) {
	parts := strings.FieldsFunc(strings.TrimSpace(path), func(r rune) bool { return r == '/' })
	clean := strings.Join(parts, "/")
	switch {
	case clean == "":
		return "", Failf(v1alpha1.ReasonVaultInvalidSpec, "%s is empty", field)
	case strings.Contains(path, "://"):
		return "", Failf(v1alpha1.ReasonVaultInvalidSpec, "%s must be a path within Vault, not a URL", field)
	case slices.Contains(parts, "..") || slices.Contains(parts, ".") || strings.ContainsFunc(clean, unicode.IsControl):
		return "", Failf(v1alpha1.ReasonVaultInvalidSpec, `%s must not contain ".", ".." or a control character`, field)
	}
	return clean, nil
}
