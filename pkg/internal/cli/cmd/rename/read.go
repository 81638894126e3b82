package rename

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// request is the names that the user has given, and what is known of the generated values that names have had.
type request struct {
	tenancy.Rename
	epochs epochs.History
}

// renaming is what is left to do of one rename.
type renaming struct {
	request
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
	// clusters are those in which the namespace is still to be handed over.
	clusters []*snapshot.ClusterView
}

// read finds what is left to do, or says why the Tenant cannot be renamed.
func read(ctx context.Context, hub *connection.Hub, req request) (*renaming, error) {
	seen, err := snapshot.Read(ctx, hub, snapshot.ObjectQuery{})
	if err != nil {
		return nil, err
	}
	r := &renaming{request: req, seen: seen}
	if err := r.check(); err != nil {
		return nil, err
	}
	tenants := seen.World.Tree.Tenants
	for _, name := range slices.Sorted(maps.Keys(tenants)) {
		switch t, team := tenants[name], tenancy.TeamOf(name); {
		case !live(t):
		case team == r.Old:
			if err := r.addPair(t); err != nil {
				return nil, err
			}
		case team == r.New && r.isMarked(t):
			if !live(tenants[r.OldName(name)]) {
				r.pairs = append(r.pairs, &pair{next: t.Tenant})
			}
		case tenancy.TeamOf(t.Spec.Parent) == r.Old:
			r.children = append(r.children, t)
		}
	}
	// A self-made tenant's name starts with its parent's, so parents come first.
	slices.SortFunc(r.pairs, func(a, b *pair) int { return cmp.Compare(a.next.Name, b.next.Name) })
	for _, p := range r.pairs {
		r.findNamespaces(p)
	}
	return r, nil
}

func live(t *tenancy.Tenant) bool { return t != nil && t.DeletionTimestamp == nil }

func (r *renaming) isMarked(t *tenancy.Tenant) bool {
	return live(t) && tenancy.RenameOf(t.Tenant) == r.Rename
}

func (r *renaming) addPair(old *tenancy.Tenant) error {
	p := &pair{old: old, next: r.successorOf(old)}
	r.pairs = append(r.pairs, p)
	switch have := r.seen.World.Tree.Tenants[p.next.Name]; {
	case have == nil:
	case !live(have):
		return fmt.Errorf("the name %q is taken by a Tenant that is being deleted; try again once it has gone, for which the controller must run", have.Name)
	case !r.isMarked(have):
		return fmt.Errorf("the name %q is taken by another Tenant", have.Name)
	case !sameChoices(have.Tenant, p.next):
		return fmt.Errorf("%q or %q has been edited since the rename began; give both the same labels, annotations and spec, so that no edit is lost", old.Name, have.Name)
	default:
		p.next = have.Tenant
	}
	return nil
}

// findNamespaces looks in every cluster, since a Tenant keeps its namespace in a member that it no longer selects. It goes by
// the namespace's marks, because someone may have deleted either Tenant since an earlier run.
func (r *renaming) findNamespaces(p *pair) {
	for _, view := range r.seen.Clusters {
		ns := view.Namespaces[p.next.Spec.Namespace]
		if !ns.Active() || ns.Annotations[v1alpha1.AnnotationHub] != view.HubID {
			continue
		}
		holder := r.seen.World.Tree.MarkedTenant(ns, p.next.Spec.Namespace)
		if r.NewName(holder) == p.next.Name && (p.next.UID == "" || ns.Annotations[v1alpha1.AnnotationTenantUID] != string(p.next.UID)) {
			p.clusters = append(p.clusters, view)
		}
	}
}
