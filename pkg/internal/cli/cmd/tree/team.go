package tree

import (
	"context"
	"fmt"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// teamBuilder draws the tenants of a user who has only the role admin in their namespaces, and may not list Tenants.
type teamBuilder struct {
	*snapshot.Snapshot
	hub  *connection.Hub
	tree Tree
}

func newTeamBuilder(hub *connection.Hub, quota bool) *teamBuilder {
	return &teamBuilder{Snapshot: snapshot.New(hub), hub: hub, tree: Tree{selection: selection{Quota: quota}}}
}

// describeNamespace is for a user who may not read even the team's own Tenant. It follows the Subtenants down, and takes
// the status from them and from the ResourceQuotas. refusal is the error from reading the Tenants.
func (b *teamBuilder) describeNamespace(ctx context.Context, namespace string, refusal error) (Tree, error) {
	ns, err := b.hub.GetMetadata(ctx, b.hub.Namespaces.GroupVersionResource, "", namespace)
	if err != nil {
		return Tree{}, err
	}
	top := tenancy.ReadNamespace(ns)
	if top.Labels[v1alpha1.LabelTenant] == "" {
		return Tree{}, fmt.Errorf("namespace %q does not belong to a Tenant", namespace)
	}
	root := &Node{Name: top.Labels[v1alpha1.LabelTenant], Namespace: namespace, Protected: top.Protected(), Ready: metav1.ConditionUnknown, Reason: "NotPermitted"}
	b.MissingRights = []string{snapshot.MissingRight(refusal, "Whether "+root.Name+" is ready is unknown, and tenants that an administrator made below it are left out")}
	_, err = b.visit(ctx, root)
	b.tree.Tenants, b.tree.Warnings = []*Node{root}, b.MissingRights
	return b.tree, err
}

// countCopies counts the copies in a tenant's namespace. How many it should have is known only if it is Ready.
func (b *teamBuilder) countCopies(ctx context.Context, n *Node) error {
	if n.Ready != metav1.ConditionTrue {
		return nil
	}
	counts := &Counts{}
	for _, kind := range b.hub.SharedKinds() {
		items, err := b.hub.ListMetadataIn(ctx, kind.Resource(), n.Namespace, metav1.ListOptions{LabelSelector: v1alpha1.LabelCopy + ",!" + v1alpha1.LabelAccess})
		if apierrors.IsForbidden(err) {
			return nil
		} else if err != nil {
			return err
		}
		for i := range items {
			if world.ReadMetadata(kind, &items[i]).IsCopy("") {
				counts.Copies++
				counts.Wanted++
			}
		}
	}
	n.Counts = counts
	return nil
}

// visit fills in a node and those below it, and returns the quotas of all of them.
func (b *teamBuilder) visit(ctx context.Context, n *Node) (quotas []*budget.Quota, err error) {
	if err := b.countCopies(ctx, n); err != nil {
		return nil, err
	}
	var subs []*v1alpha1.Subtenant
	_, err = b.hub.Subtenants.Each(ctx, n.Namespace, "", func(sub *v1alpha1.Subtenant) { subs = append(subs, sub) })
	if err := b.DoWithout(err, "The tenants below "+n.Name+" are left out"); err != nil {
		return nil, err
	}
	for _, sub := range subs {
		if sub.Status.Namespace == "" {
			b.tree.WithoutTenant = append(b.tree.WithoutTenant, withoutTenant(sub))
			continue
		}
		child := &Node{Name: n.Name + tenancy.SelfMadeSeparator + sub.Name, Namespace: sub.Status.Namespace, ExpiresAt: sub.Status.ExpiresAt}
		child.setReady(&sub.ObjectMeta, sub.Status.ObservedGeneration, sub.Status.Conditions)
		below, err := b.visit(ctx, child)
		if err != nil {
			return nil, err
		}
		for i := range child.Lines {
			child.Lines[i].Asked = snapshot.AmountIn(budget.Amounts(sub.Spec.Quota), child.Lines[i].Resource)
		}
		n.Children = append(n.Children, child)
		quotas = append(quotas, below...)
	}
	obj, err := b.hub.Quotas().Get(ctx, n.Namespace, v1alpha1.QuotaName)
	if own := budget.ReadQuota(obj, ""); err == nil && !own.Foreign {
		quotas = append(quotas, own)
		b.setQuota(n, own, quotas)
	}
	return quotas, b.DoWithout(client.IgnoreNotFound(err), "The quota of "+n.Name+" is unknown")
}

func (b *teamBuilder) setQuota(n *Node, own *budget.Quota, subtree []*budget.Quota) {
	n.Quota = new(own.Summary(subtree))
	for _, key := range slices.Sorted(maps.Keys(n.Quota.Granted)) {
		_, named := own.Granted[key]
		line := snapshot.QuotaLine{
			Resource: key, Budget: named, Granted: snapshot.AmountIn(n.Quota.Granted, key),
			Used: snapshot.AmountIn(n.Quota.Used, key), Free: snapshot.AmountIn(n.Quota.Free, key),
		}
		if !named {
			line.Used = snapshot.AmountIn(own.Used, key)
		}
		if b.tree.selection.Quota {
			n.Lines = append(n.Lines, line)
		}
	}
}
