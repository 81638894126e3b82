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
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// readTarget finds the target, and returns the namespaces whose sources bear on it.
func (w *walk) readTarget(ctx context.Context, target string) (sets.Set[string], error) {
	if err := w.ReadMembers(ctx); err != nil {
		return nil, err
	}
	if err := w.findTarget(ctx, target); err != nil {
		return nil, err
	}
	suppliers := sets.New(w.Snapshot.World.Rules.Garden, w.key.Namespace)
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

func (w *walk) read(ctx context.Context, target string) error {
	suppliers, err := w.readTarget(ctx, target)
	if err != nil {
		return err
	}
	w.Connect(ctx, w.members())
	q := snapshot.Query{Kinds: []kinds.Kind{w.kind}, Namespace: w.Namespace}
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
		w.SetUnselected(w.key, w.object)
	}
	return w.readWorkloads(ctx)
}

func (w *walk) chain() tenancy.Chain {
	if w.tenant == nil {
		return nil
	}
	chain, _ := w.Snapshot.World.Tree.Chain(w.tenant)
	return chain
}

// members returns those that the tenant selects, and those that it has selected before, where protected copies may be left.
func (w *walk) members() []cluster.ID {
	selected, _ := w.MembersOf(w.chain())
	return slices.DeleteFunc(w.MemberIDs(), func(id cluster.ID) bool {
		recorded := w.tenant != nil && provision.MemberRecorded(w.tenant.Tenant, id)
		return !recorded && !slices.Contains(selected, id)
	})
}

// hasCopy says whether the target has a copy of the source, in any cluster that was read.
func (w *walk) hasCopy() bool {
	return slices.ContainsFunc(w.Clusters, func(cluster *snapshot.Cluster) bool {
		return slices.ContainsFunc(cluster.Copies(w.Namespace), func(key object.Key) bool { return cluster.Have(key).Source(key.Kind) == w.key })
	})
}

func (w *walk) findTarget(ctx context.Context, target string) error {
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
		names = snapshot.Names(ctx, w.hub.Client, w.hub.Tenants.GroupVersionResource, "", "")
	}
	if mayBeNamespace {
		names = append(names, snapshot.Names(ctx, w.hub.Client, w.hub.Namespaces.GroupVersionResource, "", "")...)
	}
	return fmt.Errorf("there is no Tenant or namespace %q%s", target, text.Suggest(name, names))
}

func (w *walk) findTenant(ctx context.Context, name string) error {
	if err := w.ReadChain(ctx, name); err != nil || w.Snapshot.World.Tree.Tenants[name] == nil {
		return err
	}
	if ns := w.Hub.Namespaces[w.Snapshot.World.Tree.Tenants[name].Home]; ns == nil || ns.Labels[v1alpha1.LabelTenant] != name {
		// Another Tenant may have the namespace, or ask for it too.
		if err := w.ReadTenants(ctx); err != nil {
			return err
		}
	}
	w.tenant = w.Snapshot.World.Tree.Tenants[name]
	w.Target, w.Namespace = "Tenant "+name, w.tenant.Home
	return nil
}

func (w *walk) findNamespace(ctx context.Context, name string) error {
	if err := w.ReadNamespace(ctx, name); err != nil || w.Hub.Namespaces[name] == nil {
		return err
	}
	ns := w.Hub.Namespaces[name]
	err := w.ReadChain(ctx, ns.Labels[v1alpha1.LabelTenant])
	if err == nil && w.Owner(w.Hub, name) == nil && ns.Annotations[v1alpha1.AnnotationTenantUID] != "" {
		err = w.ReadTree(ctx) // Its label may have been stripped.
	}
	w.tenant, w.Target, w.Namespace = w.Owner(w.Hub, name), "Namespace "+name, name
	return err
}

// findSource fails for a source that does not exist, unless the target still has a copy of it.
func (w *walk) findSource(ctx context.Context) error {
	found, err := snapshot.Metadata(ctx, w.hub.Client, w.kind.Resource(), w.key.Namespace, w.key.Name)
	if apierrors.IsNotFound(err) && w.hasCopy() {
		return nil
	}
	if err != nil {
		return w.hub.Missing(ctx, err, w.kind, w.key)
	}
	w.object = found
	delivery, err := w.hub.DeliveryOf(ctx, w.kind, w.key)
	if apierrors.IsNotFound(err) {
		return nil
	}
	w.delivery = delivery
	return err
}
