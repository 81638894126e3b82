package vault

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/vault/api"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// maxAnswer leaves room for the largest Secret with every byte escaped as \u00XX.
const maxAnswer = 7 << 20

// A client holds no token: each request names its own.
type client struct {
	Endpoint
	api       *api.Client
	transport *http.Transport
	count     func(Success)
	// retryAfter has the seconds that the last 429 asked for. Vault's client leaves the headers out of its errors.
	retryAfter atomic.Int64
}

func newClient(e Endpoint, count func(Success)) (*client, error) {
	transport := &http.Transport{
		Proxy:           http.ProxyFromEnvironment,
		TLSClientConfig: &tls.Config{MinVersion: tls.VersionTLS12},
		IdleConnTimeout: 90 * time.Second,
	}
	if e.CA != "" {
		transport.TLSClientConfig.RootCAs = x509.NewCertPool()
		if !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM([]byte(e.CA)) {
			return nil, Failf(v1alpha1.ReasonVaultInvalidReference, "spec.caSecretRef holds no PEM certificate")
		}
	}
	made := &client{Endpoint: e, transport: transport, count: count}
	// MaxRetries stays 0: a repeated read of a dynamic path issues a second credential.
	c, err := newAPIClient(&api.Config{
		Address: e.Address,
		HttpClient: &http.Client{
			Transport: checkedTransport{next: transport, allowHTTP: e.AllowHTTP, retryAfter: &made.retryAfter},
			// Vault's client follows a standby's redirect itself.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	})
	if err != nil {
		return nil, Failf(v1alpha1.ReasonVaultInvalidSpec, "no client can be made for %s", e.Address)
	}
	// Undo VAULT_TOKEN, VAULT_HEADERS, VAULT_NAMESPACE and VAULT_WRAP_TTL.
	c.ClearToken()
	c.SetHeaders(http.Header{api.RequestHeaderName: {"true"}})
	c.SetWrappingLookupFunc(func(string, string) string { return "" })
	if e.Namespace != "" {
		c.SetNamespace(e.Namespace)
	}
	made.api = c
	return made, nil
}

func (c *client) close() { c.transport.CloseIdleConnections() }

var environment sync.Mutex

// newAPIClient works round api.NewClient, which fails on a malformed VAULT_*
// variable even when it is given a whole configuration. The variables are
// hidden only then, when they are of no use to any client in the process.
func newAPIClient(config *api.Config) (*api.Client, error) {
	environment.Lock()
	defer environment.Unlock()
	if c, err := api.NewClient(config); err == nil {
		return c, nil
	}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "VAULT_") {
			_ = os.Unsetenv(name)
			defer func() { _ = os.Setenv(name, value) }()
		}
	}
	return api.NewClient(config)
}

// checkedTransport refuses a redirect to plain http, bounds every answer, and notes how long a 429 asks us to wait.
type checkedTransport struct {
	next       http.RoundTripper
	allowHTTP  bool
	retryAfter *atomic.Int64
}

func (t checkedTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	if err := checkScheme(req.URL, t.allowHTTP); err != nil {
		return nil, err
	}
	resp, err := t.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode == http.StatusTooManyRequests {
		seconds, _ := strconv.ParseInt(resp.Header.Get("Retry-After"), 10, 32) // Vault sends seconds, and never a date.
		t.retryAfter.Store(seconds)
	}
	resp.Body = http.MaxBytesReader(nil, resp.Body, maxAnswer)
	return resp, nil
}
