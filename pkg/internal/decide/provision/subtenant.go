package provision

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// SubtenantStep is what to do for one name in one namespace, whether or not a Subtenant has it.
type SubtenantStep struct {
	// Action is None, Create, Update, or Delete, which live reads must first confirm.
	Action     decide.Action
	Parent     *v1alpha1.Tenant
	Have, Want *v1alpha1.Tenant
	// AddsOwner says that an existing Tenant gets its parent as its owner.
	AddsOwner bool
	Problem   condition.Condition
	// TTL is how long the tenant lasts. It is 0 if there is no limit, or if the tenant must not expire at present.
	TTL time.Duration
	// Stays is a clause that says why the namespace outlives the tenant. It is empty if the two go together.
	Stays string
}

// Subtenant plans the Tenant for the Subtenant of this namespace and name. sub is nil if there is no such Subtenant.
func Subtenant(w *world.World, namespace, name string, sub *v1alpha1.Subtenant) (step SubtenantStep) {
	parentTarget := audience.TargetOf(w, w.Hub, namespace)
	if parentTarget.Type != audience.Tenanted || !parentTarget.Writable() {
		step.Problem = condition.New(v1alpha1.ReasonNotATenant,
			"Namespace %q does not belong to a Tenant", namespace).
			WithRemedy("create the Subtenant in your tenant's namespace")
		return step
	}
	step.Parent = parentTarget.Chain[0].Tenant
	name = step.Parent.Name + tenancy.SelfMadeSeparator + name
	have := w.Tree.Tenants[name]
	if sub != nil && mayExpire(w, parentTarget, have) {
		step.TTL = expiry.TTL(parentTarget.Chain, sub)
	}
	step.Stays = whyNamespaceStays(w, parentTarget, have)
	switch {
	case have == nil && sub == nil:
	case sub != nil && expiry.Expired(sub):
		// The stored message says what became of the namespace, which cannot be told once the Tenant has gone.
		step.Problem = condition.Ready(sub.Status.Conditions)
		if have != nil && have.DeletionTimestamp == nil && mayExpire(w, parentTarget, have) {
			step.Have = have.Tenant
			step.Action, step.Want = withdrawal(w, parentTarget, have)
		}
	case have == nil:
		step.Problem = refuseSelfMade(w, parentTarget, name)
		if !step.Problem.IsSet() {
			step.Action = decide.Create
			step.Want = selfMadeTenant(w, &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: name}}, parentTarget, sub)
		}
	case have.Labels[v1alpha1.LabelSelfMade] != "true":
		step.Problem = condition.New(v1alpha1.ReasonNamespaceConflict, "Tenant %q was made by an administrator", name).WithRemedy("choose another name")
	case have.DeletionTimestamp != nil:
		step.Problem = condition.New(v1alpha1.ReasonNamespaceTerminating, "Tenant %q is being deleted, and is made again once it is gone", name)
	case sub == nil:
		step.Have = have.Tenant
		step.Action, step.Want = withdrawal(w, parentTarget, have)
	default:
		step.Have = have.Tenant
		step.Want = selfMadeTenant(w, have.Tenant, parentTarget, sub)
		step.Problem = problemWithRoles(sub, have.Tenant)
		had, has := tenancy.HasOwner(have.OwnerReferences, step.Parent), tenancy.HasOwner(step.Want.OwnerReferences, step.Parent)
		if had != has || !hasWantedFields(step.Have, step.Want) {
			step.Action = decide.Update
			step.AddsOwner = has && !had
		}
	}
	return step
}

// mayExpire says whether a tenant may be ended. It may not while its parent is held, or while it or a tenant below it
// is paused. t is nil for a tenant that does not exist yet.
func mayExpire(w *world.World, parentTarget audience.Target, t *tenancy.Tenant) bool {
	if parentTarget.Hold.IsSet() {
		return false
	}
	if t == nil {
		return true
	}
	return t.Labels[v1alpha1.LabelSelfMade] == "true" &&
		!slices.ContainsFunc(w.Tree.Subtree(t.Name), func(below *tenancy.Tenant) bool { return tenancy.Paused(below.Annotations) })
}

