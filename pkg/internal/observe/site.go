package observe

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// Site observes one cluster that gets copies: the hub or a member.
type Site struct {
	Client *kube.Client
	// Cluster may be read only within View.Read.
	Cluster *plan.Cluster

	view       *View
	namespaces *feed[*corev1.Namespace]
	accounts   *feed[*corev1.ServiceAccount]
	// copies is guarded by the view's lock.
	copies map[kinds.ID]*Copies
	// begun has the IDs of the kinds that have been read, or are being read.
	begun sync.Map
}

// Copies is a site's copies of one kind.
type Copies struct {
	kinds.Kind
	*kube.Resource[kinds.Object]
	feed *feed[kinds.Object]
	site *Site
}

func (v *View) newSite(client *kube.Client, cluster *plan.Cluster) *Site {
	s := &Site{Client: client, Cluster: cluster, view: v, copies: map[kinds.ID]*Copies{}}
	s.namespaces = &feed[*corev1.Namespace]{table: s.namespaceTable(), resource: client.Namespaces, lock: &v.lock}
	s.accounts = &feed[*corev1.ServiceAccount]{table: s.accountTable(), resource: client.Accounts, lock: &v.lock}
	return s
}

func (s *Site) load(ctx context.Context) error {
	return together(ctx, s.namespaces.load, s.accounts.load)
}

func (s *Site) run(ctx context.Context) {
	go s.accounts.run(ctx)
	s.namespaces.run(ctx)
}

// Copies returns the site's copies of a kind, or nil if that kind has not been read.
func (s *Site) Copies(id kinds.ID) *Copies {
	s.view.lock.RLock()
	defer s.view.lock.RUnlock()
	return s.copies[id]
}

// WroteNamespace takes in the reply to a write or read, ahead of the watch.
func (s *Site) WroteNamespace(ns *corev1.Namespace) { s.namespaces.offer(ns) }

// WroteAccount is WroteNamespace for a ServiceAccount.
func (s *Site) WroteAccount(account *corev1.ServiceAccount) { s.accounts.offer(account) }

// RereadNamespace corrects the cache after a write has shown it to be behind. known is the cached version.
func (s *Site) RereadNamespace(ctx context.Context, name, known string) error {
	_, _, err := s.namespaces.reread(ctx, key{Name: name}, known)
	return err
}

// RereadAccount is RereadNamespace for a ServiceAccount.
func (s *Site) RereadAccount(ctx context.Context, namespace, name, known string) error {
	_, _, err := s.accounts.reread(ctx, key{Namespace: namespace, Name: name}, known)
	return err
}

// reread is for a feed without a selector.
func (f *feed[T]) reread(ctx context.Context, k key, known string) (obj T, exists bool, err error) {
	obj, err = f.resource.Get(ctx, k.Namespace, k.Name)
	if apierrors.IsNotFound(err) {
		f.forget(k, known)
		return obj, false, nil
	}
	if err == nil {
		f.offer(obj)
	}
	return obj, err == nil, err
}

// Wrote takes in the reply to a write or read of the slot in which had stood, and returns its digest.
func (c *Copies) Wrote(obj kinds.Object, had *plan.Object) *plan.Object {
	slot, o := readCopy(c.Kind, obj)
	if _, watched := o.Labels[v1alpha1.LabelCopy]; watched {
		c.feed.storeIfNews(kube.IdentityOf(obj), func() { c.site.setCopy(slot, o) })
	} else {
		c.Deleted(slot, had)
	}
	return o
}

// Deleted drops what had stood in a slot, ahead of the watch.
func (c *Copies) Deleted(slot plan.Ref, had *plan.Object) {
	if had == nil {
		return
	}
	c.feed.forget(key{Namespace: slot.Namespace, Name: slot.Name}, had.Version)
	c.feed.lock.Lock()
	defer c.feed.lock.Unlock()
	if cluster := c.site.Cluster; cluster.Strays[slot.Namespace][slot.Local()] == had {
		cluster.SetStray(slot, nil)
	}
}
