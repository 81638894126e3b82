package provision

import (
	"fmt"
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// NamespaceStep is what to do about one tenant's namespace in one cluster.
type NamespaceStep struct {
	// Action is None, Create or Update.
	Action decide.Action
	Name   string
	// Have is the namespace, if it exists and is the tenant's.
	Have *tenancy.Namespace
	// Want and Owners are all that the namespace should have, other people's keys included.
	Want   object.Metadata
	Owners []metav1.OwnerReference
	// AddsOwner says that an existing namespace gets the Tenant as its owner.
	AddsOwner bool
	// Problem may come with an Update, because protection and the owner reference are corrected even while other metadata is held.
	Problem condition.Condition
}

// Namespace plans a tenant's namespace. The step of a folder has no action, but says what holds the tenants below it.
func Namespace(w *world.World, c *world.ClusterContents, t *tenancy.Tenant) NamespaceStep {
	step := NamespaceStep{Name: t.NamespaceName}
	if t.Spec.Folder {
		_, _, step.Problem = passedDown(w, t)
		return step
	}
	step.Problem = w.NamespaceProblem(c, t)
	if step.Problem.IsSet() || t.DeletionTimestamp != nil {
		return step
	}
	if owner := w.TenantOf(c, t.NamespaceName); owner != t {
		step.Problem = condition.New(v1alpha1.ReasonNamespaceConflict,
			"Namespace %q belongs to Tenant %q", t.NamespaceName, owner.Name).
			WithRemedy("re-create the Tenant with another spec.namespace")
		return step
	}
	step.Have = c.Namespaces[t.NamespaceName]
	chain, passed, problem := passedDown(w, t)
	step.Problem = problem
	if problem.IsSet() && step.Have == nil {
		return step
	}

	have := step.Have
	if have == nil {
		have = &tenancy.Namespace{Metadata: object.Metadata{Annotations: map[string]string{v1alpha1.AnnotationCreated: "true"}}}
	}
	step.Want = have.Clone()
	if !problem.IsSet() {
		step.Want.RemoveRecorded()
		maps.DeleteFunc(step.Want.Labels, func(key, _ string) bool { return strings.HasSuffix(key, v1alpha1.LabelDepthSuffix) })
		step.Want.Add(passed)
	}
	// The namespace itself must show that it is kept, since the Tenant may lose its annotation.
	if tenancy.Adopted(t.Tenant) {
		delete(step.Want.Annotations, v1alpha1.AnnotationCreated)
	}
	step.Want.Labels[v1alpha1.LabelTenant] = t.Name
	step.Want.Annotations[v1alpha1.AnnotationTenantUID] = string(t.UID)
	if c.HubID != "" {
		step.Want.Annotations[v1alpha1.AnnotationHub] = c.HubID
	}

	delete(step.Want.Labels, v1alpha1.LabelProtected)
	// A namespace in a member may have its protection from an earlier Tenant, whose namespace in the hub has gone.
	if _, chosen := chain.Protection(); w.Tree.Protected(t) || (!chosen && have.Protected()) {
		step.Want.Labels[v1alpha1.LabelProtected] = "true"
	}

	owned := c.ID.IsHub() && w.Tree.ShouldOwnNamespace(t, have)
	step.Owners = tenancy.WithOwner(have.Owners, t.Tenant, owned)
	switch {
	case step.Have == nil:
		step.Action = decide.Create
	case !step.Want.Equal(have.Metadata) || owned != have.OwnedBy(t.Tenant):
		step.Action = decide.Update
		step.AddsOwner = owned && !have.OwnedBy(t.Tenant)
	}
	// A namespace that is retained loses the annotation created, so that it is not deleted with a later Tenant that
	// adopts it. We do that only as part of a write that is needed anyway.
	if step.Action != decide.None && isRetained(w, c, have, t) {
		delete(step.Want.Annotations, v1alpha1.AnnotationCreated)
	}
	return step
}

// passedDown returns the labels and annotations that a tenant's chain puts on its namespace, or what holds the tenant.
func passedDown(w *world.World, t *tenancy.Tenant) (chain tenancy.Chain, passed object.Metadata, problem condition.Condition) {
	if chain, problem = w.ChainAndHold(t); !problem.IsSet() {
		passed, problem = chain.NamespaceMetadata()
	}
	return chain, passed, problem
}

func isRetained(w *world.World, c *world.ClusterContents, ns *tenancy.Namespace, t *tenancy.Tenant) bool {
	return hasOutlived(w, c, ns, t) || tenancy.PolicyFor(w.Rules, t.Tenant, ns) == v1alpha1.DeletionPolicyRetain
}

// hasOutlived says whether a namespace was left behind by an earlier Tenant. After a restore of the hub, a namespace in
// a member has an earlier Tenant's UID too. But then the namespace in the hub has had that same UID.
func hasOutlived(w *world.World, c *world.ClusterContents, ns *tenancy.Namespace, t *tenancy.Tenant) bool {
	if c.ID.IsHub() {
		return ns.HasOutlived(t.Tenant)
	}
	uid := ns.Annotations[v1alpha1.AnnotationTenantUID]
	return uid != "" && uid != string(t.UID) && !w.Hub.Namespaces[t.NamespaceName].BelongsOrBelongedTo(uid)
}

// ChangesOwners says whether the step changes the owner references of a namespace that exists.
func (s NamespaceStep) ChangesOwners() bool {
	return s.Action == decide.Update && !equality.Semantic.DeepEqual(s.Owners, s.Have.Owners)
}

// Purpose names what an Update changes. It is the same for two steps that repair the same thing.
func (s NamespaceStep) Purpose() string {
	return fmt.Sprint(object.Changes(s.Have.Labels, s.Want.Labels), object.Changes(s.Have.Annotations, s.Want.Annotations), len(s.Owners))
}

// Achieved says whether the namespace that the server stored has all that the step wanted.
func (s NamespaceStep) Achieved(stored *tenancy.Namespace) bool {
	return object.Within(s.Want.Labels, stored.Labels) && object.Within(s.Want.Annotations, stored.Annotations)
}