func whyNamespaceStays(w *world.World, parentTarget audience.Target, t *tenancy.Tenant) string {
	if t == nil || !w.Tree.HasNamespace(t) {
		return ""
	}
	stays := fmt.Sprintf("namespace %q stays with its copies until an administrator deletes it, because ", t.NamespaceName)
	switch team := parentTarget.Chain.TeamIndex(); {
	case team >= 0 && parentTarget.Chain[team].Spec.DeletionPolicy == v1alpha1.DeletionPolicyRetain:
		return stays + fmt.Sprintf("Tenant %q has deletionPolicy: Retain", parentTarget.Chain[team].Name)
	case !w.Tree.ShouldOwnNamespace(t, w.Hub.Namespaces[t.NamespaceName]):
		return stays + "it was adopted or retained"
	default:
		return ""
	}
}

// withdrawal plans a self-made Tenant whose Subtenant is absent or has expired, which is usually to delete it. If the
// team has switched to Retain, that is passed on first, or the namespace would be deleted with the Tenant.
func withdrawal(w *world.World, parentTarget audience.Target, t *tenancy.Tenant) (decide.Action, *v1alpha1.Tenant) {
	// If the parent's namespace has been made again, the Subtenant may still be waiting to be restored.
	sameNamespace := t.Annotations[v1alpha1.AnnotationSourceNamespaceUID] == string(parentTarget.Namespace.UID)
	if parentTarget.Hold.IsSet() || tenancy.Paused(t.Annotations) || !sameNamespace {
		return decide.None, nil
	}
	const retain = v1alpha1.DeletionPolicyRetain
	switch {
	case t.Spec.DeletionPolicy == retain && w.Tree.OwnsAnything(t):
		return decide.None, nil
	case t.Spec.DeletionPolicy != retain && tenancy.ChosenPolicy(parentTarget.Chain[parentTarget.Chain.TeamIndex()].Tenant) == retain:
		want := t.DeepCopy()
		want.Spec.DeletionPolicy = retain
		want.OwnerReferences = tenancy.WithOwner(t.OwnerReferences, parentTarget.Chain[0].Tenant, false)
		return decide.Update, want
	default:
		return decide.Delete, nil
	}
}

// hasWantedFields says whether a self-made Tenant has all that follows from its Subtenant and its parent.
func hasWantedFields(have, want *v1alpha1.Tenant) bool {
	// An empty list admits no role, and an absent one admits all.
	sameRoles := slices.Equal(have.Spec.Roles, want.Spec.Roles) && (have.Spec.Roles == nil) == (want.Spec.Roles == nil)
	sameQuota := budget.EqualAmounts(budget.Amounts(have.Spec.Quota), budget.Amounts(want.Spec.Quota))
	return sameRoles && sameQuota && have.Spec.DeletionPolicy == want.Spec.DeletionPolicy && object.Within(want.Annotations, have.Annotations)
}

