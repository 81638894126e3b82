package vaultsecret

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// watched is what only the watches use. A reconcile reads no cache.
type watched struct {
	client *kube.Client
	state  base.Follower
	hub    base.Hub
}

// entry is all that is cached of an object. The stores only say when to reconcile.
type entry struct {
	version string
	// inputs leaves the status out, so that writing one causes no reconcile.
	inputs inputs
}

// watch follows all VaultSecrets, and the Secrets that were written for them. The health of both watches is
// reported under the resource VaultSecrets. Under Secrets, a failure of the second would hold every copy for no reason.
func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	r.limiter = newLimiter(queue.Add)
	enqueue := func(key cache.Key) {
		queue.Add(base.Request(key.Namespace, strings.TrimSuffix(key.Name, recordSuffix)))
	}

	r.watched.state.Follow(ctx, func(c state.Change) {
		if r.unblocks(c) {
			req := base.Request(r.garden, c.Key.Name)
			r.retries.Forget(req)
			queue.Add(req)
		}
	}, state.SourceChanged)
	r.watched.hub.Watch(ctx, kinds.VaultSecrets, cache.New(cache.Config[*v1alpha1.VaultSecret, entry]{
		Client: r.watched.client.VaultSecrets, Transform: r.trim, Version: entry.resourceVersion, Apply: onNewInputs(enqueue), Limit: r.watched.hub.TeamLimit(),
	}))
	r.watched.hub.Watch(ctx, kinds.VaultSecrets, cache.New(cache.Config[*corev1.Secret, entry]{
		// The controller may have no right to Secrets outside the garden.
		Client: r.watched.client.Secrets.InNamespace(r.garden), Selector: v1alpha1.LabelVaultManaged, Version: entry.resourceVersion, Apply: onNewInputs(enqueue),
		Transform: func(secret *corev1.Secret) (entry, int) {
			return entry{secret.ResourceVersion, inputs{secretVersion: secret.ResourceVersion}}, 0
		},
	}))
}

// unblocks says whether a change is to a source that has the name which a VaultSecret needs. Once that source is deleted,
// its successor must be there within the prune delay, or the copies go. The next retry would be too late.
func (r *Reconciler) unblocks(c state.Change) bool {
	if c.Key.Kind != kinds.Secrets || c.Key.Namespace != r.garden {
		return false
	}
	_, blocked := r.blocked.Load(c.Key.Name)
	return blocked
}

// trim also says what a VaultSecret counts towards its team's limit. The garden has no limit.
func (r *Reconciler) trim(vs *v1alpha1.VaultSecret) (entry, int) {
	const entryBytes = 512
	kept := entry{vs.ResourceVersion, inputsOf(vs, nil)}
	if vs.Namespace == r.garden {
		return kept, 0
	}
	return kept, entryBytes + len(vs.Name) + len(kept.inputs.refresh) + len(kept.inputs.stray)
}

func (e entry) resourceVersion() string { return e.version }

// onNewInputs enqueues each object that comes, goes, or has other inputs than before.
func onNewInputs(enqueue func(cache.Key)) func(key cache.Key, before, after entry) {
	return func(key cache.Key, before, after entry) {
		if before.inputs != after.inputs || after.version == "" {
			enqueue(key)
		}
	}
}
