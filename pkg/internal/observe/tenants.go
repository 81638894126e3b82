package observe

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// WroteTenant takes in the reply to a write or read, ahead of the watch, unless it changes who gets
// what. One Tenant's future beside its ancestors' past could grant what no moment ever did.
func (v *View) WroteTenant(t *v1alpha1.Tenant) {
	v.lock.RLock()
	known := v.world.Tenants[t.Name]
	v.lock.RUnlock()
	if known != nil && known.UID == t.UID && known.Generation == t.Generation && maps.Equal(known.Labels, t.Labels) &&
		known.Annotations[v1alpha1.AnnotationPaused] == t.Annotations[v1alpha1.AnnotationPaused] {
		v.tenants.offer(t)
	}
}

// CatchUpTenants returns once the world has every change made to Tenants before the call.
func (v *View) CatchUpTenants(ctx context.Context) error { return v.tenants.catchUp(ctx) }

// AwaitTenant returns once the world has a version of a Tenant, or a later state. The watch
// usually brings that at once, and so spares a list of all Tenants.
func (v *View) AwaitTenant(ctx context.Context, t *v1alpha1.Tenant) error {
	waiting, stop := context.WithTimeout(ctx, time.Second)
	defer stop()
	changed := NewSignal()
	v.Listen(waiting, func(c Change) {
		if c.What == TenantChanged && c.Name == t.Name {
			changed.Send()
		}
	})
	for v.tenants.awaits(kube.IdentityOf(t)) {
		if !changed.Await(waiting) {
			return v.CatchUpTenants(ctx)
		}
	}
	return nil
}

func (v *View) tenantTable() table[*v1alpha1.Tenant] {
	w := v.world
	return table[*v1alpha1.Tenant]{
		read: func(obj *v1alpha1.Tenant) func() {
			slim := *obj
			slim.ManagedFields, slim.Annotations = nil, plan.WithoutLastApplied(obj.Annotations)
			return func() {
				old := w.Tenants[slim.Name]
				w.SetTenant(&slim)
				v.tenantChanged(slim.Name, old, w.Tenants[slim.Name])
			}
		},
		remove: func(k key) {
			old := w.Tenants[k.Name]
			w.DeleteTenant(k.Name)
			v.tenantChanged(k.Name, old, nil)
		},
		index: byName(w.Tenants, func(t *plan.Tenant) string { return t.ResourceVersion }),
	}
}

func (v *View) tenantChanged(name string, old, now *plan.Tenant) {
	v.emit(Change{What: TenantChanged, Name: name})
	if old != nil && now != nil && old.UID == now.UID && old.Generation == now.Generation && old.Home == now.Home &&
		maps.Equal(old.Labels, now.Labels) && maps.Equal(old.Annotations, now.Annotations) && slices.Equal(old.Finalizers, now.Finalizers) {
		return // Only its status has.
	}
	v.subtreeChanged(name)
	for _, t := range []*plan.Tenant{old, now} {
		if t != nil {
			v.emit(Change{What: TargetChanged, Ref: plan.Ref{Namespace: t.Home}})
			for _, rival := range v.world.Claimants(t.Home) {
				v.emit(Change{What: TenantChanged, Name: rival})
			}
		}
	}
}

func (v *View) subtreeChanged(name string) {
	for _, t := range v.world.Subtree(name) {
		v.emit(Change{What: TenantChanged, Name: t.Name})
		v.emit(Change{What: TargetChanged, Ref: plan.Ref{Namespace: t.Home}})
	}
}

func (v *View) allChanged() {
	v.emit(Change{What: OfferChanged})
	for name := range v.world.Tenants {
		v.emit(Change{What: TenantChanged, Name: name})
	}
}
