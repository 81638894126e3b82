package command

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"
	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/command/tree"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

type drawing struct {
	output      format
	mine, quota bool
}

func newTree() *cobra.Command {
	cmd := &cobra.Command{
		Use: "tree [TENANT]", GroupID: asking, Args: takes(0, 1),
		Short: "Show the tenants, their health, and what was left behind",
		Long: `Draws each tenant with its namespace, its copies and Ready. COPIES reads 2/3 where two are
there and three are wanted; MEMBERS gives the same for each member, or ? for one that cannot be read.
QUOTA reads 12/120 for a budget of which 12 is in use, and EXPIRES says when a self-made tenant ends.

Below the tree come the tenants that are not ready, held sources, and leftovers: retained namespaces
and copies, copies whose source is gone, and protected copies whose removal is held. The content of
copies is not downloaded.

It shows what your rights allow, and names those that you lack. With -n it starts at the tenant of that
namespace, and the role admin there is enough.`,
		Example: `  allotment tree
  allotment tree payments -o json
  allotment tree --mine --quota
  allotment tree -n tenant-payments`,
	}
	var o drawing
	o.output.addTo(cmd, outputHelp)
	cmd.Flags().BoolVar(&o.mine, "mine", false, "Show only the tenants in which spec.access gives you a role")
	cmd.Flags().BoolVar(&o.quota, "quota", false, "Show what each tenant asks for, is granted and uses of its budgets")
	s := connected(cmd, func(ctx context.Context, s *session, args []string) error {
		var name string
		if len(args) > 0 {
			name = tenantName(args[0])
		}
		picture, err := o.describe(ctx, s, name)
		if err != nil {
			return err
		}
		return o.output.print(s.Console, picture)
	})
	cmd.ValidArgsFunction = byPosition(s.completeTenants)
	return cmd
}

func (o drawing) describe(ctx context.Context, s *session, name string) (tree.Tree, error) {
	seen, err := snapshot.ReadVisible(ctx, s.hub, snapshot.Query{Kinds: s.hub.SharedKinds(), Cached: true})
	if apierrors.IsForbidden(err) {
		return o.describeOwn(ctx, s, name, err)
	} else if err != nil {
		return tree.Tree{}, err
	}
	if err := cmp.Or(seen.ReadDeliveries(ctx), seen.ReadSubtenants(ctx)); err != nil {
		return tree.Tree{}, err
	}
	if o.quota && budget.Any(seen.World) {
		if err := seen.ReadQuotas(ctx, "Amounts are as the Tenants' status last gave them"); err != nil {
			return tree.Tree{}, err
		}
	}
	choice := tree.Choice{Quota: o.quota}
	if choice.Root, err = rootOf(s, seen, name); err != nil {
		return tree.Tree{}, err
	}
	if o.mine {
		review, err := s.hub.SelfReviews.Create(ctx, &authenticationv1.SelfSubjectReview{})
		if err != nil {
			return tree.Tree{}, fmt.Errorf("asking who you are: %w", err)
		}
		choice.User = &review.Status.UserInfo
	}
	return tree.Describe(seen, choice), nil
}

// rootOf returns the tenant that the argument or -n names, or nil for the whole tree.
func rootOf(s *session, seen *snapshot.Snapshot, name string) (*tenancy.Tenant, error) {
	if name != "" {
		return seen.Tenant(name)
	}
	namespace := s.sourceNamespace()
	owner := seen.Owner(seen.Hub, namespace)
	if owner == nil && namespace != seen.World.Rules.Garden {
		s.Note("note: no Tenant has the namespace %q, so all are shown", namespace)
	}
	return owner, nil
}

// describeOwn is for a user who was refused the Tenants.
func (o drawing) describeOwn(ctx context.Context, s *session, name string, refusal error) (tree.Tree, error) {
	namespace := s.given.Context.Namespace
	if namespace == "" && name != "" {
		namespace = s.hub.Rules.NamespacePrefix + name
	}
	if namespace == "" {
		return tree.Tree{}, fmt.Errorf("%w; ask for the ClusterRole allotment-viewer, or name your team's namespace with -n", refusal)
	}
	return tree.Below(ctx, s.hub, namespace, o.quota, refusal)
}
