package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/rights"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// revokeSource is `prune --revoke`. It withdraws the source first, or the controller would make the copies again.
func revokeSource(ctx context.Context, s *session, c consent, src object.Key) error {
	seen, removals, err := findCopiesOf(ctx, s, src)
	if err != nil {
		return err
	}
	// A run that was interrupted may have left nothing but the record.
	if err := refuseUnknownSource(seen, src); err != nil && len(removals) == 0 && !hasRecord(ctx, s, src) {
		return errors.Join(err, unreadMembers(seen))
	}
	// The source would keep the label that counts, and its copies would be back as soon as the flag is corrected.
	if seen.Clusters[0].Others[src] != nil && seen.World.Sources.ByKey[src] == nil && slices.ContainsFunc(removals, func(r removal) bool { return copies.MadeUnderAnotherRoleLabel(seen.World, r.Have) }) {
		return fmt.Errorf("nothing was revoked, since the copies of %s were made under another --role-label than %s; correct the flag, or delete the source, and run this again",
			seen.Label(src), seen.World.Rules.RoleLabel)
	}
	removals, _ = splitDisputed(s.withoutEmptied(ctx, removals))
	s.Say(console.Bold, "%s is withdrawn, and loses %s:", seen.Label(src), console.Count(len(removals), "copy"))
	s.Table("  ", removalRows(seen, removals))
	// The controller removes the copies that are not protected, and may be quicker than we are.
	removed := sets.Set[string]{}
	for _, r := range removals {
		removed.Insert(s.nameOf(r))
	}
	done, err := c.carryOut(ctx, s, "Revoke it?", func(ctx context.Context) error {
		if err := withdraw(ctx, s, src); err != nil {
			return err
		}
		if kube.IsDryRun(ctx) {
			return s.remove(ctx, removals)
		}
		unconfirmed := awaitWithdrawal(ctx, s, src)
		err := s.removeAll(ctx, removed, func() ([]removal, error) {
			again, left, err := findCopiesOf(ctx, s, src)
			seen = cmp.Or(again, seen)
			return left, err
		})
		return errors.Join(err, unconfirmed, deleteRecord(ctx, s, src))
	})
	unreached := errors.Join(unreadMembers(seen), formerMembers(ctx, s, seen))
	if done && unreached == nil {
		s.Say(console.Plain, "Pruned %s. Whoever has read one still knows the value, so rotate it too.", console.Count(len(removed), "copy"))
	} else if done {
		s.Say(console.Yellow, "Pruned %s, but more may be left.", console.Count(len(removed), "copy"))
	}
	return errors.Join(err, unreached)
}

// formerMembers fails if a cluster has left with its copies in place, since nothing can reach those.
func formerMembers(ctx context.Context, s *session, seen *snapshot.Snapshot) error {
	past, err := history.Read(ctx, s.hub.Client, s.hub.Rules, s.hub.Rules.Garden)
	if err != nil {
		return fmt.Errorf("it is not known whether a former member has copies: %w", err)
	}
	for _, m := range past.FormerMembers(seen.MemberClusters()) {
		err = errors.Join(err, fmt.Errorf("the former member %q may still have copies; join it again and repeat this, or run `allotment leave %s --forget` if it has none", m.Name, m.Name))
	}
	return err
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
		// The others include the retained copies, and those that have lost their labels.
		objects := maps.Clone(cluster.Others)
		for namespace := range cluster.Namespaces {
			for _, key := range cluster.Copies(namespace) {
				objects[key] = cluster.Have(key)
			}
		}
		for _, key := range slices.SortedFunc(maps.Keys(objects), object.Key.Compare) {
			if step := offboard.Recall(seen.World, cluster.Contents, key, objects[key]); step.Source == src {
				copies = append(copies, removal{step, cluster})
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
		// The mark tells, and not the owner: the Secret of a VaultSecret with the policy Retain has none.
		if src.Kind == kinds.Secrets && live.Annotations[v1alpha1.AnnotationVaultID] == src.Path() {
			writer, err := s.hub.VaultSecrets.Get(ctx, src.Namespace, src.Name)
			if err == nil && labels.Set(writer.Spec.Template.Labels).Has(role) {
				_, err = s.hub.VaultSecrets.Patch(ctx, writer, func(next *v1alpha1.VaultSecret) { delete(next.Spec.Template.Labels, role) })
			}
			if client.IgnoreNotFound(err) != nil && !errors.Is(err, kube.ErrNotServed) {
				return err
			}
		}
		if labels.Set(live.Labels).Has(role) {
			_, err = s.hub.For(kind).PatchMetadata(ctx, live.ObjectMeta, func(meta object.Metadata) { delete(meta.Labels, role) })
		}
		return client.IgnoreNotFound(err)
	})
}

// awaitWithdrawal lets the controller learn that the source is gone, so that it does not put a copy back after our last
// look. The command must also work while no controller runs, so it waits long, and fails, only if a leader is at work.
func awaitWithdrawal(ctx context.Context, s *session, src object.Key) error {
	// A leader renews its Lease more often than briefly.
	const every, briefly, longest = 100 * time.Millisecond, 3 * time.Second, 12 * time.Second
	confirmedWithin := func(timeout time.Duration) bool {
		return wait.PollUntilContextTimeout(ctx, every, timeout, true, func(ctx context.Context) (bool, error) {
			delivery, err := s.hub.DeliveryOf(ctx, s.hub.Kinds[src.Kind], src)
			return err != nil || delivery.Status.SourceVersion == "", client.IgnoreNotFound(err)
		}) == nil
	}
	switch before := leaseVersions(ctx, s); {
	case confirmedWithin(briefly):
	case slices.Equal(before, leaseVersions(ctx, s)):
		s.Note("note: the controller has not confirmed the withdrawal; if it is running but lags, run this command again")
	case !confirmedWithin(longest):
		return errors.New("the controller is running but has not confirmed the withdrawal, so it may put copies back; run this command again")
	}
	return nil
}

// leaseVersions looks for the controller's Lease in all namespaces. It finds none if the user may not list them.
func leaseVersions(ctx context.Context, s *session) (versions []string) {
	named := metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, rights.LeaseName).String()}
	leases, _ := snapshot.List(ctx, s.hub.Client, coordinationv1.SchemeGroupVersion.WithResource("leases"), metav1.NamespaceAll, named)
	for i := range leases {
		versions = append(versions, leases[i].ResourceVersion)
	}
	return versions
}
