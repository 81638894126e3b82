package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// readTarget finds the target, and returns the namespaces whose sources can reach it.
func (e *explainer) readTarget(ctx context.Context, target string) (sets.Set[string], error) {
	if err := e.ReadMembers(ctx); err != nil {
		return nil, err
	}
	if err := e.findTarget(ctx, target); err != nil {
		return nil, err
	}
	suppliers := sets.New(e.World.Rules.Garden, e.key.Namespace)
	for _, t := range e.chain() {
		if !t.Spec.Folder {
			suppliers.Insert(t.NamespaceName)
		}
	}
	for namespace := range suppliers {
		if err := e.ReadNamespace(ctx, namespace); err != nil {
			return nil, err
		}
	}
	return suppliers, nil
}

func (e *explainer) read(ctx context.Context, target string) error {
	suppliers, err := e.readTarget(ctx, target)
	if err != nil {
		return err
	}
	if e.isFolder() {
		return cmp.Or(e.ReadSources(ctx, []kinds.Kind{e.kind}, e.key.Namespace), e.findSource(ctx))
	}
	e.Connect(ctx, e.members())
	q := snapshot.ObjectQuery{Kinds: []kinds.Kind{e.kind}, Namespace: e.Namespace}
	if err := e.ReadNamespace(ctx, e.Namespace); err != nil {
		return err
	}
	if err := e.ReadObjects(ctx, q); err != nil {
		return err
	}
	if err := e.ReadSources(ctx, q.Kinds, suppliers.UnsortedList()...); err != nil {
		return err
	}
	if err := e.findSource(ctx); err != nil {
		return err
	}
	if e.object != nil {
		e.World.SetUnselected(e.key, e.object)
	}
	return e.readWorkloads(ctx)
}

func (e *explainer) isFolder() bool { return e.tenant != nil && e.tenant.Spec.Folder }

func (e *explainer) chain() tenancy.Chain {
	if e.tenant == nil {
		return nil
	}
	chain, _ := e.World.Tree.Chain(e.tenant)
	return chain
}

// members returns the members that the tenant selects, and the members that it selected before, where protected copies
// may be left.
func (e *explainer) members() []cluster.ID {
	selected, _ := e.World.MembersOf(e.chain())
	return slices.DeleteFunc(e.World.MemberIDs(), func(id cluster.ID) bool {
		recorded := e.tenant != nil && provision.MemberRecorded(e.tenant.Tenant, id)
		return !recorded && !slices.Contains(selected, id)
	})
}

// hasCopy says whether the target has a copy of the source, in any cluster that was read.
func (e *explainer) hasCopy() bool {
	return slices.ContainsFunc(e.Clusters, func(view *snapshot.ClusterView) bool {
		return slices.ContainsFunc(view.Copies(e.Namespace), func(key object.Key) bool { return view.Lookup(key).Source(key.Kind) == e.key })
	})
}

func (e *explainer) findTarget(ctx context.Context, target string) error {
	kind, name, qualified := strings.Cut(strings.TrimSpace(target), "/")
	if !qualified {
		kind, name = "", kind
	}
	kind, _, _ = strings.Cut(strings.ToLower(kind), ".")
	mayBeTenant := slices.Contains([]string{"", "tenant", "tenants"}, kind)
	mayBeNamespace := slices.Contains([]string{"", "namespace", "namespaces", "ns"}, kind)
	if !mayBeTenant && !mayBeNamespace {
		return fmt.Errorf("%q is no target; give NAME, tenant/NAME or namespace/NAME", target)
	}
	valid := len(validation.IsDNS1123Label(name)) == 0
	var names []string
	if mayBeTenant && valid {
		if err := e.findTenant(ctx, name); err != nil || e.tenant != nil {
			return err
		}
	}
	if mayBeNamespace && valid {
		if err := e.findNamespace(ctx, name); err != nil || e.Namespace != "" {
			return err
		}
	}
	if mayBeTenant {
		names = e.hub.ListNames(ctx, e.hub.Tenants.GroupVersionResource, "", "")
	}
	if mayBeNamespace {
		names = append(names, e.hub.ListNames(ctx, e.hub.Namespaces.GroupVersionResource, "", "")...)
	}
	return fmt.Errorf("there is no Tenant or namespace %q%s", target, text.Suggest(name, names))
}

func (e *explainer) findTenant(ctx context.Context, name string) error {
	if err := e.ReadChain(ctx, name); err != nil || e.World.Tree.Tenants[name] == nil {
		return err
	}
	if ns := e.World.Hub.Namespaces[e.World.Tree.Tenants[name].NamespaceName]; ns == nil || ns.Labels[v1alpha1.LabelTenant] != name {
		// Another Tenant may have the namespace, or ask for it too. For a folder, we name the tenants below it.
		if err := e.ReadTenants(ctx); err != nil {
			return err
		}
	}
	e.tenant = e.World.Tree.Tenants[name]
	e.Target, e.Namespace = "Tenant "+name, e.tenant.NamespaceName
	return nil
}

func (e *explainer) findNamespace(ctx context.Context, name string) error {
	if err := e.ReadNamespace(ctx, name); err != nil || e.World.Hub.Namespaces[name] == nil {
		return err
	}
	ns := e.World.Hub.Namespaces[name]
	err := e.ReadChain(ctx, ns.Labels[v1alpha1.LabelTenant])
	if err == nil && e.World.TenantOf(e.World.Hub, name) == nil && ns.Annotations[v1alpha1.AnnotationTenantUID] != "" {
		err = e.ReadTree(ctx) // Its label may have been stripped.
	}
	e.tenant = e.World.TenantOf(e.World.Hub, name)
	e.Target, e.Namespace = "Namespace "+name, name
	return err
}

// findSource fails for a source that does not exist, unless the target still has a copy of it.
func (e *explainer) findSource(ctx context.Context) error {
	found, err := e.hub.GetMetadata(ctx, e.kind.Resource(), e.key.Namespace, e.key.Name)
	if apierrors.IsNotFound(err) && e.hasCopy() {
		return nil
	}
	if err != nil {
		return e.hub.ExplainNotFound(ctx, err, e.kind, e.key)
	}
	e.object = found
	delivery, err := e.hub.DeliveryOf(ctx, e.kind, e.key)
	if apierrors.IsNotFound(err) {
		return nil
	}
	e.delivery = delivery
	return err
}
