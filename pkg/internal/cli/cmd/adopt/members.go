package adopt

import (
	"context"
	"errors"
	"strings"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
)

// findInMembers adds the namespaces that an earlier Tenant has left behind in the members that the new Tenant selects.
// A namespace in any other member keeps its label, because a Tenant takes its copies out of a member that it does not
// select.
func (a *adoption) findInMembers(ctx context.Context, seen *snapshot.Snapshot) error {
	chain, _ := seen.World.Tree.Chain(a.Tenant)
	if selector, _ := chain.MemberSelector(); selector == nil {
		return nil
	}
	if err := seen.ReadMembers(ctx); err != nil {
		return err
	}
	selected, _ := seen.World.MembersOf(chain)
	seen.Connect(ctx, selected)
	if err := seen.ReadNamespace(ctx, a.NamespaceName); err != nil {
		return err
	}
	var refusals []string
	for _, id := range selected {
		view := seen.ClusterOf(id)
		if view == nil {
			refusals = append(refusals, seen.WhyUnread(id).Error())
			continue
		}
		ns := view.Namespaces[a.NamespaceName]
		if ns != nil && seen.World.Tree.Abandoned(ns, a.NamespaceName) && !seen.World.Tree.AdoptionProblem(&view.ClusterNamespaces, a.Tenant).IsSet() {
			a.unlabelled = append(a.unlabelled, view)
		}
	}
	if len(refusals) > 0 {
		return errors.New("nothing was adopted, since the namespace may be in members too: " + strings.Join(refusals, ". "))
	}
	return nil
}
