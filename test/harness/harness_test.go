package harness

import (
	"net/http"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestMain(m *testing.M) { Main(m) }

func TestNextTestFindsTheClusterEmpty(t *testing.T) {
	var used *Cluster
	t.Run("first", func(t *testing.T) {
		used = NewCluster(t)
		stuck := Secret("doomed", "stuck")
		stuck.Finalizers = []string{"example.com/hold"}
		used.Create(Tenant("acme"), Namespace(GardenNamespace), Source("registry"), Namespace("doomed"), stuck)
		used.Label(Namespace("default"), "left=behind")
		used.Delete(Namespace("doomed"))
	})
	c := NewCluster(t)
	if c.Plane != used.Plane {
		t.Fatal("the control plane was not used again")
	}
	for _, object := range []client.Object{Tenant("acme"), Namespace(GardenNamespace), Source("registry"), Namespace("doomed")} {
		if c.Exists(object) {
			t.Errorf("%s is left", describe(object))
		}
	}
	namespace := Namespace("default")
	c.Get(namespace)
	if namespace.Labels["left"] != "" {
		t.Errorf("the default namespace keeps the labels %v", namespace.Labels)
	}
}

func TestStoryFreesItsSlotOnReleaseOrWhenItEnds(t *testing.T) {
	r := &slotPool{dir: t.TempDir(), size: 2}
	assertActive := func(when string, want int) {
		t.Helper()
		// Another pool on the same folder stands for the tests of another package.
		other, got := &slotPool{dir: r.dir, size: r.size}, r.size
		for file := other.lockFreeSlot(t); file != nil; file = other.lockFreeSlot(t) {
			defer file.Close()
			got--
		}
		if got != want {
			t.Errorf("%s, %d slots are taken, want %d", when, got, want)
		}
	}
	t.Run("story", func(t *testing.T) {
		r.acquire(t)
		t.Run("step", r.acquire)
		assertActive("after a subtest has shared the slot", 1)
		r.release(t)
		assertActive("after releasing it", 0)
		r.acquire(t)
		assertActive("after taking it back", 1)
	})
	assertActive("after the story", 0)
}

func TestPathsAreParsed(t *testing.T) {
	for path, want := range map[string][3]string{
		"/apis/allotment.dev/v1alpha1":                     {"/apis/allotment.dev/v1alpha1", "", ""},
		"/apis/allotment.dev/v1alpha1/tenants/acme/status": {"tenants/status", "", "acme"},
		"/api/v1/namespaces/garden":                        {"namespaces", "", "garden"},
		"/api/v1/namespaces/garden/finalize":               {"namespaces/finalize", "", "garden"},
		"/api/v1/namespaces/garden/secrets":                {"secrets", "garden", ""},
		"/api/v1/namespaces/garden/secrets/tls":            {"secrets", "garden", "tls"},
	} {
		if resource, namespace, name := parsePath(path); [3]string{resource, namespace, name} != want {
			t.Errorf("%s gives %q, %q and %q, want %q", path, resource, namespace, name, want)
		}
	}
}

func TestProxyRecordsAndFailsRequests(t *testing.T) {
	g := NewCluster(t).Garden()
	user := g.Through(g.Proxy.Config)

	g.Proxy.FailOnce(Match{Verb: Write, Name: "refused"}, http.StatusForbidden)
	if err := user.Client.Create(t.Context(), Source("refused")); !apierrors.IsForbidden(err) || g.Exists(Source("refused")) {
		t.Errorf("a refused create returned %v", err)
	}
	user.Create(Source("refused"))

	g.Proxy.LoseReplies(Match{Name: "lost"})
	if err := user.Client.Create(t.Context(), Source("lost")); err == nil || !g.Exists(Source("lost")) {
		t.Errorf("a create whose reply was lost returned %v", err)
	}
	if got := g.Proxy.Requests(Match{Verb: "create", Resource: "secrets", Namespace: GardenNamespace}); len(got) != 3 {
		t.Errorf("want 3 creates, got:\n%s", got)
	}
	AssertContains(t, user.Kubectl("auth", "whoami").OK(), ControllerUser)
}

func TestProxyStallsAndCutsWatches(t *testing.T) {
	g := NewCluster(t).Garden()
	secrets, err := g.Through(g.Proxy.Config).Client.Watch(t.Context(), &corev1.SecretList{}, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	g.Must(err)
	defer secrets.Stop()

	stall := g.Proxy.Stall(Match{Verb: "watch"})
	g.Create(Source("registry"))
	g.AwaitQuiet()
	select {
	case event := <-secrets.ResultChan():
		t.Fatalf("a stalled watch sent %v", event)
	default:
	}
	stall.Lift()
	if event := <-secrets.ResultChan(); event.Type != watch.Added {
		t.Errorf("after the stall the watch sent %v", event)
	}
	g.Proxy.Cut(Match{Verb: "watch"})
	if event, open := <-secrets.ResultChan(); open {
		t.Errorf("a cut watch sent %v", event)
	}
}
