package vault

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

func TestParseEndpoint(t *testing.T) {
	for _, c := range []struct {
		address   string
		allowHTTP bool
		want      string
	}{
		{address: " HTTPS://Vault.Example:8200/\n", want: "https://vault.example:8200"},
		{address: "https://vault.example/proxy/v1/", want: "https://vault.example/proxy"},
		{address: "http://127.0.0.1:8200", want: "http://127.0.0.1:8200"},
		{address: "http://[::1]:8200", want: "http://[::1]:8200"},
		{address: "http://localhost:8200", want: "http://localhost:8200"},
		{address: "http://vault.example", allowHTTP: true, want: "http://vault.example"},
		{address: "http://vault.example"},
		{address: "http://localhost.example"},
		{address: "http://127.0.0.1.example"},
		{address: "https://user:password@vault.example"},
		{address: "unix:///vault.sock", allowHTTP: true},
		{address: "vault.example:8200"},
		{address: "https://"},
	} {
		got, err := ParseEndpoint(c.address, "", c.allowHTTP)
		if got.Address != c.want || hasReason(err, v1alpha1.ReasonVaultInvalidSpec) != (c.want == "") {
			t.Errorf("ParseEndpoint(%q) = %q, %v; want %q", c.address, got.Address, err, c.want)
		}
	}
}

func uncounted() *Connector { return NewConnector(func(Success) {}) }

func TestDataPath(t *testing.T) {
	for _, c := range [][3]string{
		{"secret/", "secret/app", "secret/data/app"},
		{"secret/", "secret/data/app", "secret/data/app"},
		{"secret/", "secret/data/data/app", "secret/data/data/app"},
		{"secret/", "secret/data", "secret/data/data"},
		{"secret/", "secret/database/app", "secret/data/database/app"},
		{"team/kv/", "team/kv/app", "team/kv/data/app"},
		{"org/secret/", "secret/app", "secret/data/app"},
		{"secret/", "secret", "secret/data/"},
	} {
		if got := dataPath(c[0], c[1]); got != c[2] {
			t.Errorf("dataPath(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestTerm(t *testing.T) {
	at := func(second int) time.Time { return time.Unix(int64(1e9+second), 0) }
	fresh := newTerm(at(0), 90, true)
	for name, c := range map[string]struct {
		term               Term
		now                int
		renew, spent, over bool
	}{
		"before two thirds":      {term: fresh, now: 59},
		"at two thirds":          {term: fresh, now: 60, renew: true},
		"renewed in full":        {term: fresh.extended(at(60), 90, true), now: 119},
		"capped, with time left": {term: fresh.extended(at(60), 50, true), now: 79},
		"capped, a third left":   {term: fresh.extended(at(60), 50, true), now: 80, spent: true},
		"not renewable":          {term: newTerm(at(0), 90, false), now: 60, spent: true},
		"revoked":                {term: fresh.ended(at(5)), now: 5, spent: true, over: true},
		"one lost renewal":       {term: fresh.unrenewed(verdict{}, at(60)), now: 60, renew: true},
		"lost until a quarter":   {term: fresh.unrenewed(verdict{}, at(68)), now: 68, renew: true, spent: true},
		"refused":                {term: fresh.unrenewed(verdict{outcome: report}, at(60)), now: 60, renew: true, spent: true},
		"refused, then renewed":  {term: fresh.unrenewed(verdict{outcome: report}, at(60)).extended(at(61), 90, true), now: 121, renew: true},
		"refused for good":       {term: fresh.unrenewed(verdict{finding: final}, at(60)), now: 60, spent: true},
		"gone at its renewal":    {term: fresh.unrenewed(verdict{finding: gone}, at(60)), now: 60, spent: true, over: true},
		"endless":                {term: newTerm(at(0), 0, false), now: 1e9},
	} {
		now := at(c.now)
		if got, want := [3]bool{c.term.needsRenewal(now), c.term.Spent(now), c.term.Over(now)}, [3]bool{c.renew, c.spent, c.over}; got != want {
			t.Errorf("%s: renew, spent, over = %v, want %v", name, got, want)
		}
	}
}

// readFrom reads kv/app from a server that knows that mount, and otherwise answers with handle.
func readFrom(t *testing.T, handle http.HandlerFunc) error {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/v1/kv/") {
			handle(w, r)
			return
		}
		_, _ = fmt.Fprint(w, `{"data": {"type": "kv", "path": "kv/"}}`)
	}))
	defer server.Close()
	session, err := uncounted().NewSession(Endpoint{Address: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close(t.Context())
	_, err = session.Read(t.Context(), Credentials{Secret: "ours"}, "kv/app")
	return err
}

func TestEnvironmentIsIgnored(t *testing.T) {
	decoy := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("an address from the environment was used") }))
	defer decoy.Close()
	for name, environment := range map[string]map[string]string{
		"valid": {
			"VAULT_ADDR": decoy.URL, "VAULT_AGENT_ADDR": decoy.URL, "VAULT_PROXY_ADDR": decoy.URL, "VAULT_TOKEN": "theirs",
			"VAULT_NAMESPACE": "theirs", "VAULT_WRAP_TTL": "5m", "VAULT_HEADERS": `{"X-Extra": "theirs"}`,
		},
		"malformed": {"VAULT_CACERT": t.TempDir() + "/missing", "VAULT_MAX_RETRIES": "many", "VAULT_HEADERS": "{"},
	} {
		t.Run(name, func(t *testing.T) {
			for variable, value := range environment {
				t.Setenv(variable, value)
			}
			err := readFrom(t, func(w http.ResponseWriter, r *http.Request) {
				if sent := fmt.Sprint(r.Header); strings.Contains(sent, "theirs") || strings.Contains(sent, "Wrap") || r.Header.Get("X-Vault-Token") != "ours" {
					t.Errorf("sent %s", sent)
				}
				_, _ = fmt.Fprint(w, `{"data": {"a": "b"}}`)
			})
			if err != nil {
				t.Error(err)
			}
			for variable, value := range environment {
				if os.Getenv(variable) != value {
					t.Errorf("%s was changed", variable)
				}
			}
		})
	}
}