// selfMadeTenant returns a Tenant with all that follows from its Subtenant and its parent.
func selfMadeTenant(w *world.World, base *v1alpha1.Tenant, parentTarget audience.Target, sub *v1alpha1.Subtenant) *v1alpha1.Tenant {
	t, parent := base.DeepCopy(), parentTarget.Chain[0].Tenant
	metav1.SetMetaDataLabel(&t.ObjectMeta, v1alpha1.LabelSelfMade, "true")
	metav1.SetMetaDataAnnotation(&t.ObjectMeta, v1alpha1.AnnotationSourceNamespaceUID, string(parentTarget.Namespace.UID))
	metav1.SetMetaDataAnnotation(&t.ObjectMeta, v1alpha1.AnnotationSubtenantCreated, sub.CreationTimestamp.UTC().Format(time.RFC3339))
	t.Spec.Parent = parent.Name
	t.Spec.Quota = sub.Spec.Quota
	t.Spec.DeletionPolicy = tenancy.ChosenPolicy(parent)
	if !hasLostRoles(sub, base) {
		t.Spec.Roles = sub.Spec.Roles
	}
	if epoch := epochOfPreviews(w, parentTarget.Chain); base.UID == "" && epoch != "" {
		metav1.SetMetaDataAnnotation(&t.ObjectMeta, v1alpha1.AnnotationEpoch, epoch)
	}
	// The parent owns the Tenant only if it also owns its own namespace. Otherwise that namespace outlives the parent
	// with the Subtenants in it, so their Tenants must stay too.
	t.OwnerReferences = tenancy.WithOwner(t.OwnerReferences, parent, w.Tree.ShouldOwnNamespace(parentTarget.Chain[0], parentTarget.Namespace))
	return t
}

// refuseSelfMade says why there can be no new tenant of this name below the parent, if there
// cannot.
func refuseSelfMade(w *world.World, parentTarget audience.Target, name string) condition.Condition {
	if over := len(w.Rules.NamespacePrefix+name) - validation.DNS1123LabelMaxLength; over > 0 {
		return condition.New(v1alpha1.ReasonNameTooLong,
			"Namespace %q would be longer than 63 characters", w.Rules.NamespacePrefix+name).
			WithRemedy("choose a name that is at least %d shorter", over)
	}
	if parentTarget.Undetermined {
		return parentTarget.Hold
	}
	if len(parentTarget.Chain) == tenancy.MaxDepth {
		return w.Tree.WhyTooLong(parentTarget.Chain[0])
	}
	team := parentTarget.Chain[parentTarget.Chain.TeamIndex()]
	if limit := int(team.Spec.MaxSubtenants); w.Tree.CountSelfMade(team.Name, name) >= limit {
		return condition.New(v1alpha1.ReasonLimitReached,
			"Tenant %q allows %d self-made tenants, retained and terminating namespaces included", team.Name, limit).
			WithRemedy("delete a Subtenant, or ask an administrator to raise spec.maxSubtenants")
	}
	return condition.Condition{}
}

func epochOfPreviews(w *world.World, chain tenancy.Chain) string {
	if team := chain.TeamIndex(); team >= 0 {
		return w.Epochs.OfPreviews(chain[team].Tenant)
	}
	return ""
}

// hasLostRoles says whether a Subtenant has lost spec.roles, which its Tenant still has. The Tenant then keeps its
// roles, but is not held. Otherwise a team could drop the field to keep a required source in its preview from being
// updated.
func hasLostRoles(sub *v1alpha1.Subtenant, t *v1alpha1.Tenant) bool {
	return sub.Spec.Roles == nil && t.Spec.Roles != nil && !parse.UnsetIn(sub.Annotations).Has("roles")
}

func problemWithRoles(sub *v1alpha1.Subtenant, t *v1alpha1.Tenant) condition.Condition {
	switch meant := parse.UnsetIn(sub.Annotations); {
	case hasLostRoles(sub, t):
		return condition.New(v1alpha1.ReasonFieldDropped, "The Subtenant has lost spec.roles, so its tenant keeps those that it had").
			WithRemedy("put that back, or run %s to go on without", meant.Command("subtenant "+sub.Name+" -n "+sub.Namespace, "roles"))
	case sub.Spec.Roles != nil && meant.Has("roles"):
		return condition.New(v1alpha1.ReasonFieldDropped, "The annotation %s names spec.roles, which is set", v1alpha1.AnnotationUnset).
			WithRemedy("%s", parse.RetractUnset("subtenant "+sub.Name+" -n "+sub.Namespace))
	default:
		return condition.Condition{}
	}
}
