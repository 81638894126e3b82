package tree

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// grantedRoots returns the Tenant that a name or a namespace stands for, or without either the tops of all that were read.
func (b *teamBuilder) grantedRoots(name, namespace string) (roots []*tenancy.Tenant) {
	all := b.World.Tree.Tenants
	for _, t := range slices.SortedFunc(maps.Values(all), func(a, b *tenancy.Tenant) int { return cmp.Compare(a.Name, b.Name) }) {
		chosen := all[t.Spec.Parent] == nil
		if name != "" {
			chosen = t.Name == name
		} else if namespace != "" {
			chosen = t.Status.Namespace == namespace
		}
		if chosen {
			roots = append(roots, t)
		}
	}
	return roots
}

func (b *teamBuilder) describeGranted(ctx context.Context, roots []*tenancy.Tenant) (Tree, error) {
	nodes := map[string]*Node{}
	for _, root := range roots {
		for _, t := range b.World.Tree.Subtree(root.Name) {
			n := nodeOf(t)
			nodes[t.Name] = n
			if t == root {
				b.tree.Tenants = append(b.tree.Tenants, n)
			} else {
				nodes[t.Spec.Parent].Children = append(nodes[t.Spec.Parent].Children, n)
			}
			if err := b.completeGranted(ctx, n, t); err != nil {
				return Tree{}, err
			}
		}
	}
	var names []string
	for _, n := range nodes {
		names = append(names, n.Name, n.Namespace)
	}
	for _, g := range text.GroupAlike(b.MissingRights, func(lack string) (string, []string) { return lack, names }) {
		if g.Varies {
			g.Items[0] += fmt.Sprintf("; so too for %d more", len(g.Items)-1)
		}
		b.tree.Warnings = append(b.tree.Warnings, g.Items[0])
	}
	return b.tree, nil
}

// completeGranted adds a tenant's copies and previews. Its amounts are those of its status, which covers the whole subtree.
func (b *teamBuilder) completeGranted(ctx context.Context, n *Node, t *tenancy.Tenant) error {
	reported := n.Quota
	if t.Status.Namespace != "" {
		if _, err := b.visit(ctx, n); err != nil {
			return err
		}
	}
	n.Quota, n.Lines = reported, nil
	if reported == nil || !b.tree.selection.Quota {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(reported.Granted)) {
		_, isBudget := reported.Free[key]
		n.Lines = append(n.Lines, snapshot.QuotaLine{
			Resource: key, Budget: isBudget, Asked: snapshot.AmountIn(budget.Amounts(t.Spec.Quota), key), Granted: snapshot.AmountIn(reported.Granted, key),
			Used: snapshot.AmountIn(reported.Used, key), Free: snapshot.AmountIn(reported.Free, key),
		})
	}
	return nil
}
