package tree

import (
	"cmp"
	"context"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func (o options) describe(ctx context.Context, s *session.Session, name string) (Tree, error) {
	seen, err := snapshot.ReadVisible(ctx, s.Hub, snapshot.ObjectQuery{Kinds: s.Hub.SharedKinds(), Cached: true})
	if apierrors.IsForbidden(err) {
		return o.describeOwn(ctx, s, name, err)
	} else if err != nil {
		return Tree{}, err
	}
	if err := cmp.Or(seen.ReadDeliveries(ctx), seen.ReadSubtenants(ctx)); err != nil {
		return Tree{}, err
	}
	if o.quota && budget.InUse(seen.World) {
		if err := seen.ReadQuotas(ctx, "Amounts are as the Tenants' status last gave them"); err != nil {
			return Tree{}, err
		}
	}
	choice := selection{Quota: o.quota}
	if choice.Root, err = rootOf(s, seen, name); err != nil {
		return Tree{}, err
	}
	if o.mine {
		review, err := s.Hub.SelfReviews.Create(ctx, &authenticationv1.SelfSubjectReview{})
		if err != nil {
			return Tree{}, fmt.Errorf("asking who you are: %w", err)
		}
		choice.User = &review.Status.UserInfo
	}
	return describeTenants(seen, choice), nil
}

// rootOf returns the tenant that the argument or -n names, or nil for the whole tree.
func rootOf(s *session.Session, seen *snapshot.Snapshot, name string) (*tenancy.Tenant, error) {
	if name != "" {
		return snapshot.FindTenant(seen.World, name)
	}
	namespace := s.Hub.SourceNamespace()
	owner := seen.World.TenantOf(seen.World.Hub, namespace)
	if owner == nil && namespace != seen.World.Rules.Garden {
		s.Note("note: no Tenant has the namespace %q, so all are shown", namespace)
	}
	return owner, nil
}

// describeOwn is for a user who was refused the Tenants.
func (o options) describeOwn(ctx context.Context, s *session.Session, name string, refusal error) (Tree, error) {
	namespace := s.Hub.Kubeconfig.NamespaceFlag()
	team := newTeamBuilder(s.Hub, o.quota)
	if err := team.ReadGrantedTenants(ctx); err != nil {
		return Tree{}, err
	}
	if roots := team.grantedRoots(name, namespace); len(roots) > 0 {
		return team.describeGranted(ctx, roots)
	}
	if namespace == "" && name != "" {
		namespace = s.Hub.Rules.NamespacePrefix + name
	}
	if namespace == "" {
		return Tree{}, fmt.Errorf("%w; ask for the ClusterRole allotment-viewer, or name your team's namespace with -n", refusal)
	}
	return team.describeNamespace(ctx, namespace, refusal)
}
