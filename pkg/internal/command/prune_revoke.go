package command

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/rotation"
)

// revokeSource is `prune --revoke`. It withdraws the source first, or the controller would make the copies again.
func revokeSource(ctx context.Context, s *session, c consent, src object.Key) error {
	seen, copies, err := findCopiesOf(ctx, s, src)
	if err != nil {
		return err
	}
	// A run that was interrupted may have left nothing but the record.
	if err := refuseUnknownSource(seen, src); err != nil && !hasRecord(ctx, s, src) {
		return errors.Join(err, unreadMembers(seen))
	}
	s.Say(console.Bold, "%s is withdrawn, and loses %s:", seen.Label(src), console.Count(len(copies), "copy"))
	s.Table("  ", removalRows(seen, copies))
	removed := sets.Set[string]{}
	done, err := c.carryOut(ctx, s, "Revoke it?", func(ctx context.Context) error {
		if err := withdraw(ctx, s, src); err != nil {
			return err
		}
		if kube.IsDryRun(ctx) {
			return s.remove(ctx, copies)
		}
		awaitWithdrawal(ctx, s, src)
		// The controller removes the copies that are not protected, and may have had some writes under way.
		const rounds = 5
		for round := 0; len(copies) > 0 || round == 0; round++ {
			if round == rounds {
				return fmt.Errorf("%s keeps coming back, or waits for a finalizer; see whether something shares the source again", seen.Label(copies[0].Key))
			}
			for _, r := range copies {
				removed.Insert(snapshot.Place(r.cluster.Member, r.Key.Path()))
			}
			if err := s.remove(ctx, copies); err != nil && !apierrors.IsConflict(err) {
				return err
			}
			if seen, copies, err = findCopiesOf(ctx, s, src); err != nil {
				return err
			}
		}
		return deleteRecord(ctx, s, src)
	})
	if done {
		s.Say(console.Plain, "Pruned %s. Whoever has read one still knows the value, so rotate it too.", console.Count(len(removed), "copy"))
	}
	if seen == nil {
		return err
	}
	return errors.Join(err, unreadMembers(seen))
}

func hasRecord(ctx context.Context, s *session, src object.Key) bool {
	record, err := s.hub.Secrets.Get(ctx, src.Namespace, rotation.RecordName(src))
	return err == nil && record.Type == v1alpha1.SecretTypeRotation
}

// deleteRecord removes the stable content that a source with waves has in its record.
func deleteRecord(ctx context.Context, s *session, src object.Key) error {
	if src.Namespace != s.hub.Rules.Garden {
		return nil
	}
	record, err := s.hub.Secrets.Get(ctx, src.Namespace, rotation.RecordName(src))
	if err == nil && record.Type == v1alpha1.SecretTypeRotation {
		err = s.hub.Secrets.Delete(ctx, record.Namespace, record.Name, record.UID, "")
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("the record of its rotations may still hold a value: %w", err)
	}
	return nil
}

func findCopiesOf(ctx context.Context, s *session, src object.Key) (seen *snapshot.Snapshot, copies []removal, err error) {
	if seen, err = snapshot.Read(ctx, s.hub, snapshot.Query{Kinds: []kinds.Kind{s.hub.Kinds[src.Kind]}}); err != nil {
		return nil, nil, err
	}
	for _, cluster := range seen.Clusters {
		for _, namespace := range sets.List(sets.KeySet(cluster.Namespaces)) {
			for _, key := range cluster.Copies(namespace) {
				if have := cluster.Have(key); have.Source(key.Kind) == src {
					copies = append(copies, removal{plan.Step{Key: key, Action: plan.Delete, Source: src, Have: have}, cluster})
				}
			}
		}
	}
	return seen, copies, nil
}

// withdraw takes the role label off a source, and off the template of the VaultSecret that would put it back.
func withdraw(ctx context.Context, s *session, src object.Key) error {
	kind, role := s.hub.Kinds[src.Kind], s.hub.Rules.RoleLabel
	return retry.RetryOnConflict(patiently, func() error {
		live, err := snapshot.Metadata(ctx, s.hub.Client, kind.Resource(), src.Namespace, src.Name)
		if err != nil {
			return client.IgnoreNotFound(err)
		}
		if owner := metav1.GetControllerOf(live); owner != nil && owner.Kind == "VaultSecret" && owner.APIVersion == v1alpha1.GroupVersion.String() {
			writer, err := s.hub.VaultSecrets.Get(ctx, src.Namespace, owner.Name)
			if err == nil && labels.Set(writer.Spec.Template.Labels).Has(role) {
				_, err = s.hub.VaultSecrets.Patch(ctx, writer, func(next *v1alpha1.VaultSecret) { delete(next.Spec.Template.Labels, role) })
			}
			if client.IgnoreNotFound(err) != nil {
				return err
			}
		}
		if labels.Set(live.Labels).Has(role) {
			_, err = s.hub.For(kind).PatchMetadata(ctx, live.ObjectMeta, func(meta object.Metadata) { delete(meta.Labels, role) })
		}
		return client.IgnoreNotFound(err)
	})
}

// awaitWithdrawal gives a running controller a moment to learn that the source is gone, so that it does not put a copy
// back after our last look. The wait is short, because the command must also work while no controller runs.
func awaitWithdrawal(ctx context.Context, s *session, src object.Key) {
	const every, longest = 100 * time.Millisecond, 3 * time.Second
	err := wait.PollUntilContextTimeout(ctx, every, longest, true, func(ctx context.Context) (bool, error) {
		delivery, err := s.hub.DeliveryOf(ctx, s.hub.Kinds[src.Kind], src)
		return err != nil || delivery.Status.SourceVersion == "", client.IgnoreNotFound(err)
	})
	if err != nil {
		s.Note("note: the controller has not confirmed the withdrawal; if it is running but lags, run this command again")
	}
}
