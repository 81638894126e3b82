package snapshot

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// ReadTree reads all Tenants, and the namespaces of every cluster.
func (s *Snapshot) ReadTree(ctx context.Context) error {
	var group errgroup.Group
	group.Go(func() error { return s.ReadTenants(ctx) })
	group.Go(func() error { return s.ReadNamespaces(ctx) })
	return group.Wait()
}

// ReadNamespaces reads the namespaces of every cluster.
func (s *Snapshot) ReadNamespaces(ctx context.Context) error {
	return s.inEachCluster(func(view *ClusterView) error {
		list, err := view.Client.Namespaces.ListMetadata(ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		for i := range list.Items {
			s.setNamespace(view, &list.Items[i])
		}
		return nil
	})
}

// setNamespace takes the lock because a namespace's labels can decide which namespace a Tenant has, and Tenants are
// read meanwhile.
func (s *Snapshot) setNamespace(view *ClusterView, ns metav1.Object) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.World.SetNamespace(view.ClusterContents, ns.GetName(), tenancy.ReadNamespace(ns))
}

// ReadTenants reads all Tenants.
func (s *Snapshot) ReadTenants(ctx context.Context) error {
	_, err := s.hub.Tenants.Each(ctx, "", "", func(t *v1alpha1.Tenant) {
		s.lock.Lock()
		defer s.lock.Unlock()
		s.World.Tree.SetTenant(t)
	})
	return err
}

// ReadChain reads a Tenant, if there is one of that name, its ancestors and their namespaces.
func (s *Snapshot) ReadChain(ctx context.Context, name string) error {
	for seen := map[string]bool{"": true}; !seen[name]; name = s.World.Tree.Tenants[name].Spec.Parent {
		seen[name] = true
		t, err := s.hub.Tenants.Get(ctx, "", name)
		if err != nil {
			return client.IgnoreNotFound(err)
		}
		s.World.Tree.SetTenant(t)
		if err := s.ReadNamespace(ctx, s.World.Tree.Tenants[name].NamespaceName); err != nil {
			return err
		}
	}
	return nil
}

// ReadNamespace reads a namespace in each cluster that has it. The empty name, which a folder has, reads nothing.
func (s *Snapshot) ReadNamespace(ctx context.Context, name string) error {
	if name == "" {
		return nil
	}
	return s.inEachCluster(func(view *ClusterView) error {
		if view.Namespaces[name] != nil {
			return nil
		}
		ns, err := view.Client.GetMetadata(ctx, view.Client.Namespaces.GroupVersionResource, "", name)
		if apierrors.IsNotFound(err) {
			return nil
		} else if err == nil {
			s.setNamespace(view, ns)
		}
		return err
	})
}

// FindTenant returns the Tenant of a name, or an error that suggests a similar name.
func FindTenant(w *world.World, name string) (*tenancy.Tenant, error) {
	if t := w.Tree.Tenants[name]; t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("there is no Tenant %q%s", name, text.Suggest(name, slices.Collect(maps.Keys(w.Tree.Tenants))))
}

// ReadSubtenants reads all Subtenants, if any Tenant allows them. It is no error if the user may not list them.
func (s *Snapshot) ReadSubtenants(ctx context.Context) error {
	for _, t := range s.World.Tree.Tenants {
		if t.Spec.MaxSubtenants > 0 || t.Labels[v1alpha1.LabelSelfMade] != "" {
			_, err := s.hub.Subtenants.Each(ctx, metav1.NamespaceAll, "", func(sub *v1alpha1.Subtenant) { s.Subtenants = append(s.Subtenants, sub) })
			return s.DoWithout(err, "When self-made tenants expire is unknown")
		}
	}
	return nil
}