func TestOddAnswersAreNamedAndNotQuoted(t *testing.T) {
	for name, c := range map[string]struct {
		status       int
		body, reason string
	}{
		"a web page":      {http.StatusOK, "<html>hunter2", v1alpha1.ReasonVaultError},
		"a proxy's error": {http.StatusBadGateway, "hunter2", v1alpha1.ReasonVaultError},
		"a proxy's 404":   {http.StatusNotFound, `{"message": "hunter2"}`, v1alpha1.ReasonVaultError},
		"Vault's 404":     {http.StatusNotFound, `{"errors": []}`, v1alpha1.ReasonVaultNotFound},
		"a warning's 404": {http.StatusNotFound, `{"request_id": "1", "warnings": ["hunter2"]}`, v1alpha1.ReasonVaultNotFound},
		"a statement":     {http.StatusInternalServerError, `{"errors": ["syntax error at 'hunter2'"]}`, v1alpha1.ReasonVaultError},
		"without end":     {http.StatusOK, `{"data": {"a": "` + strings.Repeat("hunter2", 2<<20), v1alpha1.ReasonVaultTooLarge},
	} {
		err := readFrom(t, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			_, _ = fmt.Fprint(w, c.body)
		})
		if !hasReason(err, c.reason) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %s", name, err, c.reason)
		}
	}
}

func TestPauseAfterA429FollowsRetryAfter(t *testing.T) {
	for header, want := range map[string]time.Duration{
		"40": 40 * time.Second, "": minQuotaPause, "1": minQuotaPause, "-9": minQuotaPause, "soon": minQuotaPause, "99999999999999999999": maxQuotaPause,
	} {
		err := readFrom(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", header)
			http.Error(w, `{"errors": ["rate limit quota exceeded"]}`, http.StatusTooManyRequests)
		})
		if failure, ok := errors.AsType[*Failure](err); !ok || failure.Pause != want {
			t.Errorf("Retry-After %q: got %#v, want a pause of %s", header, err, want)
		}
	}
}

