// Package decidetest carries out plans in memory, for unit tests that need a tree of tenants with namespaces and copies.
package decidetest

import (
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Simulation is a World in which plans are carried out by writing their results back.
type Simulation struct{ *world.World }

// NewSimulation returns a hub with a garden and these Tenants. Nothing has been applied yet.
func NewSimulation(tenants ...*v1alpha1.Tenant) Simulation {
	rules, err := settings.NewRules(settings.Default())
	if err != nil {
		panic(err)
	}
	p := Simulation{world.New(rules)}
	p.Kinds[kinds.Secrets] = kinds.Kind{ID: kinds.Secrets, GVK: corev1.SchemeGroupVersion.WithKind("Secret"), Shared: true, FromTenants: true}
	p.Kinds[kinds.RoleBindings] = kinds.Kind{ID: kinds.RoleBindings, GVK: rbacv1.SchemeGroupVersion.WithKind("RoleBinding")}
	p.SetNamespace(p.Hub, p.Rules.Garden, &tenancy.Namespace{UID: "garden-uid"})
	for _, t := range tenants {
		p.Tree.SetTenant(t)
	}
	return p
}

// TenantWith returns a Tenant whose UID is its name and "-uid".
func TenantWith(name string, spec v1alpha1.TenantSpec) *v1alpha1.Tenant {
	return &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(name + "-uid")}, Spec: spec}
}

// ChildOf returns a Tenant that has only a parent, which may be empty.
func ChildOf(parent, name string) *v1alpha1.Tenant {
	return TenantWith(name, v1alpha1.TenantSpec{Parent: parent})
}

// LineOf returns n tenants, t1 the root and each the parent of the next.
func LineOf(n int) []*v1alpha1.Tenant {
	line := []*v1alpha1.Tenant{ChildOf("", "t1")}
	for i := 2; i <= n; i++ {
		line = append(line, ChildOf(fmt.Sprint("t", i-1), fmt.Sprint("t", i)))
	}
	return line
}

// GrantOf returns a spec.access with one entry.
func GrantOf(role string, subjects ...v1alpha1.Subject) []v1alpha1.Access {
	return []v1alpha1.Access{{ClusterRole: role, Subjects: subjects}}
}

// SourceSpec describes a source. Its sharer is a tenant, or empty for the garden.
type SourceSpec struct {
	Sharer, Name, Role, Audience, Rename string
	Required                             bool
}

// NamespaceOf returns a tenant's namespace, or the garden for "".
func NamespaceOf(tenant string) string {
	if tenant == "" {
		return "garden"
	}
	return "tenant-" + tenant
}

// Path is the source's "<namespace>/<name>".
func (o SourceSpec) Path() string { return NamespaceOf(o.Sharer) + "/" + o.Name }

// Share adds sources, which must be valid.
func (p Simulation) Share(sources ...SourceSpec) {
	for _, o := range sources {
		annotations := map[string]string{v1alpha1.AnnotationTenants: o.Audience, v1alpha1.AnnotationRename: o.Rename}
		maps.DeleteFunc(annotations, func(_, value string) bool { return value == "" })
		if o.Required {
			annotations[v1alpha1.AnnotationRequired] = "true"
		}
		src := source.Read(p.Rules, p.Kinds[kinds.Secrets], &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: NamespaceOf(o.Sharer), Name: o.Name, Labels: map[string]string{v1alpha1.LabelRole: o.Role}, Annotations: annotations,
			},
			Type: corev1.SecretTypeOpaque, Data: map[string][]byte{"from": []byte(o.Path())},
		})
		if src.Invalid != "" {
			panic(src.Invalid)
		}
		p.Sources.SetSource(src)
	}
}

// Edit changes a Tenant.
func (p Simulation) Edit(name string, change func(*v1alpha1.Tenant)) {
	t := p.Tree.Tenants[name].DeepCopy()
	change(t)
	p.Tree.SetTenant(t)
}

// Apply plans the namespaces and then all that is in them, carries that out, and returns the writes, sorted.
func (p Simulation) Apply() (writes []string) {
	for _, name := range slices.Sorted(maps.Keys(p.Tree.Tenants)) {
		if step := provision.Namespace(p.World, p.Hub, p.Tree.Tenants[name]); step.Action != decide.None {
			uid := "namespace-of-" + p.Tree.Tenants[name].UID
			if step.Have != nil {
				uid = step.Have.UID
			}
			p.SetNamespace(p.Hub, step.Name, &tenancy.Namespace{Metadata: step.Want, UID: uid, Owners: step.Owners})
			writes = append(writes, fmt.Sprint(step.Action, " ", step.Name))
		}
	}
	for namespace := range audience.Targets(p.World, p.Hub) {
		target := audience.TargetOf(p.World, p.Hub, namespace)
		for _, step := range slices.Collect(copies.AtRest(p.World).Steps(target)) {
			if step.Action.Writes() && target.Writable() {
				p.carryOut(step)
				writes = append(writes, fmt.Sprint(step.Action, " ", step.Key.Path()))
			}
		}
	}
	slices.Sort(writes)
	return writes
}

func (p Simulation) carryOut(step copies.Step) {
	var stored *world.Object
	if kind := p.Kinds[step.Key.Kind]; !step.Action.Removes() {
		stored = world.ReadObject(kind, step.Build(kind, time.Now()))
	}
	p.Hub.SetObject(step.Key, stored)
}

// Holdings returns what a tenant has by name: the source of each copy, and the sharer of each RoleBinding.
func (p Simulation) Holdings(tenant string) map[string]string {
	held := map[string]string{}
	for name, o := range p.Hub.LabelledIn(NamespaceOf(tenant)) {
		held[name.Name] = o.Annotations[v1alpha1.AnnotationSource] + o.Labels[v1alpha1.LabelAccess]
	}
	return held
}
