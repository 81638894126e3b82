package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

type adopting struct {
	consent
	selector, name, parent string
	roles                  []string
	output                 format
}

func newAdopt() *cobra.Command {
	cmd := &cobra.Command{
		Use: "adopt (NAMESPACE... | -l SELECTOR)", GroupID: changing,
		Short: "Make tenants of namespaces that exist",
		Long: `Labels each namespace, and makes a Tenant for it, which the namespace outlives. The Tenant has the name
that the namespace is labelled for, or else the namespace's, less the controller's prefix.

--name also gives a retained namespace to a Tenant with a new name, in the hub and in the members that
this Tenant selects. The namespace stays on Retain, unless the Tenant exists and says Delete.

If one namespace cannot be adopted, none is; a selector passes over reserved ones. After an
interruption, run the command again: Tenants that exist are left as they are.

If a namespace would lose a copy, a right or a label, get other content or come under a quota, the command
shows that and asks. It also asks if you may not read the copies.

What -o prints can go into Git: it is annotated so that Argo CD, Flux and Helm never delete a namespace.`,
		Example: `  allotment adopt shop blog --parent acme
  allotment adopt tenant-shop --name store
  allotment adopt -l team --dry-run
  allotment adopt -l team -o yaml > tenants.yaml`,
	}
	var o adopting
	o.addTo(cmd)
	o.output.addTo(cmd, "Print the Namespaces and Tenants as json or yaml, and change nothing")
	cmd.Flags().StringVarP(&o.selector, "selector", "l", "", "Adopt the namespaces with these labels")
	cmd.Flags().StringVar(&o.name, "name", "", "The Tenant's name, for a single namespace")
	cmd.Flags().StringVar(&o.parent, "parent", "", "The parent of the new Tenants")
	cmd.Flags().StringSliceVar(&o.roles, "roles", nil, "The roles of the new Tenants; by default all, and '' for none")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		o.selector = strings.TrimSpace(o.selector)
		if (o.selector != "") == (len(args) > 0) {
			return errors.New("name the namespaces to adopt, or pass -l, but not both")
		}
		if o.name != "" && len(args) != 1 {
			return errors.New("--name is for a single namespace; name just one")
		}
		return nil
	}
	s := connected(cmd, o.run)
	cmd.ValidArgsFunction = s.completeNamespaces
	_ = cmd.RegisterFlagCompletionFunc("parent", s.completeTenants)
	return cmd
}

// adoption is one namespace and the Tenant that it gets, which has no UID if it is new.
type adoption struct {
	*tenancy.Tenant
	// namespace is the one in the hub.
	namespace *tenancy.Namespace
	// unlabelled are the clusters in which the namespace is still to be labelled for the Tenant.
	unlabelled []*snapshot.Cluster
}

func (a adoption) done() bool { return len(a.unlabelled) == 0 && a.UID != "" }

func (o *adopting) run(ctx context.Context, s *session, args []string) error {
	all, err := o.prepare(ctx, s, args)
	if err != nil {
		return err
	}
	if o.output != "" {
		var objects []runtime.Object
		for _, a := range all {
			objects = append(objects, a.manifests()...)
		}
		return o.output.manifests(s.Out, objects)
	}
	due := slices.DeleteFunc(slices.Clone(all), adoption.done)
	write := func(ctx context.Context) error {
		return forAll(ctx, s, due, "namespaces adopted", func(a adoption) error { return a.write(ctx, s.hub.Client) })
	}
	if o.dryRun {
		rows := [][]console.Text{console.Row("NAMESPACE", "TENANT")}
		for _, a := range due {
			rows = append(rows, console.Row(a.Home, a.Name))
		}
		s.Table("", rows)
	}
	harmless, err := previewAdoptions(ctx, s, due)
	if err != nil {
		return err
	}
	o.yes = o.yes || harmless
	if done, err := o.carryOut(ctx, s, "Adopt all the same?", write); !done {
		return err
	}
	summary := "Adopted " + console.Count(len(due), "namespace")
	if done := len(all) - len(due); done > 0 {
		summary += fmt.Sprintf("; %d had a Tenant already", done)
	}
	s.Say(console.Plain, "%s.", summary)
	return nil
}

