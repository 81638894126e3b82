package vault_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/vault/api"
)

// A vaultProxy is an HTTP proxy in front of Vault. It can record what is sent, lose requests, hang, or return old versions.
type vaultProxy struct {
	address string
	hang    atomic.Bool
	hanging atomic.Int32
	// staleAt, unless it is 0, is the version that every read of KV gets, as it would from a standby that has fallen behind.
	staleAt atomic.Int32
	// namespaces has the X-Vault-Namespace header last sent to each path.
	namespaces sync.Map
	// routes has a *route for each path.
	routes sync.Map
}

// A route counts the requests sent for one path. The proxy answers the first of them, as many as lost says, with 404.
type route struct{ sent, lost atomic.Int32 }

func (f *vaultProxy) route(path string) *route {
	stored, _ := f.routes.LoadOrStore(strings.TrimPrefix(path, "/v1/"), &route{})
	return stored.(*route)
}

func (f *vaultProxy) lose(path string, requests int32) { f.route(path).lost.Store(requests) }

func (s *story) startProxy() *vaultProxy {
	s.T.Helper()
	target, err := url.Parse(s.vault.Address)
	s.Must(err)
	f, proxy := &vaultProxy{}, httputil.NewSingleHostReverseProxy(target)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.namespaces.Store(r.URL.Path, r.Header.Get(api.NamespaceHeaderName))
		r.Header.Del(api.NamespaceHeaderName)
		if route := f.route(r.URL.Path); route.sent.Add(1) <= route.lost.Load() {
			http.NotFound(w, r)
			return
		}
		if version := f.staleAt.Load(); version > 0 && strings.HasPrefix(r.URL.Path, "/v1/secret/data/") {
			r.URL.RawQuery = fmt.Sprint("version=", version)
		}
		if !f.hang.Load() {
			proxy.ServeHTTP(w, r)
			return
		}
		f.hanging.Add(1)
		defer f.hanging.Add(-1)
		select {
		case <-r.Context().Done():
		case <-s.T.Context().Done():
		}
		w.WriteHeader(http.StatusBadGateway)
	}))
	s.T.Cleanup(listener.Close)
	f.address = listener.URL
	return f
}
