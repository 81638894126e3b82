package observe

import (
	"context"
	"errors"
	"iter"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
)

const (
	// The server ends each watch after watchSeconds, so one that is silent for longer has stalled.
	watchSeconds = 15
	stalledAfter = (watchSeconds + 3) * time.Second
)

var errStalled = errors.New("the watch has stalled")

type key = types.NamespacedName

func keyOf(obj metav1.Object) key { return key{Namespace: obj.GetNamespace(), Name: obj.GetName()} }

// newer compares resourceVersions, which are decimal numbers of any length.
func newer(a, b string) bool { return len(a) > len(b) || (len(a) == len(b) && a > b) }

// table is where a feed keeps its objects. All but read are called with the feed's lock held.
type table[T kinds.Object] struct {
	// read reduces an object to what is kept of it, and returns the function that stores that.
	read     func(T) (store func())
	remove   func(key)
	version  func(key) string
	versions iter.Seq2[key, string]
}

// feed keeps a table current. It does an informer's job, with three things that
// an informer lacks: it takes in the replies to our own writes, it can be made to
// catch up with the server on demand, and it notices a watch that has stalled.
type feed[T kinds.Object] struct {
	table[T]
	resource *kube.Resource[T]
	selector string
	lock     *sync.RWMutex

	// position is the resourceVersion up to which the table has every change.
	position string
}

// run follows the server from the last load until ctx ends.
func (f *feed[T]) run(ctx context.Context) {
	log := logr.FromContextOrDiscard(ctx).WithValues("resource", f.resource.Resource)
	for pause := Backoff(0); ctx.Err() == nil; {
		began := time.Now()
		err := f.follow(ctx)
		if errors.Is(err, errStalled) {
			log.Info("A watch has stalled; starting another")
			continue
		}
		if time.Since(began) > time.Second {
			pause = Backoff(0)
		}
		if err == nil && time.Since(began) < time.Second {
			pause.Wait(ctx)
		}
		// After an error the server may have lost history, or been restored, so all is read again.
		for err != nil && pause.Wait(ctx) {
			log.Info("Listing again", "cause", err.Error())
			err = f.load(ctx)
		}
	}
}

// follow runs one watch.
func (f *feed[T]) follow(ctx context.Context) error {
	f.lock.RLock()
	options := metav1.ListOptions{ResourceVersion: f.position, TimeoutSeconds: new(int64(watchSeconds))}
	f.lock.RUnlock()
	return f.events(ctx, options, func(what watch.EventType, obj T) bool {
		if what == watch.Added || what == watch.Modified {
			f.offer(obj)
		}
		f.lock.Lock()
		defer f.lock.Unlock()
		if version := obj.GetResourceVersion(); newer(version, f.position) {
			if have := f.version(keyOf(obj)); what == watch.Deleted && have != "" && !newer(have, version) {
				f.remove(keyOf(obj))
			}
			f.position = version
		}
		return true
	})
}

// events hands a watch's events to handle, until that returns false or the watch ends.
func (f *feed[T]) events(ctx context.Context, options metav1.ListOptions, handle func(watch.EventType, T) bool) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(stalledAfter, func() { cancel(errStalled) })
	defer silence.Stop()

	options.LabelSelector = f.selector
	watcher, err := f.resource.Watch(ctx, options)
	if err != nil {
		return errors.Join(context.Cause(ctx), err)
	}
	defer watcher.Stop()
	for event := range watcher.ResultChan() {
		obj, ok := event.Object.(T)
		if event.Type == watch.Error || !ok {
			return errors.Join(context.Cause(ctx), apierrors.FromObject(event.Object))
		}
		if silence.Reset(stalledAfter); !handle(event.Type, obj) {
			return nil
		}
	}
	return context.Cause(ctx)
}

// offer stores an object from a watch, a read or a write, unless the table is already past it.
func (f *feed[T]) offer(obj T) {
	f.lock.RLock()
	news := f.isNews(obj)
	f.lock.RUnlock()
	if !news {
		return
	}
	store := f.read(obj)
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.isNews(obj) {
		store()
	}
}

func (f *feed[T]) isNews(obj metav1.Object) bool {
	return newer(obj.GetResourceVersion(), f.position) && newer(obj.GetResourceVersion(), f.version(keyOf(obj)))
}

// forget drops this version of an object, which a write or a read has shown to be gone.
func (f *feed[T]) forget(k key, version string) {
	f.lock.Lock()
	defer f.lock.Unlock()
	if version != "" && f.version(k) == version {
		f.remove(k)
	}
}
