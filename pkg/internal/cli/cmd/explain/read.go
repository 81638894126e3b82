package explain

import (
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

// readTarget finds the target, and returns the namespaces whose sources bear on it.
func (w *explainer) readTarget(ctx context.Context, target string) (sets.Set[string], error) {
	if err := w.ReadMembers(ctx); err != nil {
		return nil, err
	}
	if err := w.findTarget(ctx, target); err != nil {
		return nil, err
	}
	suppliers := sets.New(w.World.Rules.Garden, w.key.Namespace)
	for _, t := range w.chain() {
		suppliers.Insert(t.Home)
	}
	for namespace := range suppliers {
		if err := w.ReadNamespace(ctx, namespace); err != nil {
			return nil, err
		}
	}
	return suppliers, nil
}

func (w *explainer) read(ctx context.Context, target string) error {
	suppliers, err := w.readTarget(ctx, target)
	if err != nil {
		return err
	}
	w.Connect(ctx, w.members())
	q := snapshot.ObjectQuery{Kinds: []kinds.Kind{w.kind}, Namespace: w.Namespace}
	if err := w.ReadNamespace(ctx, w.Namespace); err != nil {
		return err
	}
	if err := w.ReadObjects(ctx, q); err != nil {
		return err
	}
	if err := w.ReadSources(ctx, q.Kinds, suppliers.UnsortedList()...); err != nil {
		return err
	}
	if err := w.findSource(ctx); err != nil {
		return err
	}
	if w.object != nil {
		w.World.SetUnselected(w.key, w.object)
	}
	return w.readWorkloads(ctx)
}

func (w *explainer) chain() tenancy.Chain {
	if w.tenant == nil {
		return nil
	}
	chain, _ := w.World.Tree.Chain(w.tenant)
	return chain
}

// members returns those that the tenant selects, and those that it has selected before, where protected copies may be left.
func (w *explainer) members() []cluster.ID {
	selected, _ := w.World.MembersOf(w.chain())
	return slices.DeleteFunc(w.World.MemberIDs(), func(id cluster.ID) bool {
		recorded := w.tenant != nil && provision.MemberRecorded(w.tenant.Tenant, id)
		return !recorded && !slices.Contains(selected, id)
	})
}

// hasCopy says whether the target has a copy of the source, in any cluster that was read.
func (w *explainer) hasCopy() bool {
	return slices.ContainsFunc(w.Clusters, func(view *snapshot.ClusterView) bool {
		return slices.ContainsFunc(view.Copies(w.Namespace), func(key object.Key) bool { return view.Have(key).Source(key.Kind) == w.key })
	})
}

func (w *explainer) findTarget(ctx context.Context, target string) error {
	sort, name, qualified := strings.Cut(strings.TrimSpace(target), "/")
	if !qualified {
		sort, name = "", sort
	}
	sort, _, _ = strings.Cut(strings.ToLower(sort), ".")
	mayBeTenant := slices.Contains([]string{"", "tenant", "tenants"}, sort)
	mayBeNamespace := slices.Contains([]string{"", "namespace", "namespaces", "ns"}, sort)
	if !mayBeTenant && !mayBeNamespace {
		return fmt.Errorf("%q is no target; give NAME, tenant/NAME or namespace/NAME", target)
	}
	valid := len(validation.IsDNS1123Label(name)) == 0
	var names []string
	if mayBeTenant && valid {
		if err := w.findTenant(ctx, name); err != nil || w.tenant != nil {
			return err
		}
	}
	if mayBeNamespace && valid {
		if err := w.findNamespace(ctx, name); err != nil || w.Namespace != "" {
			return err
		}
	}
	if mayBeTenant {
		names = w.hub.ListNames(ctx, w.hub.Tenants.GroupVersionResource, "", "")
	}
	if mayBeNamespace {
		names = append(names, w.hub.ListNames(ctx, w.hub.Namespaces.GroupVersionResource, "", "")...)
	}
	return fmt.Errorf("there is no Tenant or namespace %q%s", target, text.Suggest(name, names))
}

func (w *explainer) findTenant(ctx context.Context, name string) error {
	if err := w.ReadChain(ctx, name); err != nil || w.World.Tree.Tenants[name] == nil {
		return err
	}
	if ns := w.World.Hub.Namespaces[w.World.Tree.Tenants[name].Home]; ns == nil || ns.Labels[v1alpha1.LabelTenant] != name {
		// Another Tenant may have the namespace, or ask for it too.
		if err := w.ReadTenants(ctx); err != nil {
			return err
		}
	}
	w.tenant = w.World.Tree.Tenants[name]
	w.Target, w.Namespace = "Tenant "+name, w.tenant.Home
	return nil
}

func (w *explainer) findNamespace(ctx context.Context, name string) error {
	if err := w.ReadNamespace(ctx, name); err != nil || w.World.Hub.Namespaces[name] == nil {
		return err
	}
	ns := w.World.Hub.Namespaces[name]
	err := w.ReadChain(ctx, ns.Labels[v1alpha1.LabelTenant])
	if err == nil && w.World.Owner(w.World.Hub, name) == nil && ns.Annotations[v1alpha1.AnnotationTenantUID] != "" {
		err = w.ReadTree(ctx) // Its label may have been stripped.
	}
	w.tenant, w.Target, w.Namespace = w.World.Owner(w.World.Hub, name), "Namespace "+name, name
	return err
}

// findSource fails for a source that does not exist, unless the target still has a copy of it.
func (w *explainer) findSource(ctx context.Context) error {
	found, err := w.hub.GetMetadata(ctx, w.kind.Resource(), w.key.Namespace, w.key.Name)
	if apierrors.IsNotFound(err) && w.hasCopy() {
		return nil
	}
	if err != nil {
		return w.hub.ExplainNotFound(ctx, err, w.kind, w.key)
	}
	w.object = found
	delivery, err := w.hub.DeliveryOf(ctx, w.kind, w.key)
	if apierrors.IsNotFound(err) {
		return nil
	}
	w.delivery = delivery
	return err
}
