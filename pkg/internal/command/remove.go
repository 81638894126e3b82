package command

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// removal is a Delete or Release step, and where to carry it out.
type removal struct {
	copies.Step
	cluster *snapshot.Cluster
}

// remove takes copies away, each only if it is still the version that was judged. It fails if a finalizer keeps one
// that cannot be emptied.
func (s *session) remove(ctx context.Context, removals []removal) error {
	err := forAll(ctx, s, removals, "copies removed", func(r removal) error {
		// The entries in imagePullSecrets go first, because a second run finds them only through the copy.
		var unlisting error
		if r.Have.Annotations[v1alpha1.AnnotationPulledBy] != "" {
			unlisting = s.unlist(ctx, r.cluster, r.Key.Namespace, func(secret string) bool { return secret == r.Key.Name })
		}
		// A credential goes even if its entries do not. They give nobody anything, and the controller removes them too.
		if err := s.removeCopy(ctx, r); client.IgnoreNotFound(err) != nil {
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
	return s.awaitFinalizers(ctx, removals)
}

func (s *session) removeCopy(ctx context.Context, r removal) error {
	api := r.cluster.Client.For(s.hub.Kinds[r.Key.Kind])
	if r.Action == decide.Delete {
		if err := api.Delete(ctx, r.Key.Namespace, r.Key.Name, r.Have.UID, r.Have.Version); err != nil || !r.Have.MayLinger() {
			return err
		}
		return s.emptyIfKept(ctx, r)
	}
	_, err := api.PatchMetadata(ctx, r.Have.Meta(r.Key), func(meta object.Metadata) { copies.Unmark(s.hub.Rules, meta) })
	return err
}

// unlist takes Secrets that Allotment has listed out of the imagePullSecrets of a namespace's ServiceAccounts.
func (s *session) unlist(ctx context.Context, cluster *snapshot.Cluster, namespace string, goes func(secret string) bool) error {
	accounts := cluster.Client.Accounts
	return retry.RetryOnConflict(patiently, func() error {
		steps := map[string]copies.PullStep{}
		_, err := accounts.Each(ctx, namespace, "", func(a *corev1.ServiceAccount) {
			if step, needed := copies.Unlist(world.ReadAccount(s.hub.Rules, a), goes); needed {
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

// rowsBySource gives a row to the copies of each source.
func rowsBySource(seen *snapshot.Snapshot, removals []removal) (rows [][]console.Text) {
	places := map[string][]string{}
	for _, r := range removals {
		what := seen.Label(r.Source)
		if r.Action == decide.Release {
			what += " (retained: only the marks go)"
		}
		places[what] = append(places[what], snapshot.Place(r.cluster.ID, r.Key.Namespace))
	}
	for _, what := range slices.Sorted(maps.Keys(places)) {
		rows = append(rows, console.Row(what, console.Count(len(places[what]), "copy"), text.Few(places[what], ", ")))
	}
	return rows
}

// removalRows is rowsBySource, with a minus before each row.
func removalRows(seen *snapshot.Snapshot, removals []removal) (rows [][]console.Text) {
	for _, row := range rowsBySource(seen, removals) {
		rows = append(rows, append([]console.Text{console.Red.Of("-")}, row...))
	}
	return rows
}
