package kube

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

func serve(t *testing.T, prefix string, handle http.HandlerFunc) (*Client, *atomic.Int32) {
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

func reply(w http.ResponseWriter, code int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(body)
}

func refuse(status metav1.Status) http.HandlerFunc {
	status.APIVersion, status.Kind, status.Status = "v1", "Status", metav1.StatusFailure
	return func(w http.ResponseWriter, _ *http.Request) { reply(w, int(status.Code), status) }
}

func TestOnlyA404ThatNamesTheObjectShowsItToBeGone(t *testing.T) {
	for name, test := range map[string]struct {
		handle http.HandlerFunc
		gone   bool
	}{
		"the object is named": {refuse(apierrors.NewNotFound(corev1.Resource("secrets"), "a").ErrStatus), true},
		"nothing is named":    {refuse(metav1.Status{Code: 404, Reason: metav1.StatusReasonNotFound, Details: &metav1.StatusDetails{}}), false},
		"plain text":          {http.NotFound, false},
	} {
		client, _ := serve(t, "", test.handle)
		_, getErr := client.Secrets.Get(t.Context(), "garden", "a")
		errs := []error{getErr, client.Secrets.Delete(t.Context(), "garden", "a", "uid", "1")}
		if !test.gone {
			_, listErr := client.Secrets.Each(t.Context(), "", "", nil)
			_, metadataErr := client.Secrets.ListMetadata(t.Context(), metav1.ListOptions{})
			_, watchErr := client.Secrets.Watch(t.Context(), metav1.ListOptions{})
			errs = append(errs, listErr, metadataErr, watchErr)
		}
		for i, err := range errs {
			if apierrors.IsNotFound(err) != test.gone || errors.Is(err, ErrNotServed) == test.gone {
				t.Errorf("%s: request %d got %v", name, i, err)
			}
		}
	}
}

func TestNamesCannotLeadToAnotherPath(t *testing.T) {
	client, requests := serve(t, "", http.NotFound)
	for _, name := range []string{"", "..", "a/b", "a%2Fb"} {
		if client.Secrets.Delete(t.Context(), "garden", name, "uid", "1") == nil {
			t.Errorf("the name %q was deleted", name)
		}
		if _, err := client.Secrets.Get(t.Context(), "garden", name); !apierrors.IsNotFound(err) {
			t.Errorf("reading the name %q gave %v", name, err)
		}
	}
	if _, err := client.Secrets.Get(t.Context(), "..", "a"); !apierrors.IsNotFound(err) || requests.Load() > 0 {
		t.Errorf("got %v after %d requests; want NotFound and none", err, requests.Load())
	}
}

func TestServerMayHaveAPath(t *testing.T) {
	for _, prefix := range []string{"/clusters/c1", "/clusters/c1/"} {
		client, _ := serve(t, prefix, func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, r.URL.EscapedPath(), http.StatusBadGateway)
		})
		_, err := client.Deliveries.Get(t.Context(), "garden", "a?b")
		if want := `"/clusters/c1/apis/allotment.dev/v1alpha1/namespaces/garden/deliveries/a%3Fb"`; !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want an error that quotes %s", err, want)
		}
	}
}

func TestPatchHasItsPreconditionsAndRemovesOnlyKnownKeys(t *testing.T) {
	have := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{UID: "u", ResourceVersion: "7", Labels: map[string]string{"last": "1"}}}
	patch, err := mergePatch(have, func(obj *corev1.Secret) {
		delete(obj.Labels, "last")
		obj.Annotations["first"] = "1"
	})
	if want := `{"metadata":{"annotations":{"first":"1"},"labels":{"last":null},"resourceVersion":"7","uid":"u"}}`; err != nil || string(patch) != want {
		t.Errorf("got %s, %v\nwant %s", patch, err, want)
	}
	if len(have.Labels) != 1 || have.Annotations != nil || have.UID != "u" {
		t.Errorf("the base has changed: %+v", have.ObjectMeta)
	}
}

func TestOversizedPagesAreGivenUpButEveryObjectArrivesOnce(t *testing.T) {
	// The first is too large for any page, and the rest are small.
	const count = 2000
	var firstLimits []string
	client, requests := serve(t, "", func(w http.ResponseWriter, r *http.Request) {
		from, _ := strconv.Atoi(r.FormValue("continue"))
		limit, _ := strconv.Atoi(r.FormValue("limit"))
		page := corev1.ConfigMapList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMapList"}, ListMeta: metav1.ListMeta{ResourceVersion: "7"}}
		for i := from; i < min(from+limit, count); i++ {
			page.Items = append(page.Items, corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: strconv.Itoa(i)}})
		}
		if from == 0 {
			firstLimits = append(firstLimits, r.FormValue("limit"))
			page.Items[0].Data = map[string]string{"large": strings.Repeat("x", maxPageBytes)}
		}
		if from+limit < count {
			page.Continue = strconv.Itoa(from + limit)
		}
		reply(w, http.StatusOK, page)
	})
	seen := 0
	version, err := client.ConfigMaps.Each(t.Context(), "", "", func(obj *corev1.ConfigMap) {
		if obj.Name != strconv.Itoa(seen) {
			t.Fatalf("got %s in place %d", obj.Name, seen)
		}
		seen++
	})
	if err != nil || version != "7" || seen != count {
		t.Errorf("got %d objects at version %q, %v", seen, version, err)
	}
	if requests.Load() > 15 || strings.Join(firstLimits, " ") != "8 2 1" {
		t.Errorf("it took %d requests, and tried the first page with the limits %v", requests.Load(), firstLimits)
	}
}

func TestWarningsAreLoggedOnceAndWithoutValues(t *testing.T) {
	client, _ := serve(t, "", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Warning", `299 - "changed sent-value to stored-value"`)
		reply(w, http.StatusCreated, corev1.Secret{
			TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}, Data: map[string][]byte{"key": []byte("stored-value")},
		})
	})
	var lines []string
	ctx := logr.NewContext(t.Context(), funcr.New(func(_, line string) { lines = append(lines, line) }, funcr.Options{}))
	for range 2 {
		sent := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "garden"}, Data: map[string][]byte{"key": []byte("sent-value")}}
		if _, err := client.Secrets.Create(ctx, sent); err != nil {
			t.Fatal(err)
		}
	}
	if len(lines) != 1 || !strings.Contains(lines[0], "changed [redacted] to [redacted]") {
		t.Errorf("the log has %q", lines)
	}
}

// The cause must never be empty, because an empty cause means an outage that is not to be reported yet.
func TestRefusalWithoutAMessageStillHasACause(t *testing.T) {
	client, _ := serve(t, "", refuse(metav1.Status{Code: http.StatusForbidden}))
	if _, err := client.Secrets.Each(t.Context(), "", "", nil); !strings.Contains(Cause(err), "403") {
		t.Errorf("the cause is %q", Cause(err))
	}
}
