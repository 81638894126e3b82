package kube

import (
	"context"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// recentVersionTTL is how long RecentVersion reuses an answer, for all resources of a client.
const recentVersionTTL = 5 * time.Second

type recentVersion struct {
	lock    sync.Mutex
	version string
	at      time.Time
}

// RecentVersion returns a resourceVersion that the cluster had a few seconds ago at most. It lists one
// ServiceAccount by name, which costs the same in a cluster of any size.
func (r *Resource[T]) RecentVersion(ctx context.Context) (string, error) {
	known := &r.client.recentVersion
	known.lock.Lock()
	defer known.lock.Unlock()
	if time.Since(known.at) > recentVersionTTL {
		list, err := r.client.Accounts.InNamespace(metav1.NamespaceSystem).Named("default").ListMetadata(ctx, metav1.ListOptions{})
		if err != nil {
			return "", err
		}
		known.version, known.at = list.ResourceVersion, time.Now()
	}
	return known.version, nil
}
