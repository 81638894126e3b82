package cache

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
)

// fakeServer is a Client for ConfigMaps that are kept in memory.
type fakeServer struct {
	lock sync.Mutex
	// history has every change. A change's version is its place in it, counted from two.
	history []watch.Event
	faults
	requests
	// afterList is called once, when the next list of whole objects has been read and not yet returned.
	afterList func()
}

type faults struct {
	// With lag, a watch sends nothing. With stall, it does not end either. With cut, it ends at once.
	lag, stall, cut   bool
	listErr, watchErr error
}

type requests struct{ downloads, lists, watches int }

func (s *fakeServer) do(f func()) {
	s.lock.Lock()
	defer s.lock.Unlock()
	f()
}

func (s *fakeServer) fail(f faults) { s.do(func() { s.faults = f }) }

// counted returns the requests since it was last called.
func (s *fakeServer) counted() (r requests) {
	s.do(func() { r, s.requests = s.requests, requests{} })
	return r
}

func (s *fakeServer) version() string { return strconv.Itoa(len(s.history) + 1) }

func (s *fakeServer) record(change watch.EventType, path, value string) *corev1.ConfigMap {
	namespace, name, _ := strings.Cut(path, "/")
	obj := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Data: map[string]string{"value": value}}
	s.do(func() {
		s.history = append(s.history, watch.Event{Type: change, Object: obj})
		obj.ResourceVersion = s.version()
	})
	return obj
}

func (s *fakeServer) put(path, value string) *corev1.ConfigMap {
	return s.record(watch.Modified, path, value)
}

func (s *fakeServer) delete(path string) { s.record(watch.Deleted, path, "") }

// restore acts like a restore from a backup. It keeps the given number of changes, and undoes all later changes.
func (s *fakeServer) restore(changes int) { s.do(func() { s.history = s.history[:changes] }) }

func (s *fakeServer) list(count *int) (objects []*corev1.ConfigMap, version string, err error) {
	byPath := map[string]*corev1.ConfigMap{}
	s.do(func() {
		*count++
		version, err = s.version(), s.listErr
		for _, event := range s.history {
			obj := event.Object.(*corev1.ConfigMap)
			byPath[KeyOf(obj).String()] = obj
			if event.Type == watch.Deleted {
				delete(byPath, KeyOf(obj).String())
			}
		}
	})
	if err != nil {
		return nil, "", err
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		objects = append(objects, byPath[path])
	}
	return objects, version, nil
}

func (*fakeServer) GroupResource() schema.GroupResource { return corev1.Resource("configmaps") }

func (s *fakeServer) Get(_ context.Context, namespace, name string) (*corev1.ConfigMap, error) {
	objects, _, err := s.list(new(0))
	for _, obj := range objects {
		if obj.Namespace == namespace && obj.Name == name {
			return obj, nil
		}
	}
	return nil, cmp.Or(err, error(apierrors.NewNotFound(s.GroupResource(), name)))
}

func (s *fakeServer) Each(_ context.Context, namespace, _ string, visit func(*corev1.ConfigMap)) (string, error) {
	objects, version, err := s.list(&s.downloads)
	for _, obj := range objects {
		if namespace == "" || obj.Namespace == namespace {
			visit(obj)
		}
	}
	var after func()
	s.do(func() { after, s.afterList = s.afterList, nil })
	if after != nil {
		after()
	}
	return version, err
}

func (s *fakeServer) EachMetadata(_ context.Context, _ string, visit func(metav1.Object)) (string, error) {
	objects, version, err := s.list(&s.lists)
	for _, obj := range objects {
		visit(obj)
	}
	return version, err
}

func (s *fakeServer) ListMetadata(context.Context, metav1.ListOptions) (*metav1.PartialObjectMetadataList, error) {
	objects, version, err := s.list(&s.lists)
	list := &metav1.PartialObjectMetadataList{ListMeta: metav1.ListMeta{ResourceVersion: version}}
	for _, obj := range objects {
		list.Items = append(list.Items, metav1.PartialObjectMetadata{ObjectMeta: obj.ObjectMeta})
	}
	return list, err
}

// RecentVersion knows nothing, so that the store has to ask with a list.
func (*fakeServer) RecentVersion(context.Context) (string, error) { return "", nil }

func (s *fakeServer) Watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.watches++
	if s.watchErr != nil {
		return nil, s.watchErr
	}
	events := make(chan watch.Event, 100)
	from, err := strconv.Atoi(options.ResourceVersion)
	go s.stream(ctx, events, from-1, time.Now().Add(time.Duration(*options.TimeoutSeconds)*time.Second))
	return watch.NewProxyWatcher(events), err
}

// stream sends the changes from next on. Like the API server, it ends with a bookmark, unless it has not reached next.
func (s *fakeServer) stream(ctx context.Context, events chan<- watch.Event, next int, end time.Time) {
	defer close(events)
	for over := false; !over; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(10 * time.Millisecond):
		}
		s.do(func() {
			over = s.cut || (!s.stall && time.Now().After(end))
			if s.lag || s.stall || s.cut {
				return
			}
			for ; next < len(s.history); next++ {
				events <- s.history[next]
			}
			if over && next == len(s.history) {
				events <- watch.Event{Type: watch.Bookmark, Object: &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{ResourceVersion: s.version()}}}
			}
		})
	}
}

// fixture is a store of a server's objects. Each counts as many bytes as its value has letters.
type fixture struct {
	*testing.T
	server *fakeServer
	store  *Store[*corev1.ConfigMap, *corev1.ConfigMap]
	// changes and toggles count the calls of Config.Changed and Limit.Changed. The server's lock guards them.
	changes, toggles int
}

const testLimit = 10

// withStore runs a test on a store that has loaded "ns/a=1" and is watching.
func withStore(t *testing.T, test func(f *fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		f.run()
		f.server.counted()
		test(f)
	})
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{T: t, server: &fakeServer{}}
	f.server.put("ns/a", "1")
	f.store = New(Config[*corev1.ConfigMap, *corev1.ConfigMap]{
		Client:    f.server,
		Transform: func(obj *corev1.ConfigMap) (*corev1.ConfigMap, int) { return obj, len(obj.Data["value"]) },
		Limit: &Limit{
			Bytes: testLimit, GroupOf: func(namespace string) string { return namespace[:1] },
			// Both listeners read the store, which would never return if they ran under its lock.
			Changed: func(namespace string) { f.store.Overflowed(namespace); f.server.do(func() { f.toggles++ }) },
		},
		Version: (*corev1.ConfigMap).GetResourceVersion,
		Changed: func(key Key) { f.store.Get(key); f.server.do(func() { f.changes++ }) },
	})
	return f
}

func (f *fixture) run() {
	go f.store.Run(f.Context())
	elapse(time.Second)
}

func elapse(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (f *fixture) has(want string) {
	f.Helper()
	var got []string
	for _, key := range f.store.Keys("") {
		obj, _ := f.store.Get(key)
		got = append(got, key.String()+"="+obj.Data["value"])
	}
	slices.Sort(got)
	if !slices.Equal(got, strings.Fields(want)) {
		f.Errorf("the store has %v, want [%s]", got, want)
	}
}

func (f *fixture) catchUp() {
	f.Helper()
	if err := f.store.CatchUp(f.Context()); err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) isHealthy() {
	f.Helper()
	if h := f.store.Health(); h != (Health{Listed: true}) {
		f.Errorf("the store is not healthy: %+v", h)
	}
}
