package rename

import (
	"context"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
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
		tree.SetTenant(next)
		// The simulation may have seen the old Tenant go already, or a preview expire.
		if p.old == nil || tree.Tenants[p.old.Name] == nil {
			continue
		}
		for _, view := range s.Clusters {
			name := p.old.NamespaceName
			if ns := view.Namespaces[name]; ns != nil && s.World.TenantOf(view.ClusterContents, name) == tree.Tenants[p.old.Name] {
				obj := ns.Object(name).DeepCopy()
				owned := ns.OwnedBy(p.old.Tenant)
				handOver(&obj.ObjectMeta, p.old.Tenant, next)
				obj.OwnerReferences = tenancy.WithOwner(obj.OwnerReferences, next, owned)
				s.World.SetNamespace(view.ClusterContents, name, tenancy.ReadNamespace(obj))
			}
		}
		tree.DeleteTenant(p.old.Name)
	}
	for _, child := range r.children {
		moved := child.DeepCopy()
		moved.Spec.Parent = r.newName(moved.Spec.Parent)
		tree.SetTenant(moved)
	}
	return s.Finish(ctx)
}

func (r *renaming) print(c *console.Console, result simulate.Result) {
	rows := [][]console.Text{console.Row("TENANT", "BECOMES", "KEEPS")}
	for _, p := range r.pairs {
		keeps := "spec.namespace: " + p.next.Spec.Namespace
		if p.next.Spec.Folder {
			keeps = "spec.folder: true"
		}
		rows = append(rows, console.Row(r.Old+strings.TrimPrefix(p.next.Name, r.New), p.next.Name, keeps))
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
