package tree

import (
	"context"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// describeTeam describes a team with no more than the role admin in its namespaces. It follows the Subtenants down, and
// takes from them and from the ResourceQuotas what the Tenants would say. refusal is why those could not be read.
func describeTeam(ctx context.Context, hub *connection.Hub, namespace string, quota bool, refusal error) (Tree, error) {
	ns, err := hub.GetMetadata(ctx, hub.Namespaces.GroupVersionResource, "", namespace)
	if err != nil {
		return Tree{}, err
	}
	home := tenancy.ReadNamespace(ns)
	if home.Labels[v1alpha1.LabelTenant] == "" {
		return Tree{}, fmt.Errorf("namespace %q does not belong to a Tenant", namespace)
	}
	root := &Node{Name: home.Labels[v1alpha1.LabelTenant], Namespace: namespace, Protected: home.Protected(), Ready: metav1.ConditionUnknown, Reason: "NotPermitted"}
	w := &teamBuilder{Snapshot: snapshot.New(hub), hub: hub, tree: Tree{Tenants: []*Node{root}, selection: selection{Quota: quota}}}
	w.MissingRights = []string{snapshot.MissingRight(refusal, "Whether "+root.Name+" is ready is unknown, and tenants that an administrator made below it are left out")}
	_, err = w.visit(ctx, root)
	w.tree.Warnings = w.MissingRights
	return w.tree, err
}

type teamBuilder struct {
	*snapshot.Snapshot
	hub  *connection.Hub
	tree Tree
}

// visit fills in a node and those below it, and returns the quotas of all of them.
func (w *teamBuilder) visit(ctx context.Context, n *Node) (quotas []*budget.Quota, err error) {
	var subs []*v1alpha1.Subtenant
	_, err = w.hub.Subtenants.Each(ctx, n.Namespace, "", func(sub *v1alpha1.Subtenant) { subs = append(subs, sub) })
	if err := w.DoWithout(err, "The tenants below "+n.Name+" are left out"); err != nil {
		return nil, err
	}
	for _, sub := range subs {
		if sub.Status.Namespace == "" {
			w.tree.WithoutTenant = append(w.tree.WithoutTenant, withoutTenant(sub))
			continue
		}
		child := &Node{Name: n.Name + tenancy.SelfMadeSeparator + sub.Name, Namespace: sub.Status.Namespace, ExpiresAt: sub.Status.ExpiresAt}
		child.setReady(&sub.ObjectMeta, sub.Status.ObservedGeneration, sub.Status.Conditions)
		below, err := w.visit(ctx, child)
		if err != nil {
			return nil, err
		}
		for i := range child.Lines {
			child.Lines[i].Asked = snapshot.AmountIn(budget.Amounts(sub.Spec.Quota), child.Lines[i].Resource)
		}
		n.Children, quotas = append(n.Children, child), append(quotas, below...)
	}
	obj, err := w.hub.Quotas().Get(ctx, n.Namespace, v1alpha1.QuotaName)
	if own := budget.ReadQuota(obj, ""); err == nil && !own.Foreign {
		quotas = append(quotas, own)
		w.setQuota(n, own, quotas)
	}
	return quotas, w.DoWithout(client.IgnoreNotFound(err), "The quota of "+n.Name+" is unknown")
}

func (w *teamBuilder) setQuota(n *Node, own *budget.Quota, subtree []*budget.Quota) {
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
		if w.tree.selection.Quota {
			n.Lines = append(n.Lines, line)
		}
	}
}
