package schedule

import "k8s.io/client-go/util/workqueue"

// NewFairWorkqueue returns a client-go work queue whose items take turns by group. A queue without a name has no metrics.
func NewFairWorkqueue[T comparable](name string, groupOf func(T) string) workqueue.TypedInterface[T] {
	return workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[T]{Name: name, Queue: &fairOrder[T]{groupOf: groupOf}})
}

// NewFairRateLimitingWorkqueue is NewFairWorkqueue with the delays and back-off that a controller needs.
func NewFairRateLimitingWorkqueue[T comparable](name string, limiter workqueue.TypedRateLimiter[T], groupOf func(T) string) workqueue.TypedRateLimitingInterface[T] {
	delaying := workqueue.NewTypedDelayingQueueWithConfig(workqueue.TypedDelayingQueueConfig[T]{Name: name, Queue: NewFairWorkqueue(name, groupOf)})
	return workqueue.NewTypedRateLimitingQueueWithConfig(limiter, workqueue.TypedRateLimitingQueueConfig[T]{DelayingQueue: delaying})
}

// fairOrder implements workqueue.Queue, the part of a work queue that decides which item comes next.
type fairOrder[T comparable] struct {
	items   FairQueue[T]
	groupOf func(T) string
}

func (o *fairOrder[T]) Touch(T)     {}
func (o *fairOrder[T]) Push(item T) { o.items.Push(o.groupOf(item), item) }
func (o *fairOrder[T]) Len() int    { return o.items.Len() }

func (o *fairOrder[T]) Pop() T {
	item, _ := o.items.Pop(func(string) bool { return true })
	return item
}
