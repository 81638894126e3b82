package inventory

import (
	"context"
	"fmt"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// readTenants reads the tree and the namespaces. For a user who may not list those, it reads her own subtree.
func (b *builder) readTenants(ctx context.Context) error {
	b.report.Tenant = b.query.Tenant
	err := b.ReadTree(ctx)
	if apierrors.IsForbidden(err) {
		err = b.readOwnTenants(ctx, err)
	}
	if err == nil && b.report.Tenant != "" {
		_, err = snapshot.FindTenant(b.World, b.report.Tenant)
	}
	return err
}

// readOwnTenants is for the admin of a team. refusal is the error from listing the Tenants or the namespaces.
func (b *builder) readOwnTenants(ctx context.Context, refusal error) error {
	name := b.query.Tenant
	if name == "" {
		return fmt.Errorf("%w; ask for the ClusterRole allotment-viewer, or name your team with --tenant", refusal)
	}
	if err := b.ReadGrantedTenants(ctx); err != nil {
		return err
	}
	if b.World.Tree.Tenants[name] == nil {
		b.MissingRights = append(b.MissingRights, snapshot.MissingRight(refusal, "whether "+name+" is ready is unknown, and tenants that an administrator made below it are left out"))
		ready := []metav1.Condition{{Type: v1alpha1.ConditionReady, Status: metav1.ConditionUnknown, Reason: notPermitted}}
		if err := b.standIn(ctx, name, "", v1alpha1.TenantStatus{Namespace: b.World.Rules.NamespacePrefix + name, Conditions: ready}); err != nil {
			return fmt.Errorf("%w; check the name, or ask for the ClusterRole allotment-viewer", err)
		}
	}
	unread := usage.Unread{Cluster: cluster.Hub}
	for _, t := range b.World.Tree.Subtree(name) {
		b.readWithPreviews(ctx, t, &unread)
	}
	b.report.Unseen = append(b.report.Unseen, unread.Gaps("tenants may be missing")...)
	return nil
}

// notPermitted is the reason of a tenant whose Tenant the user may not read.
const notPermitted = "NotPermitted"

// standIn adds a Tenant that the user may not read, as far as its namespace shows it.
func (b *builder) standIn(ctx context.Context, name, parent string, status v1alpha1.TenantStatus) error {
	if err := b.ReadNamespace(ctx, status.Namespace); err != nil {
		return err
	}
	ns := b.World.Hub.Namespaces[status.Namespace]
	if ns == nil || ns.Labels[v1alpha1.LabelTenant] != name {
		return fmt.Errorf("no namespace %q belongs to a Tenant %q", status.Namespace, name)
	}
	b.World.Tree.SetTenant(&v1alpha1.Tenant{
		ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(ns.Annotations[v1alpha1.AnnotationTenantUID])},
		Spec:       v1alpha1.TenantSpec{Parent: parent}, Status: status,
	})
	return nil
}

// readWithPreviews reads a tenant's namespace, and follows its Subtenants down.
func (b *builder) readWithPreviews(ctx context.Context, t *tenancy.Tenant, unread *usage.Unread) {
	if t.Spec.Folder {
		return
	}
	unread.AddObject("namespaces", "", t.NamespaceName, b.ReadNamespace(ctx, t.NamespaceName))
	var subs []*v1alpha1.Subtenant
	_, err := b.hub.Subtenants.Each(ctx, t.NamespaceName, "", func(sub *v1alpha1.Subtenant) { subs = append(subs, sub) })
	unread.Add("Subtenants", t.NamespaceName, err)
	for _, sub := range subs {
		if sub.Status.Namespace == "" {
			continue
		}
		name := t.Name + tenancy.SelfMadeSeparator + sub.Name
		err := b.standIn(ctx, name, t.Name, v1alpha1.TenantStatus{Namespace: sub.Status.Namespace, Conditions: sub.Status.Conditions})
		unread.AddObject("namespaces", "", sub.Status.Namespace, err)
		if err == nil {
			b.readWithPreviews(ctx, b.World.Tree.Tenants[name], unread)
		}
	}
}

// addTenants lists the tenants in the order in which a tree is drawn.
func (b *builder) addTenants() {
	b.shown, b.namespaces = sets.Set[string]{}, sets.Set[string]{}
	all := b.World.Tree.Tenants
	if b.report.Tenant != "" {
		b.addSubtree(all[b.report.Tenant], 0)
		return
	}
	names := slices.Sorted(maps.Keys(all))
	for _, name := range names {
		if all[all[name].Spec.Parent] == nil {
			b.addSubtree(all[name], 0)
		}
	}
	// What is left has ancestors that form a cycle.
	for _, name := range names {
		b.addSubtree(all[name], 0)
	}
}

func (b *builder) addSubtree(t *tenancy.Tenant, depth int) {
	if b.shown.Has(t.Name) {
		return
	}
	b.shown.Insert(t.Name)
	// A Tenant that only asks for another's namespace does not hold what is in it.
	if owner := b.World.TenantOf(b.World.Hub, t.NamespaceName); !t.Spec.Folder && (owner == nil || owner == t) {
		b.namespaces.Insert(t.NamespaceName)
	}
	ready, reason, message := snapshot.ReadyOf(&t.ObjectMeta, t.Status.ObservedGeneration, t.Status.Conditions)
	b.report.Tenants = append(b.report.Tenants, Tenant{
		Name: t.Name, Parent: t.Spec.Parent, Depth: depth, Namespace: t.NamespaceName,
		Ready: ready == metav1.ConditionTrue, Reason: reason, Message: message, Budget: budgetOf(t.Status.Quota),
	})
	for _, child := range b.World.Tree.Children(t.Name) {
		b.addSubtree(b.World.Tree.Tenants[child], depth+1)
	}
}

// budgetOf goes by the Tenant's status, which sums up its subtree.
func budgetOf(status *v1alpha1.QuotaStatus) (lines []BudgetLine) {
	if status == nil {
		return nil
	}
	for _, in := range append([]v1alpha1.MemberQuota{{QuotaAmounts: status.QuotaAmounts}}, status.Members...) {
		for _, resource := range slices.Sorted(maps.Keys(in.Used)) {
			used, granted := in.Used[resource], in.Granted[resource]
			line := BudgetLine{Cluster: cluster.Member(in.Name), Resource: string(resource), Used: used.String(), Granted: granted.String()}
			if !granted.IsZero() {
				line.Share = used.AsApproximateFloat64() / granted.AsApproximateFloat64()
			} else if !used.IsZero() {
				line.Share = 2 // Any use of nothing is over the budget.
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// tenantOf returns the name of the tenant that a namespace belongs to, or did before its Tenant was deleted.
func (b *builder) tenantOf(id cluster.ID, namespace string) string {
	if view := b.ClusterOf(id); view != nil && view.Namespaces[namespace] != nil {
		return view.Namespaces[namespace].Labels[v1alpha1.LabelTenant]
	}
	if t := b.World.TenantOf(b.World.Hub, namespace); t != nil {
		return t.Name
	}
	return ""
}

// supplyingNamespaces returns the namespaces whose sources the report's tenants can have or get.
func (b *builder) supplyingNamespaces() []string {
	all := b.namespaces.Clone().Insert(b.World.Rules.Garden)
	if top := b.World.Tree.Tenants[b.report.Tenant]; top != nil {
		chain, _ := b.World.Tree.Chain(top)
		for _, t := range chain {
			all.Insert(t.NamespaceName)
		}
	}
	return sets.List(all.Delete(""))
}
