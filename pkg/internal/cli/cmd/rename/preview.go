package rename

import (
	"context"
	"maps"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// simulate puts the world as it is after the rename into a simulation, and returns what follows from that.
func (r *renaming) simulate(ctx context.Context, s *simulate.Simulation) (simulate.Result, error) {
	tree := s.World.Tree
	for _, p := range r.pairs {
		next := p.next.DeepCopy()
		delete(next.Annotations, v1alpha1.AnnotationRenaming)
		if next.UID == "" {
			simulate.SetServerFields(next)
		}
		tree.DeleteTenant(r.OldName(next.Name))
		tree.SetTenant(next)
		for _, view := range s.Clusters {
			simulateHandOver(s.World, view, p, tree.Tenants[next.Name])
		}
	}
	for _, child := range r.children {
		moved := child.DeepCopy()
		moved.Spec.Parent = r.NewName(moved.Spec.Parent)
		tree.SetTenant(moved)
	}
	for _, view := range s.Clusters {
		r.simulateCharges(view)
	}
	for _, key := range slices.SortedFunc(maps.Keys(s.World.Sources.ByKey), object.Key.Compare) {
		if s.World.SourceHold(s.World.Sources.ByKey[key]).IsSet() {
			s.Warn("Left out: what changes for %s, which is held", s.Label(key))
		}
	}
	return s.Finish(ctx)
}

func simulateHandOver(w *world.World, view *snapshot.ClusterView, p *pair, next *tenancy.Tenant) {
	ns := view.Namespaces[next.NamespaceName]
	due := slices.ContainsFunc(p.clusters, func(c *snapshot.ClusterView) bool { return c.ID == view.ID })
	if ns == nil || (!due && ns.Annotations[v1alpha1.AnnotationTenantUID] != string(next.UID)) {
		return
	}
	obj := ns.Object(next.NamespaceName).DeepCopy()
	handOver(&obj.ObjectMeta, next.Tenant)
	handed := tenancy.ReadNamespace(obj)
	w.SetNamespace(view.ClusterContents, next.NamespaceName, handed)
	// The owner reference that comes back at the end is no change for the user.
	handed.Owners = tenancy.WithOwner(handed.Owners, next.Tenant, view.ID.IsHub() && w.Tree.ShouldOwnNamespace(next, handed))
}

func (r *renaming) simulateCharges(view *snapshot.ClusterView) {
	if view.Quotas == nil {
		return
	}
	for namespace, quota := range maps.Clone(view.Quotas.Quotas) {
		moved := *quota
		moved.ChargedTo = nil
		for _, name := range quota.ChargedTo {
			moved.ChargedTo = append(moved.ChargedTo, r.NewName(name))
		}
		view.Quotas.Set(namespace, &moved)
	}
}

func (r *renaming) print(c *console.Console, result simulate.Result) {
	rows := [][]console.Text{console.Row("TENANT", "BECOMES", "KEEPS")}
	for _, p := range r.pairs {
		keeps := "spec.namespace: " + p.next.Spec.Namespace
		if p.next.Spec.Folder {
			keeps = "spec.folder: true"
		}
		rows = append(rows, console.Row(r.OldName(p.next.Name), p.next.Name, keeps))
	}
	c.Table("", rows)
	var children []string
	for _, child := range r.children {
		children = append(children, child.Name)
	}
	if len(children) > 0 {
		c.Say(console.Plain, "These get the new parent: %s", text.JoinFew(children, ", "))
	}
	c.Gap()
	result.Print(c)
	c.Gap()
	if slices.ContainsFunc(result.Changes, func(w simulate.PlannedWrite) bool { return w.Source != "" && w.Effect == simulate.Removes }) {
		c.Say(console.Red, "Copies would be lost. To keep them, first make their sources select %q too.", r.New)
	}
}
