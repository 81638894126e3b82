package state

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/observe/barrier"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

var (
	secrets    = kinds.Kind{ID: kinds.Secrets, GVK: corev1.SchemeGroupVersion.WithKind("Secret"), Shared: true, FromTenants: true}
	errRefused = errors.New("refused")
)

// idleClient returns a client for a test that sends no request.
func idleClient(t *testing.T) *kube.Client {
	t.Helper()
	client, err := kube.New(&rest.Config{Host: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// newState returns a state whose stores do not run, and so send no request.
func newState(t *testing.T) *State {
	t.Helper()
	s := New(idleClient(t), sourcetest.Rules(t, nil))
	t.Cleanup(s.barrier.ShutDown)
	s.world.Kinds[kinds.Secrets] = secrets
	return s
}

func elapse(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// onChange is a schedule.Queue that handles each change at once, before the next change can be made.
type onChange func(Change)

func (f onChange) Add(c Change) { f(c) }

// latency is how long each read takes.
const latency = 10 * time.Millisecond

// fakeHub is the barrier.Reader of a running barrier. Its watch on sources is prompt, and its watch on Tenants never
// delivers anything.
type fakeHub struct {
	*testing.T
	state   *State
	watched *cache.Store[kinds.Object, *labelled]

	lock    sync.Mutex
	version int
	tenants map[string]*v1alpha1.Tenant
	sources map[object.Key]*corev1.Secret
	// refused names the kinds of read that fail. reads lists every read that was made.
	refused string
	reads   []string
	// hanging, if set, is awaited by each read of a source.
	hanging chan struct{}
	// members has the versions of the MemberClusters on the server.
	members map[string]string
	// admitted counts the versions of sources that have entered the world.
	admitted int
}

// withHub runs a test on a hub with the tenants "0" to "99", and "0--a" and "0--b" below "0". Each tenant accepts only
// the role "db".
func withHub(t *testing.T, test func(h *fakeHub)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		s := newState(t)
		h := &fakeHub{T: t, state: s, tenants: map[string]*v1alpha1.Tenant{}, sources: map[object.Key]*corev1.Secret{}}
		s.barrier = barrier.New(s.Rules(), sourceWriter{s}, h)
		h.watched = s.newSourceStore(secrets, nil, nil)
		s.Hub.Namespaces.Put(&corev1.Namespace{ObjectMeta: h.meta("garden")})
		for i := range 100 {
			h.addTenant(strconv.Itoa(i))
		}
		h.addTenant("0--a")
		h.addTenant("0--b")
		s.Subscribe(t.Context(), onChange(func(c Change) {
			if c.Type == SourceChanged {
				h.do(func() { h.admitted++ })
			}
		}))
		go s.barrier.Run(t.Context())
		test(h)
	})
}

func (h *fakeHub) do(f func()) {
	h.lock.Lock()
	defer h.lock.Unlock()
	f()
}

func (h *fakeHub) meta(name string) metav1.ObjectMeta {
	h.version++
	return metav1.ObjectMeta{Name: name, UID: types.UID(name), ResourceVersion: strconv.Itoa(h.version)}
}

// setTenant changes a Tenant on the server alone.
func (h *fakeHub) setTenant(name, role string, labels map[string]string) *v1alpha1.Tenant {
	h.lock.Lock()
	defer h.lock.Unlock()
	t := &v1alpha1.Tenant{ObjectMeta: h.meta(name), Spec: v1alpha1.TenantSpec{Roles: []string{role}}}
	if parent, _, selfMade := strings.Cut(name, "--"); selfMade {
		t.Spec.Parent = parent
	}
	t.Labels = labels
	h.tenants[name] = t
	return t
}

func (h *fakeHub) addTenant(name string) {
	h.state.tenants.Put(h.setTenant(name, "db", nil))
	ns := &corev1.Namespace{ObjectMeta: h.meta("tenant-" + name)}
	ns.Labels, ns.Annotations = map[string]string{v1alpha1.LabelTenant: name}, map[string]string{v1alpha1.AnnotationTenantUID: name}
	h.state.Hub.Namespaces.Put(ns)
}

func keyOf(namespace string) object.Key {
	return object.Key{Kind: kinds.Secrets, Namespace: namespace, Name: "db"}
}

// share writes the source "db" of a namespace, for the tenants that a selector matches.
func (h *fakeHub) share(namespace, value, tenants string) {
	obj := &corev1.Secret{Data: map[string][]byte{"value": []byte(value)}}
	h.do(func() {
		obj.ObjectMeta = h.meta("db")
		obj.Namespace, obj.Labels = namespace, map[string]string{v1alpha1.LabelRole: "db"}
		if tenants != "" {
			obj.Annotations = map[string]string{v1alpha1.AnnotationTenants: tenants}
		}
		h.sources[keyOf(namespace)] = obj
	})
	h.watched.Put(obj)
}

func (h *fakeHub) unshare(namespace string) {
	var version string
	h.do(func() {
		version = h.sources[keyOf(namespace)].ResourceVersion
		delete(h.sources, keyOf(namespace))
	})
	h.watched.Forget(cacheKey(keyOf(namespace)), version)
}

func (h *fakeHub) refuse(reads string) { h.do(func() { h.refused = reads }) }

// read works out its answer at once, but returns only after the latency. The answer may be stale by then.
func (h *fakeHub) read(kind, detail string, answer func()) (err error) {
	h.do(func() {
		h.reads = append(h.reads, kind+detail)
		if strings.Contains(h.refused, kind) {
			err = errRefused
		} else {
			answer()
		}
	})
	time.Sleep(latency)
	return err
}

func (h *fakeHub) Source(_ context.Context, key object.Key) (src *source.Source, _ metav1.Object, err error) {
	if h.hanging != nil {
		<-h.hanging
	}
	err = h.read("source", "", func() {
		if obj := h.sources[key]; obj != nil {
			src = source.Read(h.state.Rules(), secrets, obj)
		}
	})
	return src, nil, err
}

func (h *fakeHub) CatchUp(context.Context) error {
	var tenants []*v1alpha1.Tenant
	err := h.read("list", "", func() {
		for _, t := range h.tenants {
			tenants = append(tenants, t)
		}
	})
	for _, t := range tenants {
		h.state.tenants.Put(t)
	}
	return err
}

func (h *fakeHub) Unchanged(_ context.Context, objects barrier.Dependencies) (same bool, err error) {
	err = h.read("get", fmt.Sprintf("(%d)", objects.Len()), func() {
		same = objects.Members == nil || maps.Equal(objects.Members, h.members)
		for name, version := range objects.Tenants {
			same = same && h.tenants[name].ResourceVersion == version
		}
	})
	return same, err
}

func (h *fakeHub) RereadNamespace(context.Context, string) error {
	return h.read("namespace", "", func() {})
}

func (*fakeHub) Complete(object.Key) bool { return true }

// settle waits for the barrier, and returns the reads since the last call.
func (h *fakeHub) settle() (reads string) {
	elapse(time.Second / 2)
	h.do(func() { reads, h.reads = strings.Join(h.reads, " "), nil })
	return reads
}

func (h *fakeHub) hasRead(want string) {
	h.Helper()
	if got := h.settle(); got != want {
		h.Errorf("the barrier read [%s], want [%s]", got, want)
	}
}

// due returns the value that would be written for a tenant now, or "unconfirmed", or nothing.
func (h *fakeHub) due(tenant string) (value string) {
	v := h.state.Hub.view()
	defer v.close()
	switch step := v.Decide(v.target("tenant-"+tenant), keyOf("").Local(), nil); {
	case step.Action == decide.Create:
		return string(step.Want.Content.Binary["value"])
	case step.Why == copies.Unconfirmed:
		return "unconfirmed"
	default:
		return ""
	}
}

func (h *fakeHub) gets(tenant, want string) {
	h.Helper()
	if got := h.due(tenant); got != want {
		h.Errorf("tenant %s gets %q, want %q", tenant, got, want)
	}
}

// neverGets fails the test if, after any change to the world, the value would be written for the tenant.
func (h *fakeHub) neverGets(tenant, value string) {
	h.state.Subscribe(h.Context(), onChange(func(Change) {
		if h.due(tenant) == value {
			h.Errorf("tenant %s gets %q", tenant, value)
		}
	}))
}

func (h *fakeHub) isGone(want bool) {
	const namespace = "garden"
	h.Helper()
	h.state.guard.RLock()
	defer h.state.guard.RUnlock()
	w := h.state.world
	if got := w.GoneSources.Has(keyOf(namespace)); got != want {
		h.Errorf("the source in %s is gone: %t, want %t", namespace, got, want)
	}
}
