package simulate

import (
	"iter"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// task is one piece of work that the controller has to do, or a problem that it would report.
// At most one of Record, SubtenantStep, NamespaceStep and Target is set.
type task struct {
	Cluster   cluster.ID
	Namespace string
	Problem   condition.Condition
	// Record is a Tenant with one more member in its annotation. The controller stores that before it creates the
	// namespace in the member.
	Record        *v1alpha1.Tenant
	SubtenantStep provision.SubtenantStep
	// NamespaceStep is about the namespace of Tenant.
	NamespaceStep provision.NamespaceStep
	Tenant        *tenancy.Tenant
	// Target is a namespace whose copies and imagePullSecrets are to be brought up to date.
	Target *audience.Target
}

// tasks yields all the work of the controller's reconcilers. Each task is planned when its turn comes, so the caller
// may change the world between two tasks. A task can lead to others, so the caller asks again until nothing is written.
func tasks(w *world.World, clusters []*world.ClusterContents, subtenants []*v1alpha1.Subtenant) iter.Seq[task] {
	return func(yield func(task) bool) {
		treeChanged := false
		for p := range tasksInTree(w, subtenants) {
			treeChanged = treeChanged || p.NamespaceStep.Action.Writes() || p.SubtenantStep.Action.Writes()
			if !yield(p) {
				return
			}
		}
		// The hub's namespaces decide which objects are sources. Copies that were planned before
		// that is known might have to be written twice.
		if treeChanged {
			return
		}
		for _, key := range slices.SortedFunc(maps.Keys(w.Sources.ByKey), object.Key.Compare) {
			if hold := w.SourceHold(w.Sources.ByKey[key]); hold.IsSet() && !yield(task{Namespace: key.Namespace, Problem: hold}) {
				return
			}
		}
		for _, c := range clusters {
			if !yieldTargets(w, c, yield) {
				return
			}
		}
	}
}

func tasksInTree(w *world.World, subtenants []*v1alpha1.Subtenant) iter.Seq[task] {
	namespaceOf := func(name string) task {
		t := w.Tree.Tenants[name]
		step := provision.Namespace(w, w.Hub, t)
		return task{Namespace: t.NamespaceName, Problem: step.Problem, NamespaceStep: step, Tenant: t}
	}
	return func(yield func(task) bool) {
		for _, name := range slices.Sorted(maps.Keys(w.Tree.Tenants)) {
			if !yield(namespaceOf(name)) {
				return
			}
		}
		for _, sub := range subtenants {
			step := provision.Subtenant(w, sub.Namespace, sub.Name, sub)
			if !yield(task{Namespace: sub.Namespace, Problem: step.Problem, SubtenantStep: step}) {
				return
			}
			if step.Action.Stores() && w.Tree.Tenants[step.Want.Name] != nil && !yield(namespaceOf(step.Want.Name)) {
				return
			}
		}
	}
}

func yieldTargets(w *world.World, c *world.ClusterContents, yield func(task) bool) bool {
	for _, name := range sets.List(audience.Targets(w, c)) {
		if !c.ID.IsHub() && !yieldMemberNamespace(w, c, name, yield) {
			return false
		}
		if !yield(task{Cluster: c.ID, Namespace: name, Target: new(audience.TargetOf(w, c, name))}) {
			return false
		}
	}
	return true
}

func yieldMemberNamespace(w *world.World, c *world.ClusterContents, name string, yield func(task) bool) bool {
	for _, requester := range w.Tree.TenantsRequesting(name) {
		t := w.Tree.Tenants[requester]
		if provision.MustRecord(w, c, t) && !provision.MemberRecorded(t.Tenant, c.ID) && !yield(task{Record: withMember(t.Tenant, c.ID)}) {
			return false
		}
	}
	if target := audience.TargetOf(w, c, name); target.Type == audience.Tenanted {
		t := target.Chain[0]
		return yield(task{Cluster: c.ID, Namespace: name, Problem: provision.Namespace(w, c, t).Problem, NamespaceStep: provision.MemberNamespace(w, target), Tenant: t})
	}
	for _, requester := range w.Tree.TenantsRequesting(name) {
		chain, _ := w.Tree.Chain(w.Tree.Tenants[requester])
		selected, _ := w.Selects(chain, c.ID)
		if selected && !yield(task{Cluster: c.ID, Namespace: name, Problem: w.NamespaceProblem(c, chain[0])}) {
			return false
		}
	}
	return true
}

// withMember returns a copy of a Tenant for which MemberRecorded holds.
func withMember(t *v1alpha1.Tenant, id cluster.ID) *v1alpha1.Tenant {
	t = t.DeepCopy()
	members := sets.New(object.ListIn(t.Annotations, v1alpha1.AnnotationMembers)...).Insert(id.MemberName())
	metav1.SetMetaDataAnnotation(&t.ObjectMeta, v1alpha1.AnnotationMembers, strings.Join(sets.List(members), ","))
	t.Finalizers = sets.List(sets.New(t.Finalizers...).Insert(v1alpha1.FinalizerMembers))
	return t
}
