package state

import (
	"context"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/wake"
)

func (s *State) newTenantStore(client *kube.Client) *cache.Store[*v1alpha1.Tenant, *v1alpha1.Tenant] {
	w := s.world
	return cache.New(cache.Config[*v1alpha1.Tenant, *v1alpha1.Tenant]{
		Client: client.Tenants,
		Transform: func(obj *v1alpha1.Tenant) (*v1alpha1.Tenant, int) {
			slim := *obj
			slim.ManagedFields, slim.Annotations = nil, object.WithoutLastApplied(obj.Annotations)
			return &slim, 0
		},
		Storage: cache.Storage[*v1alpha1.Tenant]{
			Lock: s.guard,
			Set: func(key cache.Key, obj *v1alpha1.Tenant) {
				old := w.Tenants[key.Name]
				w.SetTenant(obj)
				s.tenantChanged(key.Name, old, w.Tenants[key.Name])
			},
			Delete: func(key cache.Key) {
				old := w.Tenants[key.Name]
				w.DeleteTenant(key.Name)
				s.keepBriefly(old)
				s.tenantChanged(key.Name, old, nil)
			},
			Index: cache.ByName(w.Tenants, func(t *tenancy.Tenant) string { return t.ResourceVersion }),
		},
	})
}

func (s *State) tenantChanged(name string, old, now *tenancy.Tenant) {
	s.guard.Emit(tenantChange(name))
	if old != nil && now != nil && old.UID == now.UID && old.Generation == now.Generation && old.Home == now.Home &&
		maps.Equal(old.Labels, now.Labels) && maps.Equal(old.Annotations, now.Annotations) && slices.Equal(old.Finalizers, now.Finalizers) &&
		old.Status.Protected == now.Status.Protected && old.HasLostTheSameAs(now) &&
		equality.Semantic.DeepEqual(old.Spec, now.Spec) {
		return // Only its status has changed. The generation alone would not show that, after a restore.
	}
	s.subtreeChanged(s.guard.Emit, cluster.Hub, name)
	for _, t := range []*tenancy.Tenant{old, now} {
		if t != nil {
			s.guard.Emit(targetChange(cluster.Hub, t.Home))
			for _, rival := range s.world.Claimants(t.Home) {
				s.guard.Emit(tenantChange(rival))
			}
		}
	}
}

func (s *State) subtreeChanged(emit func(Change), id cluster.ID, name string) {
	for _, t := range s.world.Subtree(name) {
		emit(tenantChange(t.Name))
		emit(targetChange(id, t.Home))
	}
}

// PutTenant takes in the reply to a write or read ahead of the watch, unless it changes who gets what.
//
// A Tenant that we read directly may be newer than its cached ancestors. Combining the two could
// grant a source that no real state of the cluster ever granted, so we wait for the watch instead.
func (s *State) PutTenant(t *v1alpha1.Tenant) {
	var known *tenancy.Tenant
	s.Read(func(w *plan.World) { known = w.Tenants[t.Name] })
	if known != nil && known.UID == t.UID && known.Generation == t.Generation && maps.Equal(known.Labels, t.Labels) &&
		known.Annotations[v1alpha1.AnnotationPaused] == t.Annotations[v1alpha1.AnnotationPaused] {
		s.tenants.Put(t)
	}
}

// CatchUpTenants returns once the world has every change made to Tenants before the call.
func (s *State) CatchUpTenants(ctx context.Context) error { return s.tenants.CatchUp(ctx) }

// AwaitTenant returns once the world has a version of a Tenant, or a later state. The watch
// usually brings that at once, and so spares a list of all Tenants.
func (s *State) AwaitTenant(ctx context.Context, t *v1alpha1.Tenant) error {
	waiting, stop := context.WithTimeout(ctx, time.Second)
	defer stop()
	changed := wake.NewSignal()
	s.Subscribe(waiting, func(c Change) {
		if c == tenantChange(t.Name) {
			changed.Send()
		}
	})
	for s.tenants.Lacks(t) {
		if !changed.Await(waiting) {
			return s.CatchUpTenants(ctx)
		}
	}
	return nil
}
