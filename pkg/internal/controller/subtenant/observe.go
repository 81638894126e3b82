package subtenant

import (
	"context"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// observation is one name in one namespace, with the plan for it.
type observation struct {
	key cache.Key
	// stored is the Subtenant, and next is a copy in which its next status is put together. Both are nil if there is none.
	stored, next *v1alpha1.Subtenant
	// invalidRenewal says that the Subtenant has a new renewal annotation whose value is not a time.
	invalidRenewal bool
	step           provision.SubtenantStep
}

// endHasChanged says that the Subtenant has gone, or that its next status has another end than the stored one.
func (o observation) endHasChanged() bool {
	return o.next == nil || !o.next.Status.ExpiresAt.Equal(o.stored.Status.ExpiresAt)
}

// observe asks the server for a Subtenant that has a Tenant and is not in the cache. The cache lacks the Subtenants that
// have expired or are past their team's limit. Such a Subtenant must not be taken for deleted, and its Tenant must still end.
func (r *Reconciler) observe(ctx context.Context, key cache.Key) (observation, error) {
	stored, cached := r.subtenants.Get(key)
	o := r.plan(key, stored)
	if cached || o.step.Have == nil {
		return o, nil
	}
	live, exists, err := r.subtenants.Reread(ctx, key)
	if !exists {
		return o, err
	}
	return r.plan(key, live), nil
}

func (r *Reconciler) plan(key cache.Key, stored *v1alpha1.Subtenant) observation {
	next, readable := expiry.WithRenewal(stored, r.clock.Now())
	// If the team got room between the plan and the note, the handler of that change would not find the refusal, and
	// the Subtenant would wait for ever. The lock makes the handler look only after the note.
	r.refused.lock.Lock()
	defer r.refused.lock.Unlock()
	step := r.state.SubtenantStep(key, next)
	r.refused.note(key, step)
	return observation{key: key, stored: stored, next: next, invalidRenewal: !readable, step: step}
}
