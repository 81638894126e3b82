package restore

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

// leaseServer stands in for a Vault that outlives the upgrade: a real one
// would not know the leases of a stored set. Its own last for a century.
type leaseServer struct {
	*httptest.Server
	lock  sync.Mutex
	calls map[[2]string]int
}

func newLeaseServer(t *testing.T) *leaseServer {
	t.Helper()
	const century = 100 * 365 * 24 * 3600
	s, mux := &leaseServer{calls: map[[2]string]int{}}, http.NewServeMux()
	always := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
	}
	mux.Handle("/v1/auth/token/lookup-self", always(fmt.Sprintf(`{"data": {"ttl": %d, "renewable": true}}`, int64(century))))
	mux.Handle("/v1/sys/internal/ui/mounts/", always(`{"data": {"type": "database", "path": "database/"}}`))
	mux.HandleFunc("/v1/database/creds/app", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"lease_id": "database/creds/app/%d", "lease_duration": %d, "renewable": true, "data": {"username": "user-%[1]d"}}`,
			s.note("issue", ""), int64(century))
	})
	mux.HandleFunc("/v1/sys/leases/{verb}", func(w http.ResponseWriter, r *http.Request) {
		var body struct {
			ID string `json:"lease_id"`
		}
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			t.Errorf("%s: %v", r.URL.Path, err)
		}
		s.note(r.PathValue("verb"), body.ID)
		fmt.Fprint(w, `{"data": {}}`)
	})
	s.Server = httptest.NewServer(mux)
	t.Cleanup(s.Close)
	return s
}

func (s *leaseServer) note(verb, lease string) int {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.calls[[2]string{verb, lease}]++
	return s.calls[[2]string{verb, lease}]
}

func (s *leaseServer) count(verb, lease string) int {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.calls[[2]string{verb, lease}]
}
