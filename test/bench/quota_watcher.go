package main

import (
	"context"
	"maps"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
)

// quotaWatcher watches every ResourceQuota in the cluster.
type quotaWatcher struct {
	lock sync.Mutex
	seen map[string]*corev1.ResourceQuota
	// written counts, by namespace, the writes that changed more than the status.
	written map[string]int
	// enforcedAt is when the status.hard of any quota last changed.
	enforcedAt time.Time
}

func startQuotaWatcher(ctx context.Context, c *cluster) (*quotaWatcher, error) {
	quotas := c.core.ResourceQuotas(metav1.NamespaceAll)
	list, err := quotas.List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	stream, err := watchtools.NewRetryWatcherWithContext(ctx, list.ResourceVersion, &toolscache.ListWatch{WatchFuncWithContext: quotas.Watch})
	if err != nil {
		return nil, err
	}
	w := &quotaWatcher{seen: map[string]*corev1.ResourceQuota{}, written: map[string]int{}}
	go func() {
		for event := range stream.ResultChan() {
			if q, ok := event.Object.(*corev1.ResourceQuota); ok {
				w.observe(q, event.Type == watch.Deleted)
			}
		}
	}()
	return w, nil
}

func (w *quotaWatcher) observe(q *corev1.ResourceQuota, deleted bool) {
	w.lock.Lock()
	defer w.lock.Unlock()
	same := func(a, b corev1.ResourceList) bool { return maps.EqualFunc(a, b, resource.Quantity.Equal) }
	old := w.seen[q.Namespace]
	statusOnly := old != nil && !deleted && same(old.Spec.Hard, q.Spec.Hard) && maps.Equal(old.Annotations, q.Annotations)
	if !statusOnly {
		w.written[q.Namespace]++
	}
	if old != nil && !same(old.Status.Hard, q.Status.Hard) {
		w.enforcedAt = time.Now()
	}
	w.seen[q.Namespace] = q
	if deleted {
		delete(w.seen, q.Namespace)
	}
}

// takeWritten returns the writes since the last call.
func (w *quotaWatcher) takeWritten() (written map[string]int) {
	w.lock.Lock()
	defer w.lock.Unlock()
	written, w.written = w.written, map[string]int{}
	return written
}
