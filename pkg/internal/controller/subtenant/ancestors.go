package subtenant

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// ancestorEnd is the end of a self-made tenant, as the tenants below it see it. They are deleted with it. The zero
// value means that there is no such end.
type ancestorEnd struct {
	sub *v1alpha1.Subtenant
	at  time.Time
	// warned says that the ancestor's own warning has been given.
	warned bool
}

// comesBy says whether there is such an end, and no later than a given time. nil means never.
func (e ancestorEnd) comesBy(at *metav1.Time) bool {
	return e.sub != nil && (at == nil || !e.at.After(at.Time))
}

// firstAncestorEnd returns the earliest end among the self-made tenants above a Subtenant's.
func (r *Reconciler) firstAncestorEnd(ctx context.Context, o observation) (first ancestorEnd, err error) {
	if o.next == nil || o.step.Parent == nil {
		return first, nil
	}
	for _, key := range r.state.SubtenantsBehind(o.step.Parent.Name) {
		above, err := r.observe(ctx, key)
		if err != nil {
			return first, err
		}
		if end := r.endOf(above); end.sub != nil && (first.sub == nil || !end.at.After(first.at)) {
			first = end
		}
	}
	return first, nil
}

func (r *Reconciler) endOf(o observation) ancestorEnd {
	switch {
	case o.next == nil || o.step.Have == nil:
		return ancestorEnd{}
	case expiry.Expired(o.next) && o.next.Status.ExpiresAt != nil:
		return ancestorEnd{sub: o.next, at: o.next.Status.ExpiresAt.Time}
	case o.step.TTL == 0:
		return ancestorEnd{}
	}
	decision := r.decideExpiry(o)
	warned := decision.Warning != nil && decision.Action != expiry.Warn
	return ancestorEnd{sub: o.next, at: decision.At.Truncate(time.Second), warned: warned}
}

// checkAncestorEnd puts the ancestor's end into the next status if that end comes first. Once the ancestor has been
// warned, it warns this Subtenant too.
func (r *Reconciler) checkAncestorEnd(ctx context.Context, o observation, ancestor ancestorEnd) error {
	warnedOf := r.warnedOfAncestor[o.key]
	delete(r.warnedOfAncestor, o.key)
	if o.next == nil || expiry.Expired(o.next) || !ancestor.comesBy(o.next.Status.ExpiresAt) {
		return nil
	}
	o.next.Status.ExpiresAt = new(metav1.NewTime(ancestor.at))
	o.next.Status.ExpiresWith = cache.KeyOf(ancestor.sub).String()
	if !ancestor.warned || o.step.Have == nil {
		return nil
	}
	if !warnedOf.Equal(ancestor.at) {
		if err := r.events.WarnNow(ctx, base.About("Subtenant", o.next), expiringWith(o, ancestor)); err != nil {
			return err
		}
	}
	r.warnedOfAncestor[o.key] = ancestor.at
	return nil
}
