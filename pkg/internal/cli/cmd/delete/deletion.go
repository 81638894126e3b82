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
	// kept are the namespaces that stay. With --revoke, mislabelled are those of them whose labels do not lead to root.
	kept, mislabelled []offboard.Namespace
	// going are the namespaces that are deleted with their Tenants.
	going []offboard.Namespace
	// unread says that a member, which may have namespaces of Tenants that are gone, could not be read.
	unread error
}

func (o *deletion) prepare(name string) error {
	o.root = name
	if _, unknown := snapshot.FindTenant(o.seen.World, name); unknown != nil {
		o.addLeftovers()
		if len(o.kept) == 0 && (len(o.going) == 0 || !o.revoke) {
			return unknown
		} else if !o.revoke {
			return fmt.Errorf("there is no Tenant %q any more, but namespace %q was retained; pass --revoke to take the copies out", name, o.kept[0].Name)
		}
		return nil
	}
	if children := o.seen.World.Tree.Children(name); len(children) > 0 && !o.cascade {
		return fmt.Errorf("%q has children (%s); pass --cascade to delete them too, or give them another parent", name, text.Few(children, ", "))
	}
	o.tenants = o.seen.World.Tree.Subtree(name)
	slices.SortFunc(o.tenants, func(a, b *tenancy.Tenant) int {
		return cmp.Or(o.depth(b)-o.depth(a), cmp.Compare(a.Name, b.Name))
	})
	if err := o.refuseProtected(); err != nil {
		return err
	}
	if o.revoke {
		o.addLeftovers()
	}
	var errs []error
	for _, t := range o.tenants {
		errs = append(errs, o.addTenant(t))
	}
	return cmp.Or(errs...)
}

// refuseProtected does not leave the refusal to the guard, which a cluster may lack. It also refuses while protection
// is being lifted, because a namespace that we show as staying could get its owner back before the Tenant is deleted.
func (o *deletion) refuseProtected() error {
	var protected, lifting []string
	for _, t := range o.tenants {
		if o.seen.World.Tree.Protected(t) {
			protected = append(protected, t.Name)
		} else if t.Status.Protected {
			lifting = append(lifting, t.Name)
		}
	}
	switch {
	case len(protected) > 0:
		return fmt.Errorf("nothing was deleted, since these Tenants are protected: %s; set protected: false in their spec first", text.Few(protected, ", "))
	case len(lifting) > 0:
		return fmt.Errorf("nothing was deleted, since the controller has yet to lift the protection of %s; see that it runs, and try again", text.Few(lifting, ", "))
	default:
		return nil
	}
}

func (o *deletion) depth(t *tenancy.Tenant) int {
	seen := map[string]bool{}
	for ; t != nil && !seen[t.Name]; t = o.seen.World.Tree.Tenants[t.Spec.Parent] {
		seen[t.Name] = true
	}
	return len(seen)
}

func (o *deletion) addTenant(t *tenancy.Tenant) error {
	for _, id := range cluster.WithHub(cluster.Members(object.ListIn(t.Annotations, v1alpha1.AnnotationMembers))) {
		view, row := o.seen.ClusterOf(id), console.Row(t.Name, snapshot.Place(id, t.Home))
		switch kept := (offboard.Namespace{Cluster: view, Name: t.Home}); {
		case view == nil && o.seen.World.Members[id.MemberName()] == nil:
		case view == nil && o.revoke:
			return errors.New("nothing was changed, since --revoke has to reach every member: " + o.seen.WhyUnread(id).Error())
		case view == nil:
			o.rows = append(o.rows, append(row, console.Yellow.Of("follows the hub's; "+o.seen.WhyUnread(id).Error())))
		case offboard.GoesWith(o.seen.World, view.Contents, t):
			o.drop(t.Name, kept)
		case view.Namespaces[t.Home] != nil && o.seen.World.Owner(view.Contents, t.Home) == t:
			o.keep(t.Name, kept)
			if o.revoke && !o.leadsToRoot(view.Namespaces[t.Home]) {
				o.mislabelled = append(o.mislabelled, kept)
			}
		case !slices.Contains(o.kept, kept) && !slices.Contains(o.going, kept):
			o.rows = append(o.rows, append(row, console.Plain.Of("is not the tenant's, and is left alone")))
		}
	}
	return nil
}

// addLeftovers adds the namespaces that have outlived their Tenants, as after a run that was interrupted.
func (o *deletion) addLeftovers() {
	for _, view := range o.seen.Clusters {
		for _, name := range slices.Sorted(maps.Keys(view.Namespaces)) {
			ns := view.Namespaces[name]
			// A namespace that a Tenant still owns was not retained. The garbage collector has yet to get to it.
			owner := tenancy.ControllerOf(ns.Owners)
			going := ns.Terminating || (owner != nil && owner.APIVersion == v1alpha1.GroupVersion.String())
			switch tenant := ns.Labels[v1alpha1.LabelTenant]; {
			case ns.Annotations[v1alpha1.AnnotationHub] != view.HubID || !o.leadsToRoot(ns) || o.seen.World.Owner(view.Contents, name) != nil:
			case going:
				o.drop(tenant, offboard.Namespace{Cluster: view, Name: name})
			default:
				o.keep(tenant, offboard.Namespace{Cluster: view, Name: name})
			}
		}
	}
	if messages := o.seen.UnreadMembers(); len(o.kept) > 0 && len(messages) > 0 {
		o.unread = errors.New("copies may be left in a member; run the command again once it answers: " + strings.Join(messages, ". "))
	}
}

// leadsToRoot says whether a namespace is labelled for root, for one of its previews or, with --cascade, for any tenant below it. The labels
// of a retained namespace are no longer updated, so they do not count if a tenant in between has since moved away.
func (o *deletion) leadsToRoot(ns *tenancy.Namespace) bool {
	tenant := ns.Labels[v1alpha1.LabelTenant]
	if tenant == "" || tenant == o.root || strings.HasPrefix(tenant, o.root+tenancy.SelfMadeSeparator) {
		return tenant != ""
	}
	rootDepth, err := strconv.Atoi(ns.Labels[o.root+v1alpha1.LabelDepthSuffix])
	if err != nil || !o.cascade {
		return false
	}
	for key, value := range ns.Labels {
		name, isDepth := strings.CutSuffix(key, v1alpha1.LabelDepthSuffix)
		depth, _ := strconv.Atoi(value)
		if t := o.seen.World.Tree.Tenants[name]; isDepth && depth < rootDepth && t != nil && !slices.Contains(o.tenants, t) {
			return false
		}
	}
	return true
}

func (o *deletion) keep(tenant string, kept offboard.Namespace) {
	outcome := console.Yellow.Of("stays, with its copies and access")
	if o.revoke {
		outcome.Words = "stays, but loses its copies and access"
	}
	o.kept = append(o.kept, kept)
	o.rows = append(o.rows, append(console.Row(tenant, snapshot.Place(kept.Cluster.ID, kept.Name)), outcome))
}

func (o *deletion) drop(tenant string, ns offboard.Namespace) {
	if !slices.Contains(o.going, ns) {
		o.going = append(o.going, ns)
		o.rows = append(o.rows, append(console.Row(tenant, snapshot.Place(ns.Cluster.ID, ns.Name)), console.Red.Of("is deleted, with all that is in it")))
	}
}
