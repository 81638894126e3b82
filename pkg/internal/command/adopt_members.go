package command

import (
	"context"
	"errors"
	"strings"

	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
)

// findInMembers adds the namespaces that the Tenant's predecessor has left in the members that the Tenant selects.
// Those in other members keep their label, since a Tenant takes its copies out of a member that it does not select.
func (a *adoption) findInMembers(ctx context.Context, seen *snapshot.Snapshot) error {
	chain, _ := seen.World.Tree.Chain(a.Tenant)
	if selector, _ := chain.MemberSelector(); selector == nil {
		return nil
	}
	if err := seen.ReadMembers(ctx); err != nil {
		return err
	}
	selected, _ := seen.MembersOf(chain)
	seen.Connect(ctx, selected)
	if err := seen.ReadNamespace(ctx, a.Home); err != nil {
		return err
	}
	var refusals []string
	for _, id := range selected {
		cluster := seen.ClusterOf(id)
		if cluster == nil {
			refusals = append(refusals, seen.WhyUnread(id).Error())
			continue
		}
		ns := cluster.Namespaces[a.Home]
		if ns != nil && seen.World.Tree.Abandoned(ns, a.Home) && !seen.World.Tree.Adoption(&cluster.Contents.ClusterNamespaces, a.Tenant).IsSet() {
			a.unlabelled = append(a.unlabelled, cluster)
		}
	}
	if len(refusals) > 0 {
		return errors.New("nothing was adopted, since the namespace may be in members too: " + strings.Join(refusals, ". "))
	}
	return nil
}
