package subtenant

import (
	"context"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	r.enqueue = func(key cache.Key) { queue.Add(reconcile.Request{NamespacedName: key}) }
	r.hub.Watch(ctx, kinds.Subtenants, r.subtenants)
	if !schedule.Await(ctx, r.subtenants.Listed()) {
		return
	}
	r.state.Follow(ctx, func(c state.Change) {
		if c.Cluster.IsHub() {
			r.enqueueAll(r.subtenants.Keys(c.Key.Namespace))
			r.enqueueAll(r.mayFitAfter(c.Key.Namespace))
		}
	}, state.TargetChanged)
	// A Tenant's self-made ancestors are concerned too, since they do not expire while it is paused.
	base.FollowTenants(ctx, r.state, func(tenant string) { r.enqueueAll(r.state.SubtenantsBehind(tenant)) })
	// A namespace may have changed between the list and the subscription.
	r.enqueueAll(r.subtenants.Keys(metav1.NamespaceAll))
}

func (r *Reconciler) enqueueAll(keys []cache.Key) {
	for _, key := range keys {
		r.enqueue(key)
	}
}

// enqueueBelow enqueues the Subtenants at every depth below a tenant, since they end with it.
func (r *Reconciler) enqueueBelow(tenant string) {
	for _, namespace := range r.state.NamespacesOfSubtree(tenant) {
		r.enqueueAll(r.subtenants.Keys(namespace))
	}
}

// trim keeps the fields that are in use, and says what they count towards the team's limit. A
// Subtenant that has its namespace counts nothing, because spec.maxSubtenants limits how many of them there are.
func trim(sub *v1alpha1.Subtenant) (*v1alpha1.Subtenant, int) {
	// This has room for a status, so that writing one never pushes a Subtenant out of the cache.
	const entryBytes = 2 << 10
	slim := &v1alpha1.Subtenant{Spec: sub.Spec, Status: sub.Status, ObjectMeta: metav1.ObjectMeta{
		Namespace: sub.Namespace, Name: sub.Name, UID: sub.UID, ResourceVersion: sub.ResourceVersion,
		Generation: sub.Generation, CreationTimestamp: sub.CreationTimestamp,
	}}
	if renewed := expiry.RenewedAt(sub); renewed != "" {
		slim.Annotations = map[string]string{v1alpha1.AnnotationRenewedAt: strings.Clone(renewed)}
	}
	if parse.UnsetIn(sub.Annotations).Has("roles") {
		metav1.SetMetaDataAnnotation(&slim.ObjectMeta, v1alpha1.AnnotationUnset, "roles")
	}
	if sub.Status.Namespace != "" {
		return slim, 0
	}
	return slim, entryBytes + 2*kinds.EntryOverhead*(len(sub.Spec.Roles)+2*len(sub.Spec.Quota))
}
