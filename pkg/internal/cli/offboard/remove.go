// Package offboard takes copies and access away, for the commands `delete`, `prune` and `leave`, and says what goes
// with a Tenant or a member. It does not need a running controller, and it checks that what it has removed stays gone.
package offboard

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Removal is a Delete or Release step, and where to carry it out.
type Removal struct {
	copies.Step
	Cluster *snapshot.ClusterView
}

// Remove takes copies away, each only if it has not changed since it was read. It fails if a finalizer keeps a copy
// that cannot be emptied.
func Remove(ctx context.Context, s *session.Session, removals []Removal) error {
	err := bulk.ForAll(ctx, s.Console, removals, "copies removed", func(r Removal) error {
		// The entries in imagePullSecrets go first, because a second run finds them only through the copy.
		var unlisting error
		if r.Have.Annotations[v1alpha1.AnnotationPulledBy] != "" {
			unlisting = unlist(ctx, s, r.Cluster, r.Key.Namespace, func(secret string) bool { return secret == r.Key.Name })
		}
		// The copy is removed even if its entries could not be. An entry without its Secret gives no access, and the
		// controller removes it too.
		if err := removeCopy(ctx, s, r); client.IgnoreNotFound(err) != nil {
			return err
		}
		if apierrors.IsForbidden(unlisting) {
			return nil
		}
		return unlisting
	})
	if err != nil || kube.IsDryRun(ctx) {
		return err
	}
	return awaitFinalizers(ctx, s, removals)
}

func removeCopy(ctx context.Context, s *session.Session, r Removal) error {
	api := r.Cluster.Client.For(s.Hub.Kinds[r.Key.Kind])
	if r.Action == decide.Delete {
		if err := api.Delete(ctx, r.Key.Namespace, r.Key.Name, r.Have.UID, r.Have.Version); err != nil || !r.Have.MayLinger() {
			return err
		}
		return emptyIfKept(ctx, s, r)
	}
	_, err := api.PatchMetadata(ctx, r.Have.Meta(r.Key), func(meta object.Metadata) { copies.Unmark(s.Hub.Rules, meta) })
	return err
}

// UnlistAll removes every entry that Allotment added from the imagePullSecrets of a namespace's ServiceAccounts.
func UnlistAll(ctx context.Context, s *session.Session, ns Namespace) error {
	return unlist(ctx, s, ns.Cluster, ns.Name, func(string) bool { return true })
}

// unlist removes entries that Allotment added from the imagePullSecrets of a namespace's ServiceAccounts.
func unlist(ctx context.Context, s *session.Session, view *snapshot.ClusterView, namespace string, goes func(secret string) bool) error {
	accounts := view.Client.Accounts
	return retry.RetryOnConflict(bulk.ConflictBackoff, func() error {
		steps := map[string]copies.PullSecretsStep{}
		_, err := accounts.Each(ctx, namespace, "", func(a *corev1.ServiceAccount) {
			if step, needed := copies.DropPullSecrets(world.ReadAccount(s.Hub.Rules, a), goes); needed {
				steps[a.Name] = step
			}
		})
		if err != nil {
			return err
		}
		for name, step := range steps {
			if _, err := accounts.Patch(ctx, step.Have.Object(namespace, name), step.Apply); client.IgnoreNotFound(err) != nil {
				return err
			}
		}
		return nil
	})
}

// Name names the copy, as in "Secret eu:tenant-shop/db".
func (r Removal) Name(hub *connection.Hub) string {
	return hub.Kinds[r.Key.Kind].GVK.Kind + " " + snapshot.Place(r.Cluster.ID, r.Key.Path())
}

// RemoveAll removes the copies that find returns, and repeats that until find returns none, because a controller that
// lags can put copies back. It adds the name of each copy to removed. It fails if any copy is left, which includes a
// disputed one.
func RemoveAll(ctx context.Context, s *session.Session, removed sets.Set[string], find func() ([]Removal, error)) error {
	const rounds = 5
	for round := 0; ; round++ {
		found, err := find()
		if err != nil {
			return err
		}
		going, disputed := SplitDisputed(WithoutEmptied(ctx, s, found))
		if len(going) == 0 {
			return refuseDisputed(s.Hub, disputed)
		}
		if round == rounds {
			return fmt.Errorf("%s keeps coming back or changing; see what shares or edits it, and run the command again", going[0].Name(s.Hub))
		}
		for _, r := range going {
			if !kube.IsDryRun(ctx) {
				removed.Insert(r.Name(s.Hub))
			}
		}
		err = Remove(ctx, s, going)
		// A dry run removes nothing, so reading again would find the same copies.
		readAgain := apierrors.IsConflict(err) || (err == nil && !kube.IsDryRun(ctx))
		if !readAgain {
			return errors.Join(err, refuseDisputed(s.Hub, disputed))
		}
	}
}

// SplitDisputed sets apart the retained copies that have since become a source, or another controller's object. Only a
// person can tell whether those still hold the value, so they are reported and not deleted.
func SplitDisputed(all []Removal) (going, disputed []Removal) {
	for _, r := range all {
		if r.Action == decide.Conflict {
			disputed = append(disputed, r)
		} else {
			going = append(going, r)
		}
	}
	return going, disputed
}

func refuseDisputed(hub *connection.Hub, disputed []Removal) (err error) {
	for _, r := range disputed {
		err = errors.Join(err, fmt.Errorf("%s was retained from %s and may still hold the value, but is now a source or another controller's; delete it, or remove its annotation %s if it has a value of its own",
			r.Name(hub), r.Source.Path(), v1alpha1.AnnotationRetainedFrom))
	}
	return err
}
