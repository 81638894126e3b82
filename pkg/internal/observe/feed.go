package observe

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/go-logr/logr"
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

// newer compares resourceVersions, which are decimal numbers of any length.
func newer(a, b string) bool { return len(a) > len(b) || (len(a) == len(b) && a > b) }

// table is where a feed keeps its objects. All but read are called with the feed's lock held.
type table[T kinds.Object] struct {
	// read reduces an object to what is kept of it, and returns the function that stores that.
	read   func(T) (store func())
	remove func(key)
	index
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
	return f.events(ctx, options, func(e kube.Event[T]) error {
		if (e.Type == watch.Added || e.Type == watch.Modified) && f.awaits(e.Identity) {
			obj, err := e.Object()
			if err != nil {
				return err
			}
			f.storeIfNews(e.Identity, f.read(obj))
		}
		f.lock.Lock()
		defer f.lock.Unlock()
		if newer(e.Version, f.position) {
			if have := f.version(e.NamespacedName); e.Type == watch.Deleted && have != "" && !newer(have, e.Version) {
				f.remove(e.NamespacedName)
			}
			f.position = e.Version
		}
		return nil
	})
}

// events hands a watch's events to handle, until that fails or the watch ends.
func (f *feed[T]) events(ctx context.Context, options metav1.ListOptions, handle func(kube.Event[T]) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(stalledAfter, func() { cancel(errStalled) })
	defer silence.Stop()

	options.LabelSelector = f.selector
	err := f.resource.Watch(ctx, options, func(e kube.Event[T]) error {
		silence.Reset(stalledAfter)
		return handle(e)
	})
	return cmp.Or(context.Cause(ctx), err)
}

// offer stores an object from a read or a write, unless the table is already past it.
func (f *feed[T]) offer(obj T) {
	if id := kube.IdentityOf(obj); f.awaits(id) {
		f.storeIfNews(id, f.read(obj))
	}
}

func (f *feed[T]) storeIfNews(id kube.Identity, store func()) {
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.isNews(id) {
		store()
	}
}

// awaits is isNews for a caller without the lock.
func (f *feed[T]) awaits(id kube.Identity) bool {
	f.lock.RLock()
	defer f.lock.RUnlock()
	return f.isNews(id)
}

func (f *feed[T]) isNews(id kube.Identity) bool {
	return newer(id.Version, f.position) && newer(id.Version, f.version(id.NamespacedName))
}

// forget drops this version of an object, which a write or a read has shown to be gone.
func (f *feed[T]) forget(k key, version string) {
	f.lock.Lock()
	defer f.lock.Unlock()
	if version != "" && f.version(k) == version {
		f.remove(k)
	}
}
