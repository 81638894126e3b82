package state

import (
	"context"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// emitTenantChanged reports all that a change to a Tenant may affect. old or now is nil if it was created or deleted.
func (s *State) emitTenantChanged(name string, old, now *tenancy.Tenant) {
	s.guard.Emit(tenantChange(name))
	if plansTheSame(old, now) {
		return
	}
	s.emitSubtreeChanged(s.guard.Emit, cluster.Hub, name)
	for _, t := range []*tenancy.Tenant{old, now} {
		if t != nil && !t.Spec.Folder {
			s.guard.Emit(targetChange(cluster.Hub, t.NamespaceName))
			for _, rival := range s.world.Tree.TenantsRequesting(t.NamespaceName) {
				s.guard.Emit(tenantChange(rival))
			}
		}
	}
}

// plansTheSame says whether two versions of a Tenant differ only in parts of the status that no plan depends on.
func plansTheSame(old, now *tenancy.Tenant) bool {
	if old == nil || now == nil || old.UID != now.UID {
		return false
	}
	sameMetadata := maps.Equal(old.Labels, now.Labels) && maps.Equal(old.Annotations, now.Annotations) && slices.Equal(old.Finalizers, now.Finalizers)
	sameStatus := old.NamespaceName == now.NamespaceName && old.Status.Protected == now.Status.Protected && old.HasLostSameFields(now)
	if !sameMetadata || !sameStatus {
		return false
	}
	// After a restore from a backup, the same generation can have another spec.
	return old.Generation == now.Generation && equality.Semantic.DeepEqual(old.Spec, now.Spec)
}

func (s *State) emitSubtreeChanged(emit func(Change), id cluster.ID, name string) {
	for _, t := range s.world.Tree.Subtree(name) {
		emit(tenantChange(t.Name))
		if !t.Spec.Folder {
			emit(targetChange(id, t.NamespaceName))
		}
	}
}

// PutTenant caches the reply to a write or read without waiting for the watch, unless it changes who gets what.
//
// A Tenant that we read directly may be newer than its cached ancestors. Combining the two could grant a source that no
// real state of the cluster ever granted, so we wait for the watch instead.
func (s *State) PutTenant(t *v1alpha1.Tenant) {
	known := s.Tenant(t.Name)
	if known == nil || known.UID != t.UID {
		return
	}
	samePause := known.Annotations[v1alpha1.AnnotationPaused] == t.Annotations[v1alpha1.AnnotationPaused]
	sameEntitlements := known.Generation == t.Generation && maps.Equal(known.Labels, t.Labels)
	if samePause && sameEntitlements {
		s.tenants.Put(t)
	}
}

// CatchUpTenants returns once the world has every change made to Tenants before the call.
func (s *State) CatchUpTenants(ctx context.Context) error { return s.tenants.CatchUp(ctx) }

// AwaitTenant returns once the world has this version of a Tenant, or a later state. The watch usually brings it at
// once, which saves a list of all Tenants.
func (s *State) AwaitTenant(ctx context.Context, t *v1alpha1.Tenant) error {
	waiting, stop := context.WithTimeout(ctx, time.Second)
	defer stop()
	changed := schedule.NewSignal()
	s.changes.Follow(waiting, func(c Change) bool { return c == tenantChange(t.Name) }, func(Change) { changed.Send() })
	for s.tenants.Lacks(t) {
		if !changed.Await(waiting) {
			return s.CatchUpTenants(ctx)
		}
	}
	return nil
}

func (s *State) newTenantStore(client *kube.Client) *cache.Store[*v1alpha1.Tenant, *v1alpha1.Tenant] {
	return cache.New(cache.Config[*v1alpha1.Tenant, *v1alpha1.Tenant]{
		Client: client.Tenants,
		Transform: func(obj *v1alpha1.Tenant) (*v1alpha1.Tenant, int) {
			slim := *obj
			slim.ManagedFields, slim.Annotations = nil, object.WithoutLastApplied(obj.Annotations)
			return &slim, 0
		},
		Version: (*v1alpha1.Tenant).GetResourceVersion,
		Lock:    s.guard,
		Apply:   s.applyTenant,
	})
}

func (s *State) applyTenant(key cache.Key, _, after *v1alpha1.Tenant) {
	tree := s.world.Tree
	old := tree.Tenants[key.Name]
	if after == nil {
		tree.DeleteTenant(key.Name)
		s.rememberDeleted(old)
	} else {
		tree.SetTenant(after)
	}
	s.emitTenantChanged(key.Name, old, tree.Tenants[key.Name])
}

// rememberDeleted keeps a deleted Tenant's remembered fields for the prune delay, in case the Tenant is only being
// replaced. It must be called with the world's lock held.
func (s *State) rememberDeleted(t *tenancy.Tenant) {
	if t == nil || len(t.Remembered) == 0 || tenancy.SelfMade(t.Name) {
		return
	}
	justGone := s.world.Tree.RecentlyDeleted
	justGone[t.Name] = t
	time.AfterFunc(s.Rules().PruneDelay.Duration, func() {
		s.guard.Write(func() {
			if justGone[t.Name] == t {
				delete(justGone, t.Name)
			}
		})
	})
}

// Tenant returns a Tenant, or nil. The caller must not change it.
func (s *State) Tenant(name string) *tenancy.Tenant {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.world.Tree.Tenants[name]
}

// TenantNames returns the names of all Tenants, in no fixed order.
func (s *State) TenantNames() []string {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return slices.Collect(maps.Keys(s.world.Tree.Tenants))
}

// TenantsRequesting returns the names of the Tenants that have or ask for a namespace, sorted.
func (s *State) TenantsRequesting(namespace string) []string {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.world.Tree.TenantsRequesting(namespace)
}

// ReaderGrants returns what provision.ReaderGrants does.
func (s *State) ReaderGrants() (grants map[string]provision.ReaderGrant, relevant bool) {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return provision.ReaderGrants(s.world)
}
