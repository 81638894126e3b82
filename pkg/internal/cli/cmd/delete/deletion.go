package delete

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// deletion is what one `delete` covers.
type deletion struct {
	options
	seen *snapshot.Snapshot
	// root is the name that was given. Its Tenant may be gone.
	root string
	// tenants are in the order of deletion.
	tenants []*tenancy.Tenant
	rows    [][]console.Text
	// kept are the namespaces that stay.
	kept []offboard.Namespace
	// mislabelled are the kept namespaces whose labels do not show that they are under root. Only --revoke fills it.
	mislabelled []offboard.Namespace
	// going are the namespaces that are deleted with their Tenants.
	going []offboard.Namespace
	// unread says that a member, which may have namespaces of Tenants that are gone, could not be read.
	unread error
}

func (d *deletion) prepare(name string) error {
	d.root = name
	if _, unknown := snapshot.FindTenant(d.seen.World, name); unknown != nil {
		d.addLeftovers()
		if len(d.kept) == 0 && (len(d.going) == 0 || !d.revoke) {
			return unknown
		} else if !d.revoke {
			return fmt.Errorf("there is no Tenant %q any more, but namespace %q was retained; pass --revoke to take the copies out", name, d.kept[0].Name)
		}
		return nil
	}
	if children := d.seen.World.Tree.Children(name); len(children) > 0 && !d.cascade {
		return fmt.Errorf("%q has children (%s); pass --cascade to delete them too, or give them another parent", name, text.JoinFew(children, ", "))
	}
	d.tenants = d.seen.World.Tree.Subtree(name)
	slices.SortFunc(d.tenants, func(a, b *tenancy.Tenant) int {
		return cmp.Or(d.depth(b)-d.depth(a), cmp.Compare(a.Name, b.Name))
	})
	if err := d.refuseProtected(); err != nil {
		return err
	}
	if d.revoke {
		d.addLeftovers()
	}
	var errs []error
	for _, t := range d.tenants {
		errs = append(errs, d.addTenant(t))
	}
	return cmp.Or(errs...)
}

// refuseProtected fails if any of the Tenants is protected. The guard would refuse too, but a cluster may lack it. It
// also fails while protection is being lifted, because a namespace that we show as staying could get its owner
// reference back before the Tenant is deleted.
func (d *deletion) refuseProtected() error {
	var protected, lifting []string
	for _, t := range d.tenants {
		if d.seen.World.Tree.Protected(t) {
			protected = append(protected, t.Name)
		} else if t.Status.Protected {
			lifting = append(lifting, t.Name)
		}
	}
	switch {
	case len(protected) > 0:
		return fmt.Errorf("nothing was deleted, since these Tenants are protected: %s; set protected: false in their spec first", text.JoinFew(protected, ", "))
	case len(lifting) > 0:
		return fmt.Errorf("nothing was deleted, since the controller has yet to lift the protection of %s; see that it runs, and try again", text.JoinFew(lifting, ", "))
	default:
		return nil
	}
}

func (d *deletion) depth(t *tenancy.Tenant) int {
	seen := map[string]bool{}
	for ; t != nil && !seen[t.Name]; t = d.seen.World.Tree.Tenants[t.Spec.Parent] {
		seen[t.Name] = true
	}
	return len(seen)
}

func (d *deletion) addTenant(t *tenancy.Tenant) error {
	if t.Spec.Folder {
		d.rows = append(d.rows, console.Row(t.Name, "(folder)", "has no namespace"))
		return nil
	}
	for _, id := range cluster.WithHub(cluster.Members(object.ListIn(t.Annotations, v1alpha1.AnnotationMembers))) {
		view, row := d.seen.ClusterOf(id), console.Row(t.Name, snapshot.Place(id, t.NamespaceName))
		switch kept := (offboard.Namespace{Cluster: view, Name: t.NamespaceName}); {
		case view == nil && d.seen.World.Members[id.MemberName()] == nil: // The cluster is no longer a member.
		case view == nil && d.revoke:
			return errors.New("nothing was changed, since --revoke has to reach every member: " + d.seen.WhyUnread(id).Error())
		case view == nil:
			d.rows = append(d.rows, append(row, console.Yellow.Of("follows the hub's; "+d.seen.WhyUnread(id).Error())))
		case offboard.GoesWith(d.seen.World, view.ClusterContents, t):
			d.drop(t.Name, kept)
		case view.Namespaces[t.NamespaceName] != nil && d.seen.World.TenantOf(view.ClusterContents, t.NamespaceName) == t:
			d.keep(t.Name, kept)
			if d.revoke && !d.labelledUnderRoot(view.Namespaces[t.NamespaceName]) {
				d.mislabelled = append(d.mislabelled, kept)
			}
		case !slices.Contains(d.kept, kept) && !slices.Contains(d.going, kept):
			d.rows = append(d.rows, append(row, console.Plain.Of("is not the tenant's, and is left alone")))
		}
	}
	return nil
}

