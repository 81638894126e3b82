package plan

import (
	"iter"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// Pending is one piece of work that the controller has to do, or a problem that it would report.
// At most one of Record, SubtenantStep, NamespaceStep and Target is set.
type Pending struct {
	Cluster   cluster.ID
	Namespace string
	Problem   condition.Condition
	// Record is a Tenant that has noted one more member, as it must before it gets a namespace there.
	Record        *v1alpha1.Tenant
	SubtenantStep SubtenantStep
	// NamespaceStep is about the namespace of Tenant.
	NamespaceStep NamespaceStep
	Tenant        *tenancy.Tenant
	// Target is a namespace whose Steps and PullSteps are to be carried out, if it has any.
	Target *Target
}

// Pending yields all the work of the controller's reconcilers, for a caller that simulates them. Each
// piece is planned when its turn comes, so the caller may change the world between two. One piece
// can lead to others, so the caller asks again until nothing is written.
func (w *World) Pending(clusters []*Cluster, subtenants []*v1alpha1.Subtenant) iter.Seq[Pending] {
	return func(yield func(Pending) bool) {
		treeChanged := false
		for p := range w.pendingInTree(subtenants) {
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
		for _, key := range slices.SortedFunc(maps.Keys(w.Sources), object.Key.Compare) {
			if hold := w.SourceHold(w.Sources[key]); hold.IsSet() && !yield(Pending{Namespace: key.Namespace, Problem: hold}) {
				return
			}
		}
		for _, c := range clusters {
			if !w.yieldTargets(c, yield) {
				return
			}
		}
	}
}

func (w *World) pendingInTree(subtenants []*v1alpha1.Subtenant) iter.Seq[Pending] {
	namespaceOf := func(name string) Pending {
		t := w.Tenants[name]
		step := w.NamespaceFor(w.Hub, t)
		return Pending{Namespace: t.Home, Problem: step.Problem, NamespaceStep: step, Tenant: t}
	}
	return func(yield func(Pending) bool) {
		for _, name := range slices.Sorted(maps.Keys(w.Tenants)) {
			if !yield(namespaceOf(name)) {
				return
			}
		}
		for _, sub := range subtenants {
			step := w.SubtenantFor(sub.Namespace, sub.Name, sub)
			if !yield(Pending{Namespace: sub.Namespace, Problem: step.Problem, SubtenantStep: step}) {
				return
			}
			if step.Action.Stores() && w.Tenants[step.Want.Name] != nil && !yield(namespaceOf(step.Want.Name)) {
				return
			}
		}
	}
}

func (w *World) yieldTargets(c *Cluster, yield func(Pending) bool) bool {
	for _, name := range sets.List(w.Targets(c)) {
		if !c.ID.IsHub() && !w.yieldMemberNamespace(c, name, yield) {
			return false
		}
		if !yield(Pending{Cluster: c.ID, Namespace: name, Target: new(w.Target(c, name))}) {
			return false
		}
	}
	return true
}

func (w *World) yieldMemberNamespace(c *Cluster, name string, yield func(Pending) bool) bool {
	for _, claimant := range w.Claimants(name) {
		t := w.Tenants[claimant]
		if w.MustRecord(c, t) && !MemberRecorded(t.Tenant, c.ID) && !yield(Pending{Record: withMember(t.Tenant, c.ID)}) {
			return false
		}
	}
	if target := w.Target(c, name); target.Type == Tenanted {
		t := target.Chain[0]
		return yield(Pending{Cluster: c.ID, Namespace: name, Problem: w.NamespaceFor(c, t).Problem, NamespaceStep: w.MemberNamespace(target), Tenant: t})
	}
	for _, claimant := range w.Claimants(name) {
		chain, _ := w.Chain(w.Tenants[claimant])
		selected, _ := w.selects(chain, c.ID)
		if selected && !yield(Pending{Cluster: c.ID, Namespace: name, Problem: w.Claim(c, chain[0])}) {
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
