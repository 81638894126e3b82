package adopt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

func (o *options) prepare(ctx context.Context, s *session.Session, args []string) (all []adoption, err error) {
	seen := snapshot.New(s.Hub)
	if err := seen.ReadTree(ctx); err != nil {
		return nil, err
	}
	if _, err := snapshot.FindTenant(seen.World, o.parent); o.parent != "" && err != nil {
		return nil, fmt.Errorf("--parent: %w", err)
	}
	for _, role := range argument.List(o.roles) {
		if len(validation.IsValidLabelValue(role)) > 0 {
			return nil, fmt.Errorf("--roles: %q is no role; use letters, digits, '-', '_' and '.'", role)
		}
	}
	names, err := o.choose(s, seen, args)
	if err != nil {
		return nil, err
	}
	if err := o.checkLabelsExist(seen.World, names); err != nil {
		return nil, err
	}
	var refusals []string
	for _, name := range names {
		if a, refusal := o.adoptionOf(seen, name); refusal != "" {
			refusals = append(refusals, refusal)
		} else {
			all = append(all, a)
		}
	}
	if len(refusals) > 0 {
		return nil, errors.New("nothing was adopted: " + text.JoinFew(refusals, ". "))
	}
	o.noteIgnoredFlags(s.Console, all)
	if !slices.ContainsFunc(all, func(a adoption) bool { return a.selectsMembers(seen.World) }) {
		return all, nil
	}
	if o.output != "" {
		s.Note("note: these files are for the hub; once they are applied, run the command without -o to adopt the namespaces in members too")
		return all, nil
	}
	return all, findInMembers(ctx, seen, all)
}

func (o *options) choose(s *session.Session, seen *snapshot.Snapshot, args []string) ([]string, error) {
	existing, chosen := slices.Sorted(maps.Keys(seen.World.Hub.Namespaces)), sets.Set[string]{}
	for _, arg := range args {
		name := argument.Name(arg, "namespace", "namespaces", "ns")
		chosen.Insert(name)
		if seen.World.Hub.Namespaces[name] == nil {
			return nil, fmt.Errorf("there is no namespace %q%s", name, text.Suggest(name, existing))
		}
	}
	if len(args) > 0 {
		return sets.List(chosen), nil
	}
	selector, err := labels.Parse(o.selector)
	if err != nil {
		return nil, fmt.Errorf("-l %q is not a label selector such as team=pay: %w", o.selector, err)
	}
	for _, name := range existing {
		switch ns := seen.World.Hub.Namespaces[name]; {
		case !selector.Matches(labels.Set(ns.Labels)) && !selector.Matches(labelsBeforeAdoption(seen, name)): // It is not selected.
		case seen.World.Rules.Reserved(name) || ns.Terminating:
			s.Note("note: passing over namespace %q, which is reserved or being deleted", name)
		default:
			chosen.Insert(name)
		}
	}
	if chosen.Len() == 0 {
		return nil, fmt.Errorf("no namespace that can be adopted matches %q", o.selector)
	}
	return sets.List(chosen), nil
}

// labelsBeforeAdoption leaves out the label that an interrupted run may have set. A selector such as
// !allotment.dev/tenant would otherwise miss the namespace when the command is run again.
func labelsBeforeAdoption(seen *snapshot.Snapshot, namespace string) labels.Set {
	ns := seen.World.Hub.Namespaces[namespace]
	before, name := maps.Clone(ns.Labels), usualName(seen, namespace)
	neverHadTenant := seen.World.Tree.Tenants[name] == nil && ns.Annotations[v1alpha1.AnnotationTenantUID] == ""
	if before[v1alpha1.LabelTenant] == name && neverHadTenant {
		delete(before, v1alpha1.LabelTenant)
	}
	return before
}

func usualName(seen *snapshot.Snapshot, namespace string) string {
	return cmp.Or(strings.TrimPrefix(namespace, seen.World.Rules.NamespacePrefix), namespace)
}

// adoptionOf chooses a namespace's Tenant, or says why it cannot have one. It adds a new Tenant to the world, so that a
// later namespace cannot get the same name.
func (o *options) adoptionOf(seen *snapshot.Snapshot, namespace string) (a adoption, refusal string) {
	a.namespace = seen.World.Hub.Namespaces[namespace]
	name := cmp.Or(o.name, a.namespace.Labels[v1alpha1.LabelTenant])
	if requesters := seen.World.Tree.TenantsRequesting(namespace); name == "" && len(requesters) > 0 {
		name = requesters[0]
	}
	name = cmp.Or(name, usualName(seen, namespace))
	rename := fmt.Sprintf("choose a name with `allotment adopt %s --name NAME`", namespace)
	switch t := seen.World.Tree.Tenants[name]; {
	case seen.World.Rules.Reserved(namespace):
		return a, fmt.Sprintf("Namespace %q is reserved", namespace)
	case t != nil && t.Spec.Folder:
		return a, fmt.Sprintf("Namespace %q cannot have Tenant %q, which is a folder; %s", namespace, name, rename)
	case t != nil && t.NamespaceName != namespace:
		return a, fmt.Sprintf("Namespace %q cannot have Tenant %q, which has namespace %q; %s", namespace, name, t.NamespaceName, rename)
	case t != nil: // The namespace has its Tenant already.
	case !tenancy.ValidName(name):
		return a, fmt.Sprintf("Namespace %q cannot have a Tenant named %q, which must be a DNS label without '--'; %s", namespace, name, rename)
	default:
		if o.groupBy != "" {
			if name == o.parentName(a.namespace) {
				return a, fmt.Sprintf("Namespace %q cannot have a Tenant named %q, which is the name of its folder; %s", namespace, name, rename)
			}
			if refusal := o.ensureFolder(seen.World, namespace); refusal != "" {
				return a, refusal
			}
		}
		spec := v1alpha1.TenantSpec{Namespace: namespace, Parent: o.parentName(a.namespace)}
		if o.roles != nil {
			spec.Roles = append(v1alpha1.Roles{}, argument.List(o.roles)...)
		}
		// This annotation lets the namespace outlive the Tenant. The policy Retain would do that too, but every preview
		// would inherit the policy, and its namespace would never be deleted.
		adopted := map[string]string{v1alpha1.AnnotationAdopted: "true"}
		seen.World.Tree.SetTenant(&v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: o.copiedLabels(a.namespace), Annotations: adopted}, Spec: spec})
	}
	a.Tenant = seen.World.Tree.Tenants[name]
	if o.groupBy != "" && a.Spec.Parent == o.parentName(a.namespace) {
		a.folder = seen.World.Tree.Tenants[a.Spec.Parent]
	}
	if a.namespace.Labels[v1alpha1.LabelTenant] != name {
		a.unlabelled = []*snapshot.ClusterView{seen.ClusterOf(cluster.Hub)}
	}
	// The planner's remedy is left out. It is advice for a Tenant that exists, and that could use another namespace.
	return a, seen.World.Tree.AdoptionProblem(&seen.World.Hub.ClusterNamespaces, a.Tenant).Advice().Cause
}
