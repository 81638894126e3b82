package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// deletion is what one `delete` covers.
type deletion struct {
	deleting
	seen *snapshot.Snapshot
	// root is the name that was given. Its Tenant may be gone.
	root string
	// tenants are in the order of deletion.
	tenants []*tenancy.Tenant
	rows    [][]console.Text
	// kept are the namespaces that stay. With --revoke, mislabelled are those of them whose labels do not lead to root.
	kept, mislabelled []keptNamespace
	// going are the namespaces that are deleted with their Tenants.
	going []keptNamespace
	// unread says that a member, which may have namespaces of Tenants that are gone, could not be read.
	unread error
}

type keptNamespace struct {
	cluster *snapshot.Cluster
	name    string
}

func (o *deletion) prepare(name string) error {
	o.root = name
	if _, unknown := o.seen.Tenant(name); unknown != nil {
		o.addLeftovers()
		if len(o.kept) == 0 && (len(o.going) == 0 || !o.revoke) {
			return unknown
		} else if !o.revoke {
			return fmt.Errorf("there is no Tenant %q any more, but namespace %q was retained; pass --revoke to take the copies out", name, o.kept[0].name)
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
		cluster, row := o.seen.ClusterOf(id), console.Row(t.Name, snapshot.Place(id, t.Home))
		switch kept := (keptNamespace{cluster, t.Home}); {
		case cluster == nil && o.seen.Members[id.MemberName()] == nil:
		case cluster == nil && o.revoke:
			return errors.New("nothing was changed, since --revoke has to reach every member: " + o.seen.WhyUnread(id).Error())
		case cluster == nil:
			o.rows = append(o.rows, append(row, console.Yellow.Of("follows the hub's; "+o.seen.WhyUnread(id).Error())))
		case offboard.GoesWith(o.seen.World, cluster.Contents, t):
			o.drop(t.Name, kept)
		case cluster.Namespaces[t.Home] != nil && o.seen.Owner(cluster.Contents, t.Home) == t:
			o.keep(t.Name, kept)
			if o.revoke && !o.leadsToRoot(cluster.Namespaces[t.Home]) {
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
	for _, cluster := range o.seen.Clusters {
		for _, name := range slices.Sorted(maps.Keys(cluster.Namespaces)) {
			ns := cluster.Namespaces[name]
			// A namespace that a Tenant still owns was not retained. The garbage collector has yet to get to it.
			owner := tenancy.ControllerOf(ns.Owners)
			going := ns.Terminating || (owner != nil && owner.APIVersion == v1alpha1.GroupVersion.String())
			switch tenant := ns.Labels[v1alpha1.LabelTenant]; {
			case ns.Annotations[v1alpha1.AnnotationHub] != cluster.HubID || !o.leadsToRoot(ns) || o.seen.Owner(cluster.Contents, name) != nil:
			case going:
				o.drop(tenant, keptNamespace{cluster, name})
			default:
				o.keep(tenant, keptNamespace{cluster, name})
			}
		}
	}
	if messages := o.seen.Unread(); len(o.kept) > 0 && len(messages) > 0 {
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

func (o *deletion) keep(tenant string, kept keptNamespace) {
	outcome := console.Yellow.Of("stays, with its copies and access")
	if o.revoke {
		outcome.Words = "stays, but loses its copies and access"
	}
	o.kept = append(o.kept, kept)
	o.rows = append(o.rows, append(console.Row(tenant, snapshot.Place(kept.cluster.ID, kept.name)), outcome))
}

func (o *deletion) drop(tenant string, ns keptNamespace) {
	if !slices.Contains(o.going, ns) {
		o.going = append(o.going, ns)
		o.rows = append(o.rows, append(console.Row(tenant, snapshot.Place(ns.cluster.ID, ns.name)), console.Red.Of("is deleted, with all that is in it")))
	}
}

// show prints what becomes of each namespace, the guard rails that stay, and the sources that nobody gets any more.
func (o *deletion) show(ctx context.Context, s *session) error {
	// Deleting a Tenant takes no right to read sources, so we do without them if we must.
	if err := o.seen.ReadSources(ctx, s.hub.SharedKinds(), metav1.NamespaceAll); apierrors.IsForbidden(err) {
		s.Note("note: you may not list all sources, so some that are left with no recipient may not be named")
	} else if err != nil {
		return err
	}
	leaving, copied := sets.Set[string]{}, sets.Set[object.Key]{}
	for _, t := range o.tenants {
		if o.seen.Owner(o.seen.Hub, t.Home) == t {
			leaving.Insert(t.Home)
		}
	}
	var guardRails []removal
	if o.revoke {
		going, staying, err := newRevocation(s, o.seen).find(ctx, o.kept)
		if err != nil {
			return err
		}
		for _, r := range going {
			copied.Insert(r.Source)
		}
		guardRails = staying
	}
	var unwanted [][]console.Text
	for _, key := range offboard.LeftWithoutRecipient(o.seen.World, leaving, copied) {
		unwanted = append(unwanted, console.Row(o.seen.Label(key)))
	}
	s.Table("", append([][]console.Text{console.Row("TENANT", "NAMESPACE", "OUTCOME")}, o.rows...))
	s.Section("Required copies that stay as guard rails, and are no longer updated", rowsBySource(o.seen, guardRails))
	s.Section("Sources that are left with no recipient", unwanted)
	return nil
}
