package kube

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
)

// behindProxy returns a client of something that is no API server, and a count of its requests.
func behindProxy(t *testing.T, prefix string, handle http.HandlerFunc) (*Client, *atomic.Int32) {
	t.Helper()
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	client, err := New(&rest.Config{Host: server.URL + prefix})
	if err != nil {
		t.Fatal(err)
	}
	return client, &requests
}

func TestNamesCannotLeadToAnotherPath(t *testing.T) {
	client, requests := behindProxy(t, "", http.NotFound)
	for _, name := range []string{"", "..", "a/b", "a%2Fb"} {
		if client.Secrets.Delete(t.Context(), "garden", name, "uid", "1") == nil {
			t.Errorf("the name %q was deleted", name)
		}
	}
	if _, err := client.Secrets.Get(t.Context(), "..", "a"); !apierrors.IsNotFound(err) || requests.Load() > 0 {
		t.Errorf("got %v, after %d requests; want NotFound and none", err, requests.Load())
	}
}

func TestServerMayHaveAPath(t *testing.T) {
	for _, prefix := range []string{"/clusters/c1", "/clusters/c1/"} {
		client, _ := behindProxy(t, prefix, func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, r.URL.EscapedPath(), http.StatusBadGateway)
		})
		_, err := client.Deliveries.Get(t.Context(), "garden", "a?b")
		if want := `"/clusters/c1/apis/allotment.dev/v1alpha1/namespaces/garden/deliveries/a%3Fb"`; !apierrors.IsInternalError(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an internal error that quotes %s", err, want)
		}
	}
}

func TestOnlyRequestsThatTheServerAsksForAreRepeated(t *testing.T) {
	for _, c := range []struct {
		code       int
		retryAfter string
		want       int32
	}{
		{http.StatusTooManyRequests, "0", 1 + retries},
		{http.StatusServiceUnavailable, "0", 1 + retries},
		{http.StatusServiceUnavailable, "", 1},
		{http.StatusForbidden, "0", 1},
		{http.StatusTemporaryRedirect, "", 1},
		{http.StatusOK, "", 1},
	} {
		client, requests := behindProxy(t, "", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", c.retryAfter)
			w.Header().Set("Location", "/elsewhere")
			http.Error(w, "no object", c.code)
		})
		if _, err := client.Secrets.Create(t.Context(), secretOf(1)); err == nil || requests.Load() != c.want {
			t.Errorf("%+v: got %d requests, and the error %v", c, requests.Load(), err)
		}
	}
}
