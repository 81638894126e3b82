package harness

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// Write is a verb for a Match, which then matches every request that changes the cluster. Access reviews, dry runs and the renewal
// of Leases do not count as writes.
const Write = "write"

// Request is one request that passed a Proxy.
type Request struct {
	Time time.Time
	// Verb is get, list, watch, create, update, patch or delete.
	Verb string
	// Resource is "secrets" or "tenants/status", or else a path such as "/version".
	Resource string
	// Namespace is also set for a request about that namespace itself.
	Namespace, Name string
	Query           url.Values
	Body            []byte
	// Status is 0 until the request is answered.
	Status int
}

var decoder = serializer.NewCodecFactory(controlplane.Scheme).UniversalDeserializer()

// Object returns the object that was created or updated, or the options of a
// delete. It is nil for any other body.
func (r Request) Object() runtime.Object {
	object, _, err := decoder.Decode(r.Body, nil, nil)
	if err != nil {
		return nil
	}
	return object
}

func (r Request) String() string {
	return fmt.Sprintf("%s %s %s %s/%s: %d", r.Time.Format("15:04:05.000"), r.Verb, r.Resource, r.Namespace, r.Name, r.Status)
}

func (r Request) isWrite() bool {
	reads := slices.Contains([]string{"get", "list", "watch"}, r.Verb)
	storesNothing := strings.HasSuffix(r.Resource, "reviews") || r.Query.Has("dryRun")
	return !reads && !storesNothing && r.Resource != "leases"
}

// Match selects requests. An empty field matches anything.
type Match struct{ Verb, Resource, Namespace, Name string }

func (m Match) matches(r Request) bool {
	fits := func(want, got string) bool { return want == "" || want == got }
	verbFits := fits(m.Verb, r.Verb) || (m.Verb == Write && r.isWrite())
	return verbFits && fits(m.Resource, r.Resource) && fits(m.Namespace, r.Namespace) && fits(m.Name, r.Name)
}

// Requests is a list of requests, in the order in which they arrived.
type Requests []Request

// Matching returns the requests that match.
func (rs Requests) Matching(match Match) Requests {
	return slices.DeleteFunc(slices.Clone(rs), func(r Request) bool { return !match.matches(r) })
}

func (rs Requests) String() string {
	var text strings.Builder
	for _, r := range rs {
		fmt.Fprintln(&text, " ", r)
	}
	return text.String()
}

// parseRequest reads in's body, and leaves it to be read again.
func parseRequest(in *http.Request) (Request, error) {
	body, err := io.ReadAll(in.Body)
	if err != nil {
		return Request{}, err
	}
	in.Body = io.NopCloser(bytes.NewReader(body))
	r := Request{Time: time.Now(), Query: in.URL.Query(), Body: body}
	r.Resource, r.Namespace, r.Name = parsePath(in.URL.Path)
	r.Verb = map[string]string{"GET": "get", "POST": "create", "PUT": "update", "PATCH": "patch", "DELETE": "delete"}[in.Method]
	isCollection := r.Name == "" && !strings.HasPrefix(r.Resource, "/")
	switch {
	case r.Query.Get("watch") == "true":
		r.Verb = "watch"
	case r.Verb == "get" && isCollection:
		r.Verb = "list"
	case r.Verb == "create" && r.Name == "":
		if object, ok := r.Object().(metav1.Object); ok {
			r.Name = object.GetName()
		}
	}
	if r.Resource == "namespaces" {
		r.Namespace = r.Name
	}
	return r, nil
}

func parsePath(path string) (resource, namespace, name string) {
	parts := strings.Split(strings.Trim(path, "/"), "/")
	switch {
	case parts[0] == "api" && len(parts) > 2:
		parts = parts[2:]
	case parts[0] == "apis" && len(parts) > 3:
		parts = parts[3:]
	default:
		return path, "", ""
	}
	// namespaces/NAME/status and namespaces/NAME/finalize are subresources of the namespace itself.
	insideNamespace := parts[0] == "namespaces" && len(parts) > 2 && parts[2] != "status" && parts[2] != "finalize"
	if insideNamespace {
		namespace, parts = parts[1], parts[2:]
	}
	if len(parts) > 1 {
		name = parts[1]
		parts = slices.Delete(parts, 1, 2)
	}
	return strings.Join(parts, "/"), namespace, name
}

// AssertRequests fails the test unless the requests are exactly those in want, in any order. Each is written as
// "verb resource namespace/name".
func AssertRequests(t *testing.T, requests Requests, want ...string) {
	t.Helper()
	var got []string
	for _, r := range requests {
		got = append(got, fmt.Sprintf("%s %s %s/%s", r.Verb, r.Resource, r.Namespace, r.Name))
	}
	slices.Sort(got)
	if sorted := slices.Sorted(slices.Values(want)); !slices.Equal(got, sorted) {
		t.Errorf("the requests are\n  %s\nwant\n  %s", strings.Join(got, "\n  "), strings.Join(sorted, "\n  "))
	}
}