func TestProxyThatForbidsAllIsNotTakenForARevocation(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "blocked", http.StatusForbidden) }))
	defer proxy.Close()
	lease := &Lease{Endpoint: Endpoint{Address: proxy.URL}, ID: "1", Term: newTerm(time.Now(), 3600, true), Token: Token{Value: "ours"}}
	if err := uncounted().Check(t.Context(), lease); err != nil || lease.Term.Over(time.Now()) {
		t.Errorf("the check left %+v, with %v", lease.Term, err)
	}
	if uncounted().Revoke(t.Context(), lease) == nil {
		t.Error("the lease counts as revoked")
	}
}

// Vault Proxy answers a repeated renewal from its cache, and renews by itself for as long as Vault lets it.
func TestCachedRenewalIsNotBelieved(t *testing.T) {
	for name, c := range map[string]struct {
		left, reachVault int
		spent            bool
	}{
		"the cache keeps it alive": {left: 80},
		"the maximum TTL is near":  {left: 20, reachVault: 2, spent: true},
	} {
		var reachedVault atomic.Int32
		cache := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			const grant = `{"lease_duration": %d, "renewable": true, "auth": {"lease_duration": %[1]d, "renewable": true}, "warnings": [%q]}`
			switch {
			case strings.Contains(r.URL.Path, "lookup"):
				_, _ = fmt.Fprintf(w, `{"data": {"ttl": %d}}`, c.left)
			case r.Header.Get("X-Allotment-Request") == "":
				w.Header().Set("X-Cache", "HIT")
				_, _ = fmt.Fprintf(w, grant, 90, "")
			default:
				reachedVault.Add(1)
				_, _ = fmt.Fprintf(w, grant, c.left, "TTL value is capped")
			}
		}))
		due := newTerm(time.Now().Add(-70*time.Second), 90, true)
		lease := &Lease{Endpoint: Endpoint{Address: cache.URL}, ID: "1", Term: due, Token: Token{Value: "ours", Term: due}}
		if err := uncounted().Keep(t.Context(), lease, Token{}); err != nil || int(reachedVault.Load()) != c.reachVault {
			t.Errorf("%s: %d renewals reached Vault, with %v", name, reachedVault.Load(), err)
		}
		for _, term := range []Term{lease.Term, lease.Token.Term} {
			if time.Until(term.Expires) > time.Duration(c.left)*time.Second || term.isDue(time.Now()) != c.spent || term.Spent(time.Now()) != c.spent {
				t.Errorf("%s: the term is %+v", name, term)
			}
		}
		cache.Close()
	}
}

type transportFunc func(*http.Request) (*http.Response, error)

func (f transportFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestRedirectCannotLeadToPlainHTTP(t *testing.T) {
	c, err := newClient(Endpoint{Address: "http://127.0.0.1"}, func(Success) {})
	if err != nil {
		t.Fatal(err)
	}
	// Nothing reaches the network: this stands in for it.
	c.transport.RegisterProtocol("http", transportFunc(func(r *http.Request) (*http.Response, error) {
		if r.URL.Host != "127.0.0.1" {
			return nil, errors.New("the redirect was followed")
		}
		elsewhere := url.URL{Scheme: "http", Host: "vault.example", Path: r.URL.Path}
		return &http.Response{StatusCode: http.StatusTemporaryRedirect, Header: http.Header{"Location": {elsewhere.String()}}, Body: http.NoBody}, nil
	}))
	if _, err := c.locate(t.Context(), Token{Value: "ours"}, "kv/app"); !hasReason(err, v1alpha1.ReasonVaultInvalidSpec) {
		t.Errorf("got %v, want a refusal of plain http", err)
	}
}
