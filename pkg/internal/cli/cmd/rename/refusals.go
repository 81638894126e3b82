package rename

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// check says why the rename must not begin, or go on.
func (r *renaming) check() error {
	if err := r.checkNames(); err != nil {
		return err
	}
	tree := r.seen.World.Tree
	begun := r.isMarked(tree.Tenants[r.Old]) || r.isMarked(tree.Tenants[r.New])
	if !begun {
		if err := cmp.Or(r.checkOldAndNew(), r.checkNothingIsHidden(), r.checkNoChargeIsInMemory()); err != nil {
			return err
		}
	}
	for _, t := range slices.Concat(tree.Subtree(r.Old), tree.Subtree(r.New)) {
		// The new Tenant would not remember a lost field, and so would go on without it.
		if _, problem := tree.Chain(t); problem.Reason == v1alpha1.ReasonFieldDropped && tenancy.TeamOf(t.Name) == r.Old && live(t) {
			return fmt.Errorf("a Tenant that is held cannot be renamed: %s", problem.Message)
		}
		for _, id := range cluster.Members(object.ListIn(t.Annotations, v1alpha1.AnnotationMembers)) {
			if r.seen.World.Members[id.MemberName()] != nil && r.seen.ClusterOf(id) == nil {
				return errors.New("a rename has to reach each of the tenant's members: " + r.seen.WhyUnread(id).Error())
			}
		}
	}
	return nil
}

func (r *renaming) checkNames() error {
	switch {
	case tenancy.SelfMade(r.Old):
		return fmt.Errorf("%q is self-made, and is named after its Subtenant and its team; rename the team, or make another Subtenant", r.Old)
	case !tenancy.ValidName(r.New):
		return fmt.Errorf("%q cannot be a Tenant's name; use at most 63 lower-case letters, digits or '-', without '--'", r.New)
	case r.Old == r.New:
		return fmt.Errorf("the old and the new name are both %q", r.New)
	}
	for _, t := range r.seen.World.Tree.Tenants {
		if other := tenancy.RenameOf(t.Tenant); live(t) && other != r.Rename && (other.Involves(r.Old) || other.Involves(r.New)) {
			return errors.New(other.Pause().Message)
		}
	}
	return nil
}

func (r *renaming) checkOldAndNew() error {
	tree := r.seen.World.Tree
	old, err := snapshot.FindTenant(r.seen.World, r.Old)
	switch orphans := tree.Children(r.New); {
	case !live(old) && live(tree.Tenants[r.New]):
		return fmt.Errorf("there is no Tenant %q; if it has been renamed to %q already, nothing is left to do", r.Old, r.New)
	case err != nil:
		return err
	case !live(old):
		return fmt.Errorf("the Tenant %q is being deleted", r.Old)
	// The children of a Tenant that is gone would get what this tenant shares, and its access.
	case tree.Tenants[r.New] == nil && len(orphans) > 0:
		return fmt.Errorf("the name %q is taken as the parent of %s; give them another parent first", r.New, text.JoinFew(orphans, ", "))
	default:
		return nil
	}
}

// checkNothingIsHidden refuses a subtree in which something is held. The user would be shown no change there, and get it later.
func (r *renaming) checkNothingIsHidden() error {
	w := r.seen.World
	for _, t := range w.Tree.Subtree(r.Old) {
		if _, hold := w.ChainAndHold(t); hold.IsSet() && live(t) {
			return fmt.Errorf("what the rename would change for %q cannot be shown: %s", t.Name, hold.Message)
		}
		if tenancy.TeamOf(t.Name) == r.Old && live(t) && !t.Spec.Folder && !w.Tree.HasNamespace(t) {
			problem := cmp.Or(w.NamespaceProblem(w.Hub, t).Message, "wait until the controller has made it")
			return fmt.Errorf("%q cannot be renamed, since it does not have its namespace: %s", t.Name, problem)
		}
	}
	return nil
}

// checkNoChargeIsInMemory refuses while a namespace of the subtree is being deleted. Kubernetes may have deleted its
// ResourceQuota, and the controller then charges it from memory, under the old name.
func (r *renaming) checkNoChargeIsInMemory() error {
	if !budget.InUse(r.seen.World) {
		return nil
	}
	for _, view := range r.seen.Clusters {
		for _, name := range slices.Sorted(maps.Keys(view.Namespaces)) {
			if ns := view.Namespaces[name]; ns.Terminating && slices.Contains(ns.ChainNames(), r.Old) {
				return fmt.Errorf("namespace %s is being deleted, and may still count against a budget; try again once it has gone", snapshot.Place(view.ID, name))
			}
		}
	}
	return nil
}