// addLeftovers adds the namespaces that have outlived their Tenants, as after a run that was interrupted.
func (d *deletion) addLeftovers() {
	for _, view := range d.seen.Clusters {
		for _, name := range slices.Sorted(maps.Keys(view.Namespaces)) {
			ns := view.Namespaces[name]
			if !d.isLeftover(view, name) {
				continue
			}
			// A namespace that a Tenant still owns was not retained. The garbage collector has yet to get to it.
			owner := tenancy.ControllerOf(ns.Owners)
			going := ns.Terminating || (owner != nil && owner.APIVersion == v1alpha1.GroupVersion.String())
			tenant := ns.Labels[v1alpha1.LabelTenant]
			if going {
				d.drop(tenant, offboard.Namespace{Cluster: view, Name: name})
			} else {
				d.keep(tenant, offboard.Namespace{Cluster: view, Name: name})
			}
		}
	}
	if messages := d.seen.UnreadMembers(); len(d.kept) > 0 && len(messages) > 0 {
		d.unread = errors.New("copies may be left in a member; run the command again once it answers: " + strings.Join(messages, ". "))
	}
}

// isLeftover says whether this hub made a namespace for a tenant under root, and no Tenant has the namespace now.
func (d *deletion) isLeftover(view *snapshot.ClusterView, name string) bool {
	ns := view.Namespaces[name]
	return ns.Annotations[v1alpha1.AnnotationHub] == view.HubID && d.labelledUnderRoot(ns) && d.seen.World.TenantOf(view.ClusterContents, name) == nil
}

// labelledUnderRoot says whether a namespace is labelled for root, for a preview of root or, with --cascade, for any
// tenant below root. The labels of a retained namespace are no longer updated, so they do not count if a tenant in
// between has since moved to another parent.
func (d *deletion) labelledUnderRoot(ns *tenancy.Namespace) bool {
	tenant := ns.Labels[v1alpha1.LabelTenant]
	if tenant == "" || tenant == d.root || strings.HasPrefix(tenant, d.root+tenancy.SelfMadeSeparator) {
		return tenant != ""
	}
	rootDepth, err := strconv.Atoi(ns.Labels[d.root+v1alpha1.LabelDepthSuffix])
	if err != nil || !d.cascade {
		return false
	}
	for key, value := range ns.Labels {
		name, isDepth := strings.CutSuffix(key, v1alpha1.LabelDepthSuffix)
		depth, _ := strconv.Atoi(value)
		isBelowRoot := isDepth && depth < rootDepth
		if t := d.seen.World.Tree.Tenants[name]; isBelowRoot && t != nil && !slices.Contains(d.tenants, t) {
			return false
		}
	}
	return true
}

func (d *deletion) keep(tenant string, kept offboard.Namespace) {
	outcome := console.Yellow.Of("stays, with its copies and access")
	if d.revoke {
		outcome.Words = "stays, but loses its copies and access"
	}
	d.kept = append(d.kept, kept)
	d.rows = append(d.rows, append(console.Row(tenant, snapshot.Place(kept.Cluster.ID, kept.Name)), outcome))
}

func (d *deletion) drop(tenant string, ns offboard.Namespace) {
	if !slices.Contains(d.going, ns) {
		d.going = append(d.going, ns)
		d.rows = append(d.rows, append(console.Row(tenant, snapshot.Place(ns.Cluster.ID, ns.Name)), console.Red.Of("is deleted, with all that is in it")))
	}
}