func (o *adopting) prepare(ctx context.Context, s *session, args []string) (all []adoption, err error) {
	seen := snapshot.New(s.hub)
	if err := seen.ReadTree(ctx); err != nil {
		return nil, err
	}
	if _, err := seen.Tenant(o.parent); o.parent != "" && err != nil {
		return nil, fmt.Errorf("--parent: %w", err)
	}
	for _, role := range listed(o.roles) {
		if len(validation.IsValidLabelValue(role)) > 0 {
			return nil, fmt.Errorf("--roles: %q is no role; use letters, digits, '-', '_' and '.'", role)
		}
	}
	names, err := o.choose(s, seen, args)
	if err != nil {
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
		return nil, errors.New("nothing was adopted: " + text.Few(refusals, ". "))
	}
	if o.name != "" && o.output == "" {
		err = all[0].findInMembers(ctx, seen)
	}
	return all, err
}

func (o *adopting) choose(s *session, seen *snapshot.Snapshot, args []string) ([]string, error) {
	existing, chosen := slices.Sorted(maps.Keys(seen.Hub.Namespaces)), sets.Set[string]{}
	for _, arg := range args {
		name := nameOf(arg, "namespace", "namespaces", "ns")
		chosen.Insert(name)
		if seen.Hub.Namespaces[name] == nil {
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
		switch ns := seen.Hub.Namespaces[name]; {
		case !selector.Matches(labels.Set(ns.Labels)) && !selector.Matches(labelsBeforeAdoption(seen, name)):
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
func labelsBeforeAdoption(seen *snapshot.Snapshot, home string) labels.Set {
	ns := seen.Hub.Namespaces[home]
	before, name := maps.Clone(ns.Labels), usualName(seen, home)
	if before[v1alpha1.LabelTenant] == name && seen.World.Tree.Tenants[name] == nil && ns.Annotations[v1alpha1.AnnotationTenantUID] == "" {
		delete(before, v1alpha1.LabelTenant)
	}
	return before
}

func usualName(seen *snapshot.Snapshot, home string) string {
	return cmp.Or(strings.TrimPrefix(home, seen.World.Rules.NamespacePrefix), home)
}

// adoptionOf puts a new Tenant in the world, so that a later namespace cannot get the same name.
func (o *adopting) adoptionOf(seen *snapshot.Snapshot, home string) (a adoption, refusal string) {
	a.namespace = seen.Hub.Namespaces[home]
	name := cmp.Or(o.name, a.namespace.Labels[v1alpha1.LabelTenant])
	if claimants := seen.World.Tree.Claimants(home); name == "" && len(claimants) > 0 {
		name = claimants[0]
	}
	name = cmp.Or(name, usualName(seen, home))
	rename := fmt.Sprintf("choose a name with `allotment adopt %s --name NAME`", home)
	switch t := seen.World.Tree.Tenants[name]; {
	case seen.World.Rules.Reserved(home):
		return a, fmt.Sprintf("Namespace %q is reserved", home)
	case t != nil && t.Home != home:
		return a, fmt.Sprintf("Namespace %q cannot have Tenant %q, which has namespace %q; %s", home, name, t.Home, rename)
	case t != nil:
	case tenancy.SelfMade(name) || len(validation.IsDNS1123Label(name)) > 0:
		return a, fmt.Sprintf("Namespace %q cannot have a Tenant named %q, which must be a DNS label without '--'; %s", home, name, rename)
	default:
		spec := v1alpha1.TenantSpec{Namespace: home, Parent: o.parent}
		if o.roles != nil {
			spec.Roles = append(v1alpha1.Roles{}, listed(o.roles)...)
		}
		// The policy Retain would also keep the namespace, but every preview would inherit it and never go.
		adopted := map[string]string{v1alpha1.AnnotationAdopted: "true"}
		seen.World.Tree.SetTenant(&v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: adopted}, Spec: spec})
	}
	a.Tenant = seen.World.Tree.Tenants[name]
	if a.namespace.Labels[v1alpha1.LabelTenant] != name {
		a.unlabelled = []*snapshot.Cluster{seen.ClusterOf(cluster.Hub)}
	}
	// The remedy is left out, because it is for a Tenant that exists and could have another namespace.
	return a, seen.World.Tree.Adoption(&seen.Hub.ClusterNamespaces, a.Tenant).Advice().Cause
}

// write labels the namespace before it creates the Tenant. If it is interrupted in between, the controller
// leaves the namespace alone, and the next run completes it.
func (a adoption) write(ctx context.Context, hub *kube.Client) error {
	for _, cluster := range a.unlabelled {
		have := cluster.Namespaces[a.Home].Object(a.Home).ObjectMeta
		_, err := cluster.Client.Namespaces.PatchMetadata(ctx, have, func(ns object.Metadata) { tenancy.LabelFor(ns, a.Tenant.Tenant) })
		if err != nil {
			return err
		}
	}
	if a.UID != "" {
		return nil
	}
	_, err := hub.Tenants.Create(ctx, a.Tenant.Tenant)
	return err
}
