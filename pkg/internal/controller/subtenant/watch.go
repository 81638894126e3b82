package subtenant

import (
	"context"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	r.queue = queue
	r.subtenants = cache.New(cache.Config[*v1alpha1.Subtenant, *v1alpha1.Subtenant]{
		// A pipeline leaves an expired Subtenant behind for every pull request.
		Client: r.Client.Subtenants, Transform: trim, Omit: expiry.Finished, Limit: r.State.Hub.TeamLimit(),
		Version: (*v1alpha1.Subtenant).GetResourceVersion,
		Changed: func(key cache.Key) { queue.Add(reconcile.Request{NamespacedName: key}) },
	})
	r.State.Hub.Watch(ctx, kinds.Subtenants, r.subtenants)
	if !schedule.Await(ctx, r.subtenants.Listed()) {
		return
	}
	r.State.FollowAll(ctx, func(c state.Change) {
		if c.Type == state.TargetChanged && c.Cluster.IsHub() {
			r.enqueueIn(c.Key.Namespace)
			for _, req := range r.mayFitAfter(c.Key.Namespace) {
				queue.Add(req)
			}
		}
	})
	r.WatchTenants(ctx, func(tenant string) {
		// Its self-made ancestors are concerned too, since they do not expire while it is paused.
		for _, key := range r.subtenantsOf(tenant) {
			queue.Add(reconcile.Request{NamespacedName: key})
		}
	})
	// A namespace may have changed between the list and the subscription.
	r.enqueueIn(metav1.NamespaceAll)
}

func (r *Reconciler) enqueueIn(namespace string) {
	for _, key := range r.subtenants.Keys(namespace) {
		r.queue.Add(reconcile.Request{NamespacedName: key})
	}
}

// trim keeps the fields that are in use, and says what they count towards the team's limit. A
// Subtenant that has its namespace counts nothing, because spec.maxSubtenants bounds those.
func trim(sub *v1alpha1.Subtenant) (*v1alpha1.Subtenant, int) {
	// This has room for a status, so that writing one never pushes a Subtenant out.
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

// mayFitAfter returns the refused Subtenants for which a change to a namespace may have made room.
func (r *Reconciler) mayFitAfter(namespace string) []reconcile.Request {
	if !tenancy.SelfMade(namespace) {
		return nil
	}
	counts := false
	r.State.Read(func(w *world.World) {
		ns := w.Hub.Namespaces[namespace]
		counts = ns != nil && tenancy.SelfMade(ns.Labels[v1alpha1.LabelTenant])
	})
	if counts {
		return nil
	}
	return r.refused.of(namespace)
}

// refusals has the Subtenants that wait for room under spec.maxSubtenants, by team.
type refusals struct {
	lock   sync.Mutex
	teams  map[reconcile.Request]string
	byTeam index.Sets[string, reconcile.Request]
}

func (r *refusals) note(req reconcile.Request, step provision.SubtenantStep) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.teams == nil {
		r.teams, r.byTeam = map[reconcile.Request]string{}, index.Sets[string, reconcile.Request]{}
	}
	r.byTeam.Delete(r.teams[req], req)
	delete(r.teams, req)
	if step.Problem.Reason == v1alpha1.ReasonLimitReached {
		r.teams[req] = tenancy.TeamOf(step.Parent.Name)
		r.byTeam.Insert(r.teams[req], req)
	}
}

// of returns those of the team that a self-made namespace was named after, under whichever prefix.
func (r *refusals) of(namespace string) (requests []reconcile.Request) {
	r.lock.Lock()
	defer r.lock.Unlock()
	for team, refused := range r.byTeam {
		if strings.Contains(namespace, team+tenancy.SelfMadeSeparator) {
			requests = append(requests, refused.UnsortedList()...)
		}
	}
	return requests
}
