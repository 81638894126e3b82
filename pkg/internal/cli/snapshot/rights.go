package snapshot

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
)

// MissingRight words a refused request: what is lost without it, and the server's own account of the missing right.
func MissingRight(err error, loss string) string { return loss + ": " + kube.Cause(err) }

// DoWithout notes a missing right in Lacks. It returns any other error.
func (s *Snapshot) DoWithout(err error, loss string) error {
	if !apierrors.IsForbidden(err) {
		return err
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	s.MissingRights = append(s.MissingRights, MissingRight(err, loss))
	return nil
}

// ReadVisible is Read for a command that can do with the Tenants and the namespaces alone.
func ReadVisible(ctx context.Context, hub *connection.Hub, q ObjectQuery) (*Snapshot, error) {
	s := New(hub)
	if err := s.DoWithout(s.ReadMembers(ctx), "Members are left out"); err != nil {
		return nil, err
	}
	s.Connect(ctx, s.World.MemberIDs())
	err := s.ReadObjects(ctx, q)
	if err := s.ReadTree(ctx); err != nil {
		return nil, err
	}
	if err == nil {
		err = s.ReadSources(ctx, q.Kinds, metav1.NamespaceAll)
	}
	s.CopiesUnread = err != nil
	return s, s.DoWithout(err, "Copies are not counted")
}

// ReadSubtenants reads all Subtenants, if any Tenant allows them. A user who may not list them does without.
func (s *Snapshot) ReadSubtenants(ctx context.Context) error {
	for _, t := range s.World.Tree.Tenants {
		if t.Spec.MaxSubtenants > 0 || t.Labels[v1alpha1.LabelSelfMade] != "" {
			_, err := s.hub.Subtenants.Each(ctx, metav1.NamespaceAll, "", func(sub *v1alpha1.Subtenant) { s.Subtenants = append(s.Subtenants, sub) })
			return s.DoWithout(err, "When self-made tenants expire is unknown")
		}
	}
	return nil
}
