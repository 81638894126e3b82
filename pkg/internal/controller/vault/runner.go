package vault

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
)

const (
	firstRetry = 500 * time.Millisecond
	lastRetry  = 30 * time.Second
	// farewell bounds what is still sent after the order to stop.
	farewell = 5 * time.Second
)

type queue = workqueue.TypedRateLimitingInterface[types.NamespacedName]

// runner gives each reconcile a goroutine. With a fixed pool of workers, the
// VaultSecrets of one slow Vault would take them all.
type runner struct {
	log        logr.Logger
	watcher    metadata.Interface
	reconciler *reconciler
}

// run does not wait for its watches: a missing CRD must not stop the manager.
func (r *runner) run(ctx context.Context) {
	ctx = logr.NewContext(ctx, r.log)
	q := workqueue.NewTypedRateLimitingQueue(
		workqueue.NewTypedItemExponentialFailureRateLimiter[types.NamespacedName](firstRetry, lastRetry))
	context.AfterFunc(ctx, q.ShutDown)

	var running sync.WaitGroup
	running.Go(func() { r.watchVaultSecrets(ctx, q) })
	running.Go(func() { r.watchSecrets(ctx, q) })
	for {
		key, stopped := q.Get()
		if stopped {
			break
		}
		running.Go(func() { r.process(ctx, q, key) })
	}
	running.Wait()

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewell)
	defer cancel()
	r.reconciler.sessions.closeAll(ctx)
}

func (r *runner) process(ctx context.Context, q queue, key types.NamespacedName) {
	defer q.Done(key)
	log := r.log.WithValues("vaultSecret", key.String())
	next, err := r.reconcile(logr.NewContext(ctx, log), key)
	if ctx.Err() != nil {
		return
	}
	if !next.IsZero() {
		q.AddAfter(key, time.Until(next))
	}
	if err == nil {
		q.Forget(key)
		return
	}
	if !lostRace(err) {
		failure := asFailure(err)
		metrics.VaultFailures.WithLabelValues(failure.Reason).Inc()
		if q.NumRequeues(key) == 0 {
			log.Info("Failed; will retry", "reason", failure.Reason, "cause", failure.Message)
		}
	}
	q.AddRateLimited(key)
}

func (r *runner) reconcile(ctx context.Context, key types.NamespacedName) (next time.Time, err error) {
	// The manager may be another program's, and must outlive a fault here.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return r.reconciler.reconcile(ctx, key)
}

func (r *runner) watchVaultSecrets(ctx context.Context, q queue) {
	changed := func(before, after *metav1.PartialObjectMetadata) bool {
		return before.UID != after.UID || before.Generation != after.Generation ||
			before.Annotations[v1alpha1.AnnotationRefresh] != after.Annotations[v1alpha1.AnnotationRefresh]
	}
	r.watch(ctx, q, v1alpha1.GroupVersion.WithResource("vaultsecrets"), metav1.NamespaceAll, "", changed)
}

func (r *runner) watchSecrets(ctx context.Context, q queue) {
	changed := func(before, after *metav1.PartialObjectMetadata) bool {
		return before.ResourceVersion != after.ResourceVersion
	}
	r.watch(ctx, q, corev1.SchemeGroupVersion.WithResource("secrets"), r.reconciler.Garden, v1alpha1.LabelVaultManaged, changed)
}

// watch only prompts: it keeps little more than names, and each reconcile reads live.
func (r *runner) watch(ctx context.Context, q queue, resource schema.GroupVersionResource, namespace, selector string,
	changed func(before, after *metav1.PartialObjectMetadata) bool,
) {
	enqueue := func(object any) {
		if name, err := cache.DeletionHandlingObjectToName(object); err == nil {
			q.Add(types.NamespacedName{Namespace: name.Namespace, Name: strings.TrimSuffix(name.Name, recordSuffix)})
		}
	}
	objects := r.watcher.Resource(resource).Namespace(namespace)
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: &cache.ListWatch{
			ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
				options.LabelSelector = selector
				return objects.List(ctx, options)
			},
			WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
				options.LabelSelector = selector
				return objects.Watch(ctx, options)
			},
		},
		ObjectType: &metav1.PartialObjectMetadata{},
		Transform:  trim,
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc:    enqueue,
			DeleteFunc: enqueue,
			UpdateFunc: func(before, after any) {
				if changed(before.(*metav1.PartialObjectMetadata), after.(*metav1.PartialObjectMetadata)) {
					enqueue(after)
				}
			},
		},
	})
	informer.RunWithContext(ctx)
}

func trim(object any) (any, error) {
	if o, ok := object.(*metav1.PartialObjectMetadata); ok {
		o.ManagedFields, o.OwnerReferences, o.Labels = nil, nil, nil
		o.Annotations = map[string]string{v1alpha1.AnnotationRefresh: o.Annotations[v1alpha1.AnnotationRefresh]}
	}
	return object, nil
}
