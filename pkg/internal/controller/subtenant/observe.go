package subtenant

import (
	"context"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// observed is one name in one namespace, with the plan for it.
type observed struct {
	key cache.Key
	// stored is the Subtenant, and sub a copy in which its next status is put together. Both are nil if there is none.
	stored, sub *v1alpha1.Subtenant
	// readable is false for a new renewal that is no time.
	readable bool
	step     provision.SubtenantStep
}

// observe asks the server for a Subtenant that has a Tenant and is not in the cache. The cache lacks those that have
// expired and those past their team's limit, and neither may keep its Tenant from ending, or be taken for deleted.
func (r *Reconciler) observe(ctx context.Context, key cache.Key) (observed, error) {
	stored, cached := r.subtenants.Get(key)
	o := r.planFor(key, stored)
	if cached || o.step.Have == nil {
		return o, nil
	}
	live, exists, err := r.subtenants.Reread(ctx, key)
	if !exists {
		return o, err
	}
	return r.planFor(key, live), nil
}

func (r *Reconciler) planFor(key cache.Key, stored *v1alpha1.Subtenant) observed {
	o := observed{key: key, stored: stored}
	o.sub, o.readable = expiry.WithRenewal(stored, time.Now())
	r.State.Read(func(w *world.World) {
		o.step = provision.Subtenant(w, key.Namespace, key.Name, o.sub)
		// This is noted while the world stands still, so that room which is made afterwards finds it.
		r.refused.note(base.Request(key.Namespace, key.Name), o.step)
	})
	return o
}
