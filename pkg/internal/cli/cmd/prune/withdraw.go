package prune

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/neighbour"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/rights"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// withdraw takes the role label off a source, and off the template of the VaultSecret that would put it back.
func withdraw(ctx context.Context, s *session.Session, src object.Key) error {
	kind, role := s.Hub.Kinds[src.Kind], s.Hub.Rules.RoleLabel
	return retry.RetryOnConflict(bulk.ConflictBackoff, func() error {
		live, err := s.Hub.GetMetadata(ctx, kind.Resource(), src.Namespace, src.Name)
		if err != nil {
			return client.IgnoreNotFound(err)
		}
		// We go by the annotation, because the Secret of a VaultSecret with the policy Retain has no owner reference.
		if src.Kind == kinds.Secrets && live.Annotations[v1alpha1.AnnotationVaultID] == src.Path() {
			writer, err := s.Hub.VaultSecrets.Get(ctx, src.Namespace, src.Name)
			if err == nil && labels.Set(writer.Spec.Template.Labels).Has(role) {
				_, err = s.Hub.VaultSecrets.Patch(ctx, writer, func(next *v1alpha1.VaultSecret) { delete(next.Spec.Template.Labels, role) })
			}
			if client.IgnoreNotFound(err) != nil && !errors.Is(err, kube.ErrNotServed) {
				return err
			}
		}
		if labels.Set(live.Labels).Has(role) {
			_, err = s.Hub.For(kind).PatchMetadata(ctx, live.ObjectMeta, func(meta object.Metadata) { delete(meta.Labels, role) })
		}
		return client.IgnoreNotFound(err)
	})
}

// withdrawFromTemplates takes the role label off the ExternalSecrets and Certificates that would put it back on a source.
func withdrawFromTemplates(ctx context.Context, s *session.Session, src object.Key) error {
	if src.Kind != kinds.Secrets {
		return nil
	}
	role := s.Hub.Rules.RoleLabel
	err := retry.RetryOnConflict(bulk.ConflictBackoff, func() error {
		live, err := s.Hub.GetMetadata(ctx, s.Hub.Kinds[src.Kind].Resource(), src.Namespace, src.Name)
		if err != nil {
			return client.IgnoreNotFound(err)
		}
		writers, err := neighbour.WritersOf(ctx, s.Hub, live)
		for _, w := range writers {
			err = errors.Join(err, client.IgnoreNotFound(w.RemoveLabel(ctx, role)))
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("the Secret may be shared again, unless you take the label %s off the template from which it is written: %w", role, err)
	}
	return nil
}

// awaitWithdrawal waits until the controller has seen that the source is gone, so that it does not put a copy back
// after our last read. The command must also work while no controller runs. So it waits for long, and fails, only if a
// leader is renewing its Lease.
func awaitWithdrawal(ctx context.Context, s *session.Session, src object.Key) error {
	// Within the brief wait, a running leader renews its Lease at least once. That is how we tell that it runs.
	const every, briefly, longest = 100 * time.Millisecond, 3 * time.Second, 12 * time.Second
	confirmedWithin := func(timeout time.Duration) bool {
		return wait.PollUntilContextTimeout(ctx, every, timeout, true, func(ctx context.Context) (bool, error) {
			delivery, err := s.Hub.DeliveryOf(ctx, s.Hub.Kinds[src.Kind], src)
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
func leaseVersions(ctx context.Context, s *session.Session) (versions []string) {
	named := metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, rights.LeaseName).String()}
	leases, _ := s.Hub.ListMetadataIn(ctx, coordinationv1.SchemeGroupVersion.WithResource("leases"), metav1.NamespaceAll, named)
	for i := range leases {
		versions = append(versions, leases[i].ResourceVersion)
	}
	return versions
}

func hasRecord(ctx context.Context, s *session.Session, src object.Key) bool {
	record, err := s.Hub.Secrets.Get(ctx, src.Namespace, rotation.RecordName(src))
	return err == nil && record.Type == v1alpha1.SecretTypeRotation
}

// deleteRecord deletes the record of a source's rotations, which holds the stable content of a source with waves.
func deleteRecord(ctx context.Context, s *session.Session, src object.Key) error {
	if src.Namespace != s.Hub.Rules.Garden {
		return nil
	}
	record, err := s.Hub.Secrets.Get(ctx, src.Namespace, rotation.RecordName(src))
	if err == nil && record.Type == v1alpha1.SecretTypeRotation {
		err = s.Hub.Secrets.Delete(ctx, record.Namespace, record.Name, record.UID, "")
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("the record of its rotations may still hold a value: %w", err)
	}
	return nil
}
