package schedule

import "k8s.io/client-go/util/workqueue"

// NewFairWorkqueue returns a client-go work queue whose items take turns by group. A queue without a name has no metrics.
func NewFairWorkqueue[T comparable](name string, groupOf func(T) string) workqueue.TypedInterface[T] {
	return workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[T]{Name: name, Queue: &order[T]{groupOf: groupOf}})
}

// NewFairRateLimitingWorkqueue is NewWorkqueue with delays and back-off, as a controller needs it.
func NewFairRateLimitingWorkqueue[T comparable](name string, limiter workqueue.TypedRateLimiter[T], groupOf func(T) string) workqueue.TypedRateLimitingInterface[T] {
	delaying := workqueue.NewTypedDelayingQueueWithConfig(workqueue.TypedDelayingQueueConfig[T]{Name: name, Queue: NewFairWorkqueue(name, groupOf)})
	return workqueue.NewTypedRateLimitingQueueWithConfig(limiter, workqueue.TypedRateLimitingQueueConfig[T]{DelayingQueue: delaying})
}

// order is the part of a work queue that decides what comes next.
type order[T comparable] struct {
	items   FairQueue[T]
	groupOf func(T) string
}

func (o *order[T]) Touch(T)     {}
func (o *order[T]) Push(item T) { o.items.Push(o.groupOf(item), item) }
func (o *order[T]) Len() int    { return o.items.Len() }

func (o *order[T]) Pop() T {
	item, _ := o.items.Pop(func(string) bool { return true })
	return item
}
