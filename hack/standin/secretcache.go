package standin

import (
	"context"
	"maps"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/utils/ptr"
)

// secretCache imitates the two ways in which a kubelet's cache can give a new pod an old value. It lags, and it keeps
// an immutable Secret for as long as any pod on the node refers to it.
type secretCache struct {
	core coreclient.CoreV1Interface
	lag  time.Duration

	lock    sync.Mutex
	entries map[types.NamespacedName]*cacheEntry
}

type cacheEntry struct {
	secret *corev1.Secret
	readAt time.Time
	// pods has the keys of the pods that refer to it.
	pods sets.Set[string]
}

func (c *secretCache) get(ctx context.Context, pod string, name types.NamespacedName) (*corev1.Secret, error) {
	c.lock.Lock()
	if c.entries[name] == nil {
		c.entries[name] = &cacheEntry{pods: sets.Set[string]{}}
	}
	e := c.entries[name]
	e.pods.Insert(pod)
	cached, now := *e, time.Now()
	c.lock.Unlock()
	recent := now.Sub(cached.readAt) < c.lag
	if cached.secret != nil && (recent || ptr.Deref(cached.secret.Immutable, false)) {
		return cached.secret, nil
	}
	secret, err := c.core.Secrets(name.Namespace).Get(ctx, name.Name, metav1.GetOptions{})
	if err == nil {
		c.lock.Lock()
		defer c.lock.Unlock()
		e.secret, e.readAt = secret, now
	}
	return secret, err
}

func (c *secretCache) release(pod string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	maps.DeleteFunc(c.entries, func(_ types.NamespacedName, e *cacheEntry) bool { return e.pods.Delete(pod).Len() == 0 })
}
