package adopt

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

func (a adoption) selectsMembers(w *world.World) bool {
	chain, _ := w.Tree.Chain(a.Tenant)
	selector, _ := chain.MemberSelector()
	return selector != nil
}

// findInMembers adds the namespaces of the same names in the members that each Tenant selects. A namespace in any other
// member is left as it is, because a Tenant takes its copies out of a member that it does not select.
func findInMembers(ctx context.Context, seen *snapshot.Snapshot, all []adoption) error {
	if err := seen.ReadMembers(ctx); err != nil {
		return fmt.Errorf("nothing was adopted, since the namespaces may be in members too: %w", err)
	}
	selected, anySelected := make([][]cluster.ID, len(all)), sets.Set[cluster.ID]{}
	for i, a := range all {
		chain, _ := seen.World.Tree.Chain(a.Tenant)
		selected[i], _ = seen.World.MembersOf(chain)
		anySelected.Insert(selected[i]...)
	}
	seen.Connect(ctx, anySelected.UnsortedList())
	if err := seen.ReadNamespaces(ctx); err != nil {
		return err
	}
	var refusals []string
	for i := range all {
		for _, id := range selected[i] {
			if refusal := all[i].addMember(seen, id); refusal != "" {
				refusals = append(refusals, refusal)
			}
		}
	}
	if len(refusals) > 0 {
		return errors.New("nothing was adopted, since a namespace is adopted in its members too: " + text.JoinFew(refusals, ". "))
	}
	return nil
}

func (a *adoption) addMember(seen *snapshot.Snapshot, id cluster.ID) (refusal string) {
	view := seen.ClusterOf(id)
	if view == nil {
		return seen.WhyUnread(id).Error()
	}
	// The controller makes a namespace that is missing, or that is on its way out.
	if !view.Namespaces[a.NamespaceName].Active() || !seen.World.NamespaceProblem(view.ClusterContents, a.Tenant).IsSet() {
		return ""
	}
	if problem := seen.World.Tree.AdoptionProblem(&view.ClusterNamespaces, a.Tenant); problem.IsSet() {
		return world.InMember(id, problem).Advice().Cause
	}
	a.unlabelled = append(a.unlabelled, view)
	return ""
}
