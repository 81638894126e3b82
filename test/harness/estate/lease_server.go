package estate

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

// The paths at which a LeaseServer issues credentials.
const (
	// LongLeasePath has leases of a century, numbered from 1.
	LongLeasePath = "database/creds/app"
	// ShortLeasePath has leases that must be renewed every two seconds.
	ShortLeasePath = "database/creds/brief"
)

// LeaseServer is a fake Vault. A real one that is started for the test would not know the leases that a stored set names.
type LeaseServer struct {
	*httptest.Server
	lock  sync.Mutex
	calls map[[2]string]int
}

func newLeaseServer(t *testing.T) *LeaseServer {
	t.Helper()
	const century = 100 * 365 * 24 * 3600
	s, mux := &LeaseServer{calls: map[[2]string]int{}}, http.NewServeMux()
	always := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
	}
	mux.Handle("/v1/auth/token/lookup-self", always(fmt.Sprintf(`{"data": {"ttl": %d, "renewable": true}}`, int64(century))))
	mux.Handle("/v1/sys/internal/ui/mounts/", always(`{"data": {"type": "database", "path": "database/"}}`))
	const brief = `{"lease_id": "` + ShortLeasePath + `/1", "lease_duration": 3, "renewable": true, "data": {"username": "brief"}}`
	mux.Handle("/v1/"+ShortLeasePath, always(brief))
	mux.Handle("/v1/sys/leases/renew", always(brief))
	mux.HandleFunc("/v1/"+LongLeasePath, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"lease_id": "`+LongLeasePath+`/%d", "lease_duration": %d, "renewable": true, "data": {"username": "user-%[1]d"}}`,
			s.record("issue", ""), int64(century))
	})
	mux.HandleFunc("/v1/sys/leases/{verb}", func(w http.ResponseWriter, r *http.Request) {
		var body struct {
			ID string `json:"lease_id"`
		}
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			t.Errorf("%s: %v", r.URL.Path, err)
		}
		s.record(r.PathValue("verb"), body.ID)
		fmt.Fprint(w, `{"data": {}}`)
	})
	s.Server = httptest.NewServer(mux)
	t.Cleanup(s.Close)
	return s
}

func (s *LeaseServer) record(verb, lease string) int {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.calls[[2]string{verb, lease}]++
	return s.calls[[2]string{verb, lease}]
}

func (s *LeaseServer) forget() {
	s.lock.Lock()
	defer s.lock.Unlock()
	clear(s.calls)
}

// Count says how often the server was asked to "lookup" or "revoke" a lease. To count new credentials, pass "issue" and "".
func (s *LeaseServer) Count(verb, lease string) int {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.calls[[2]string{verb, lease}]
}
