package rename

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// renaming is what is left to do of one rename.
type renaming struct {
	tenancy.Rename
	seen *snapshot.Snapshot
	// pairs has the Tenant itself and its self-made descendants, parents first.
	pairs []*pair
	// children are the other Tenants that still have one of the old names as their parent.
	children []*tenancy.Tenant
}

// pair is one tenant under both its names.
type pair struct {
	// old is nil once it has been deleted.
	old *tenancy.Tenant
	// next has no UID until it has been created.
	next *v1alpha1.Tenant
	// clusters are those in which the namespace is still the old Tenant's.
	clusters []*snapshot.ClusterView
}

// read finds what is left to do, or says why the Tenant cannot be renamed.
func read(ctx context.Context, hub *connection.Hub, names tenancy.Rename) (*renaming, error) {
	seen, err := snapshot.Read(ctx, hub, snapshot.ObjectQuery{})
	if err != nil {
		return nil, err
	}
	r := &renaming{Rename: names, seen: seen}
	if err := r.checkNames(); err != nil {
		return nil, err
	}
	tenants := seen.World.Tree.Tenants
	// A self-made tenant's name starts with its parent's, so parents come first.
	for _, name := range slices.Sorted(maps.Keys(tenants)) {
		switch t, team := tenants[name], tenancy.TeamOf(name); {
		case t.DeletionTimestamp != nil:
		case team == r.Old:
			if err := r.addPair(t); err != nil {
				return nil, err
			}
		case team == r.New && r.isMarked(t):
			if !live(tenants[r.Old+strings.TrimPrefix(name, r.New)]) {
				r.pairs = append(r.pairs, &pair{next: t.Tenant})
			}
		case tenancy.TeamOf(t.Spec.Parent) == r.Old:
			r.children = append(r.children, t)
		}
	}
	slices.SortFunc(r.pairs, func(a, b *pair) int { return cmp.Compare(a.next.Name, b.next.Name) })
	return r, nil
}

func live(t *tenancy.Tenant) bool { return t != nil && t.DeletionTimestamp == nil }

func (r *renaming) isMarked(t *tenancy.Tenant) bool {
	return live(t) && tenancy.RenameOf(t.Tenant) == r.Rename
}

// newName returns the name that a Tenant has after the rename.
func (r *renaming) newName(name string) string {
	if tenancy.TeamOf(name) != r.Old {
		return name
	}
	return r.New + strings.TrimPrefix(name, r.Old)
}

func (r *renaming) checkNames() error {
	tenants := r.seen.World.Tree.Tenants
	switch {
	case tenancy.SelfMade(r.Old):
		return fmt.Errorf("%q is self-made, and is named after its Subtenant and its team; rename the team, or make another Subtenant", r.Old)
	case !tenancy.ValidName(r.New):
		return fmt.Errorf("%q cannot be a Tenant's name; use at most 63 lower-case letters, digits or '-', without '--'", r.New)
	case r.Old == r.New:
		return fmt.Errorf("the old and the new name are both %q", r.New)
	case r.isMarked(tenants[r.New]):
		return nil
	case !live(tenants[r.Old]) && live(tenants[r.New]):
		return fmt.Errorf("there is no Tenant %q; if it has been renamed to %q already, nothing is left to do", r.Old, r.New)
	case tenants[r.Old] != nil && !live(tenants[r.Old]):
		return fmt.Errorf("the Tenant %q is being deleted", r.Old)
	}
	if _, err := snapshot.FindTenant(r.seen.World, r.Old); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(tenants)) {
		if rename := tenancy.RenameOf(tenants[name].Tenant); live(tenants[name]) && rename != r.Rename && (rename.Involves(r.Old) || rename.Involves(r.New)) {
			return errors.New(rename.Pause().Message)
		}
	}
	// The children of a Tenant that is gone would get what this tenant shares, and its access.
	if orphans := r.seen.World.Tree.Children(r.New); tenants[r.New] == nil && len(orphans) > 0 {
		return fmt.Errorf("the name %q is taken as the parent of %s; give them another parent first", r.New, text.JoinFew(orphans, ", "))
	}
	return nil
}

func (r *renaming) addPair(old *tenancy.Tenant) error {
	// The new Tenant would not remember a lost field, and so would go on without it.
	if _, problem := r.seen.World.Tree.Chain(old); problem.IsSet() && !r.isMarked(old) {
		return fmt.Errorf("a Tenant that is held cannot be renamed: %s", problem.Message)
	}
	p := &pair{old: old, next: r.successorOf(old)}
	if have := r.seen.World.Tree.Tenants[p.next.Name]; have != nil {
		if !r.isMarked(have) {
			return fmt.Errorf("the name %q is taken by another Tenant", have.Name)
		}
		if !sameChoices(have.Tenant, p.next) {
			return fmt.Errorf("%q or %q has been edited since the rename began; give both the same labels and spec, so that no edit is lost", old.Name, have.Name)
		}
		p.next = have.Tenant
	}
	r.pairs = append(r.pairs, p)
	if old.Spec.Folder {
		return nil
	}
	return r.findNamespaces(p)
}

// findNamespaces looks in the hub, and in every member in which the Tenant may have a namespace, selected or not.
func (r *renaming) findNamespaces(p *pair) error {
	w, namespace := r.seen.World, p.old.NamespaceName
	for _, id := range cluster.WithHub(cluster.Members(object.ListIn(p.old.Annotations, v1alpha1.AnnotationMembers))) {
		view := r.seen.ClusterOf(id)
		switch {
		case view == nil && w.Members[id.MemberName()] == nil: // The cluster is no longer a member.
		case view == nil:
			return errors.New("a rename has to reach each of the tenant's members: " + r.seen.WhyUnread(id).Error())
		case view.Namespaces[namespace] != nil && w.TenantOf(view.ClusterContents, namespace) == p.old:
			p.clusters = append(p.clusters, view)
		case id.IsHub() && !r.isMarked(p.old):
			problem := cmp.Or(w.NamespaceProblem(w.Hub, p.old).Message, "wait until the controller has made it")
			return fmt.Errorf("%q cannot be renamed, since it does not have its namespace: %s", p.old.Name, problem)
		}
	}
	return nil
}
