package adopt

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// checkLabelKeys tidies and checks the keys of --group-by and --copy-labels.
func (o *options) checkLabelKeys() error {
	o.groupBy, o.copyLabels = strings.TrimSpace(o.groupBy), argument.List(o.copyLabels)
	check := func(flag, key string) error {
		switch {
		case len(validation.IsQualifiedName(key)) > 0:
			return fmt.Errorf("%s: %q is not the key of a label; give the key alone, such as team", flag, key)
		case object.IsOurs(key):
			return fmt.Errorf("%s: the label %s is Allotment's own, and means nothing on a Tenant", flag, key)
		default:
			return nil
		}
	}
	var errs []error
	if o.groupBy != "" {
		errs = append(errs, check("--group-by", o.groupBy))
	}
	for _, key := range o.copyLabels {
		errs = append(errs, check("--copy-labels", key))
	}
	return cmp.Or(errs...)
}

// checkLabelsExist refuses a key that none of the namespaces has, since it is probably mistyped.
func (o *options) checkLabelsExist(w *world.World, namespaces []string) error {
	keys := sets.Set[string]{}
	for _, name := range namespaces {
		keys.Insert(slices.Collect(maps.Keys(w.Hub.Namespaces[name].Labels))...)
	}
	for _, key := range append(slices.Clone(o.copyLabels), o.groupBy) {
		if key != "" && !keys.Has(key) {
			return fmt.Errorf("nothing was adopted, since none of the namespaces has the label %s%s", key, text.Suggest(key, sets.List(keys)))
		}
	}
	return nil
}

// copiedLabels returns the labels of --copy-labels that a namespace has.
func (o *options) copiedLabels(ns *tenancy.Namespace) map[string]string {
	copied := maps.Clone(ns.Labels)
	maps.DeleteFunc(copied, func(key, _ string) bool { return !slices.Contains(o.copyLabels, key) })
	return copied
}

// parentName returns the name of the parent that the flags give a namespace's Tenant.
func (o *options) parentName(ns *tenancy.Namespace) string {
	if o.groupBy == "" {
		return o.parent
	}
	return path.Base(o.groupBy) + "-" + ns.Labels[o.groupBy]
}

// ensureFolder adds the folder of a namespace to the world, unless it is there. It says why that cannot be done, if it cannot.
func (o *options) ensureFolder(w *world.World, namespace string) (refusal string) {
	ns := w.Hub.Namespaces[namespace]
	value, labelled := ns.Labels[o.groupBy]
	name := o.parentName(ns)
	switch have := w.Tree.Tenants[name]; {
	case !labelled:
		return fmt.Sprintf("Namespace %q has no label %s to be grouped by; label it, or leave it out", namespace, o.groupBy)
	case !tenancy.ValidName(name):
		return fmt.Sprintf("The label %s=%s would make a folder %q, which must be a DNS label without '--'; change the label, or adopt those namespaces with --parent", o.groupBy, value, name)
	case have == nil:
		w.Tree.SetTenant(&v1alpha1.Tenant{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{o.groupBy: value}}, Spec: v1alpha1.TenantSpec{Folder: true, Parent: o.parent},
		})
	case !have.Spec.Folder:
		return fmt.Sprintf("The folder %q cannot be made, since that is the name of the Tenant for namespace %q; give that another name, or use it as --parent", name, have.NamespaceName)
	case have.DeletionTimestamp != nil:
		return fmt.Sprintf("The folder %q is being deleted; try again once it has gone", name)
	case have.Labels[o.groupBy] != value:
		return fmt.Sprintf("The folder %q exists without the label %s=%s; label it if it is the one that you mean", name, o.groupBy, value)
	case o.parent != "" && have.Spec.Parent != o.parent:
		return fmt.Sprintf("The folder %q exists, and is not below %q; move it, or leave out --parent", name, o.parent)
	}
	return ""
}

// noteIgnoredFlags names the Tenants that exist, and that are not as the flags would make them.
func (o *options) noteIgnoredFlags(c *console.Console, all []adoption) {
	var names []string
	for _, a := range all {
		parent := o.parentName(a.namespace)
		if (parent != "" && parent != a.Spec.Parent) || !object.Within(o.copiedLabels(a.namespace), a.Labels) {
			names = append(names, a.Name)
		}
	}
	if len(names) > 0 {
		c.Note("note: a Tenant that exists keeps its parent and labels, so the flags do not apply to %s", text.JoinFew(names, ", "))
	}
}
