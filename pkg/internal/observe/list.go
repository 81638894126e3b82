package observe

import (
	"context"
	"errors"
	"fmt"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/allotment-dev/allotment/pkg/internal/kube"
)

var errEndOfList = errors.New("the streamed list has ended")

// listed is one object of a list. store is nil if the table had that version when the list began.
type listed struct {
	version string
	store   func()
}

// load lists by a stream where the server can, as that needs the least memory.
func (f *feed[T]) load(ctx context.Context) error { return f.list(ctx, true) }

// list replaces the table with a consistent list, in one step, so that no reader sees half of it.
func (f *feed[T]) list(ctx context.Context, streamed bool) error {
	f.lock.RLock()
	start, before := f.position, maps.Collect(f.versions)
	f.lock.RUnlock()

	items := map[key]listed{}
	add := func(obj T) {
		id := kube.IdentityOf(obj)
		item := listed{version: id.Version}
		if before[id.NamespacedName] != id.Version {
			item.store = f.read(obj)
		}
		items[id.NamespacedName] = item
	}
	var version string
	var err error
	if streamed {
		version = f.stream(ctx, add)
	}
	if version == "" {
		clear(items)
		version, err = f.resource.Each(ctx, f.selector, add)
	}
	if err != nil {
		return fmt.Errorf("listing %s: %w", f.resource.GroupResource(), err)
	}

	f.lock.Lock()
	defer f.lock.Unlock()
	if f.position == start || newer(version, f.position) { // Or else the watch, or another list, has overtaken the list.
		f.replace(before, items, version)
	}
	return nil
}

// replace keeps only those entries that changed during the list and are newer than it.
func (f *feed[T]) replace(before map[key]string, items map[key]listed, version string) {
	outdated := func(k key, have string) bool { return have == before[k] || !newer(have, version) }
	var gone []key
	for k, have := range f.versions {
		if _, exists := items[k]; !exists && outdated(k, have) {
			gone = append(gone, k)
		}
	}
	for _, k := range gone {
		f.remove(k)
	}
	for k, item := range items {
		if have := f.version(k); item.store != nil && have != item.version && outdated(k, have) {
			item.store()
		}
	}
	f.position = version
}

// stream lists through a watch, one object at a time. Not every server can; the version is then empty.
func (f *feed[T]) stream(ctx context.Context, add func(T)) (version string) {
	options := metav1.ListOptions{SendInitialEvents: new(true), ResourceVersionMatch: metav1.ResourceVersionMatchNotOlderThan}
	_ = f.events(ctx, options, func(e kube.Event[T]) error {
		obj, err := e.Object()
		switch {
		case err != nil:
			return err
		case e.Type == watch.Added:
			add(obj)
		case e.Type != watch.Bookmark:
			return errEndOfList
		case obj.GetAnnotations()[metav1.InitialEventsAnnotationKey] == "true":
			version = e.Version
			return errEndOfList
		}
		return nil
	})
	return version
}

// catchUp returns once the table has every change made before the call, however far its watch lags.
func (f *feed[T]) catchUp(ctx context.Context) error {
	list, err := f.resource.ListMetadata(ctx, f.selector)
	if err != nil {
		return fmt.Errorf("listing %s: %w", f.resource.GroupResource(), err)
	}
	if f.confirm(list) {
		return nil
	}
	return f.list(ctx, false) // A stream is a watch, and may lag as the other one does.
}

// confirm says whether the table is at least as new as the list. If so, older events no longer count.
func (f *feed[T]) confirm(list *metav1.PartialObjectMetadataList) bool {
	f.lock.Lock()
	defer f.lock.Unlock()
	if !newer(list.ResourceVersion, f.position) {
		return true
	}
	exists := make(map[key]bool, len(list.Items))
	for i := range list.Items {
		id := kube.IdentityOf(&list.Items[i])
		if f.isNews(id) {
			return false
		}
		exists[id.NamespacedName] = true
	}
	for k, have := range f.versions {
		if !exists[k] && !newer(have, list.ResourceVersion) {
			return false
		}
	}
	f.position = list.ResourceVersion
	return true
}
