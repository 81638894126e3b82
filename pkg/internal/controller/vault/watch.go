package vault

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/index"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/state"
)

// entry is all that is cached of an object. The stores only say when to reconcile.
type entry struct {
	version string
	// inputs leaves the status out, so that writing one causes no reconcile.
	inputs inputs
}

// watch follows all VaultSecrets, and the Secrets that were written for them. Both count as the
// resource VaultSecrets, since no source or copy is in doubt while the second store cannot see.
func (r *Reconciler) watch(ctx context.Context, queue base.Queue[reconcile.Request]) {
	r.limiter = newLimiter(queue.Add)
	enqueue := func(key cache.Key) {
		queue.Add(base.Request(key.Namespace, strings.TrimSuffix(key.Name, recordSuffix)))
	}

	r.State.Subscribe(ctx, func(c state.Change) {
		if r.unblocks(c) {
			req := base.Request(r.garden, c.Key.Name)
			r.retries.Forget(req)
			queue.Add(req)
		}
	})
	r.State.Hub.Watch(ctx, plan.VaultSecrets, cache.New(cache.Config[*v1alpha1.VaultSecret, entry]{
		Client: r.vaultSecrets, Transform: r.trim, Storage: newStorage(enqueue), Limit: r.State.Hub.TeamLimit(),
	}))
	r.State.Hub.Watch(ctx, plan.VaultSecrets, cache.New(cache.Config[*corev1.Secret, entry]{
		// The controller may have no right to Secrets outside the garden.
		Client: r.secrets.InNamespace(r.garden), Selector: v1alpha1.LabelVaultManaged, Storage: newStorage(enqueue),
		Transform: func(secret *corev1.Secret) (entry, int) {
			return entry{secret.ResourceVersion, inputs{secretVersion: secret.ResourceVersion}}, 0
		},
	}))
}

// unblocks says whether a change is to a source that stands in a VaultSecret's way. Once that source is deleted,
// its successor must be there within the prune delay, or the copies go. The next retry would be too late.
func (r *Reconciler) unblocks(c state.Change) bool {
	if c.Type != state.SourceChanged || c.Key.Kind != kinds.Secrets || c.Key.Namespace != r.garden {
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

// newStorage tells changed of each object that comes, goes, or has other inputs than before.
func newStorage(changed func(cache.Key)) cache.Storage[entry] {
	guard, entries := cache.NewGuard(changed), map[string]map[string]entry{}
	return cache.Storage[entry]{
		Lock: guard,
		Set: func(key cache.Key, now entry) {
			if entries[key.Namespace][key.Name].inputs != now.inputs {
				guard.Emit(key)
			}
			index.Put(entries, key.Namespace, key.Name, now)
		},
		Delete: func(key cache.Key) {
			index.Delete(entries, key.Namespace, key.Name)
			guard.Emit(key)
		},
		Index: cache.ByNamespace(entries, func(e entry) string { return e.version }),
	}
}
