package subtenant

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// outerEnd is the end of a self-made tenant that others stand in, and go with. The zero value is none.
type outerEnd struct {
	sub *v1alpha1.Subtenant
	at  time.Time
	// warned says that its own warning has been given.
	warned bool
}

// comesBy says whether there is such an end, and no later than a given time. nil stands for never.
func (e outerEnd) comesBy(at *metav1.Time) bool {
	return e.sub != nil && (at == nil || !e.at.After(at.Time))
}

// firstOuterEnd returns the earliest end among the self-made tenants above a Subtenant's.
func (r *Reconciler) firstOuterEnd(ctx context.Context, inner observed) (first outerEnd, err error) {
	if inner.sub == nil || inner.step.Parent == nil {
		return first, nil
	}
	for _, key := range r.subtenantsOf(inner.step.Parent.Name) {
		o, err := r.observe(ctx, key)
		if err != nil {
			return first, err
		}
		if end := r.endOf(o); end.sub != nil && (first.sub == nil || !end.at.After(first.at)) {
			first = end
		}
	}
	return first, nil
}

func (r *Reconciler) endOf(o observed) outerEnd {
	switch {
	case o.sub == nil || o.step.Have == nil:
		return outerEnd{}
	case expiry.Expired(o.sub) && o.sub.Status.ExpiresAt != nil:
		return outerEnd{sub: o.sub, at: o.sub.Status.ExpiresAt.Time}
	case o.step.TTL == 0:
		return outerEnd{}
	}
	verdict := r.decide(o)
	return outerEnd{o.sub, verdict.At.Truncate(time.Second), verdict.Warning != nil && verdict.Action != expiry.Warn}
}

// followOuter shows the outer end if that comes first, and passes its warning on.
func (r *Reconciler) followOuter(ctx context.Context, o observed, outer outerEnd) error {
	told := r.passedOn[o.key]
	delete(r.passedOn, o.key)
	if o.sub == nil || expiry.Expired(o.sub) || !outer.comesBy(o.sub.Status.ExpiresAt) {
		return nil
	}
	o.sub.Status.ExpiresAt, o.sub.Status.ExpiresWith = new(metav1.NewTime(outer.at)), cache.KeyOf(outer.sub).String()
	if !outer.warned || o.step.Have == nil {
		return nil
	}
	if !told.Equal(outer.at) {
		if err := r.Events.WarnNow(ctx, base.About("Subtenant", o.sub), expiringWith(o, outer)); err != nil {
			return err
		}
	}
	r.passedOn[o.key] = outer.at
	return nil
}

// subtenantsOf returns the Subtenants that have made a tenant and its self-made ancestors, nearest first.
func (r *Reconciler) subtenantsOf(tenant string) (keys []cache.Key) {
	r.State.Read(func(w *world.World) {
		for above, name, selfMade := tenancy.CutSelfMade(tenant); selfMade; above, name, selfMade = tenancy.CutSelfMade(above) {
			if parent := w.Tree.Tenants[above]; parent != nil {
				keys = append(keys, cache.Key{Namespace: parent.Home, Name: name})
			}
		}
	})
	return keys
}

// enqueueInner has the Subtenants at every depth below a tenant look at their ends again.
func (r *Reconciler) enqueueInner(tenant string) {
	var subtree []*tenancy.Tenant
	r.State.Read(func(w *world.World) { subtree = w.Tree.Subtree(tenant) })
	for _, t := range subtree {
		r.enqueueIn(t.Home)
	}
}
