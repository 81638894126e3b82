package schedule

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"k8s.io/client-go/util/workqueue"
)

// Queue receives the changes of a Feed. Add runs on the publisher's goroutine, so it must return at once, and must not
// read the state that has changed.
type Queue[C any] interface{ Add(C) }

// Feed passes changes from a publisher to listeners, without letting a listener block the publisher. A change only says
// where to look, so equal changes that wait together are handled once.
type Feed[C comparable] struct {
	// waiting has the changes that the handlers have not seen yet.
	waiting workqueue.TypedInterface[C]

	// listeners is replaced as a whole while editing is held, so that Publish needs no lock.
	editing   sync.Mutex
	listeners atomic.Pointer[[]*listener[C]]
}

// listener comes from Subscribe and has a queue, or comes from Follow and has wants and handle.
type listener[C any] struct {
	queue  Queue[C]
	wants  func(C) bool
	handle func(C)
}

// NewFeed returns a feed without listeners.
func NewFeed[C comparable]() *Feed[C] {
	f := &Feed[C]{waiting: workqueue.NewTyped[C]()}
	f.listeners.Store(new([]*listener[C]))
	return f
}

// Publish reports a change. It only enqueues, so a watch or a writer can call it.
func (f *Feed[C]) Publish(change C) {
	wanted := false
	for _, l := range *f.listeners.Load() {
		if l.queue != nil {
			l.queue.Add(change)
		} else {
			wanted = wanted || l.wants(change)
		}
	}
	if wanted {
		f.waiting.Add(change)
	}
}

// Subscribe adds every change to a queue, until ctx ends.
func (f *Feed[C]) Subscribe(ctx context.Context, queue Queue[C]) {
	f.add(ctx, &listener[C]{queue: queue})
}

// Follow calls handle for the changes that wants picks, until ctx ends. wants may look only at the change itself.
// All handlers take turns on the goroutine of Run, in the order in which they were added. So a handler may read the
// state to work out what to enqueue, but must not wait for anything.
func (f *Feed[C]) Follow(ctx context.Context, wants func(C) bool, handle func(C)) {
	f.add(ctx, &listener[C]{wants: wants, handle: handle})
}

// Run calls the handlers until ctx ends.
func (f *Feed[C]) Run(ctx context.Context) {
	context.AfterFunc(ctx, f.waiting.ShutDown)
	for change, over := f.waiting.Get(); !over; change, over = f.waiting.Get() {
		for _, l := range *f.listeners.Load() {
			if l.queue == nil && l.wants(change) {
				l.handle(change)
			}
		}
		f.waiting.Done(change)
	}
}

func (f *Feed[C]) add(ctx context.Context, added *listener[C]) {
	f.edit(func(all []*listener[C]) []*listener[C] { return append(all, added) })
	context.AfterFunc(ctx, func() {
		f.edit(func(all []*listener[C]) []*listener[C] {
			return slices.DeleteFunc(all, func(other *listener[C]) bool { return other == added })
		})
	})
}

func (f *Feed[C]) edit(change func([]*listener[C]) []*listener[C]) {
	f.editing.Lock()
	defer f.editing.Unlock()
	f.listeners.Store(new(change(slices.Clone(*f.listeners.Load()))))
}
