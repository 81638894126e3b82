package tenancy

import (
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Claim says why a tenant cannot have its namespace in a cluster, if it cannot.
// A namespace that does not exist can be had.
func (tr *Tree) Claim(c *ClusterNamespaces, t *Tenant) condition.Condition {
	refuse := func(reason, format string, args ...any) condition.Condition {
		return condition.Advise(reason, text.Cause(format, args...).WithPrefix("Namespace %q ", t.Home))
	}
	another := Elsewhere(c, t)
	if len(t.Home) > validation.DNS1123LabelMaxLength {
		return refuse(v1alpha1.ReasonNamespaceInvalid, "would be longer than 63 characters").WithRemedy("choose a shorter name, or %s", another)
	}
	if len(t.possibleHomes) > 0 {
		return condition.New(v1alpha1.ReasonNamespaceConflict, "Namespaces %s are all labelled for this Tenant", text.Few(t.possibleHomes, ", ")).
			WithRemedy("remove the label %s from all but the one that it should have", v1alpha1.LabelTenant)
	}
	ns := c.Namespaces[t.Home]
	if tr.rules.Reserved(t.Home) {
		if ns.OwnedBy(t.Tenant) {
			another = "take it out of --exclude-namespaces, or delete the Tenant with --cascade=orphan, which keeps the namespace"
		}
		return refuse(v1alpha1.ReasonNamespaceInvalid, "is reserved").WithRemedy("%s", another)
	}
	if ns == nil {
		return condition.Condition{}
	}
	holder, owner := tr.Holder(ns, t.Home), ControllerOf(ns.Owners)
	uid := ns.Annotations[v1alpha1.AnnotationTenantUID]
	switch hub := ns.Annotations[v1alpha1.AnnotationHub]; {
	case ns.Terminating:
		return refuse(v1alpha1.ReasonNamespaceTerminating, "is being deleted, and is made again once it is gone").WithRemedy("if that takes long, look at its conditions")
	case hub != c.HubID && (hub != "" || (uid != "" && uid != string(t.UID))):
		return refuse(v1alpha1.ReasonNamespaceConflict, "belongs to another hub").WithRemedy("%s", another)
	case holder == "":
		return refuse(v1alpha1.ReasonNamespaceConflict, "is not managed by Allotment").WithRemedy("label it %s=%s to adopt it, or %s", v1alpha1.LabelTenant, t.Name, another)
	case holder != t.Name && !tr.Abandoned(ns, t.Home):
		return refuse(v1alpha1.ReasonNamespaceConflict, "belongs to Tenant %q", holder).WithRemedy("%s", another)
	case holder != t.Name && (owner == nil || owner.UID == t.UID):
		kept := ", which keeps it on Retain"
		if t.Spec.DeletionPolicy == v1alpha1.DeletionPolicyDelete {
			kept = ""
		}
		return refuse(v1alpha1.ReasonNamespaceConflict, "is labelled for Tenant %q, which is gone or has another namespace", holder).
			WithRemedy("run `allotment adopt %s --name %s`%s, or %s", t.Home, t.Name, kept, another)
	case owner == nil || owner.UID == t.UID:
		return condition.Condition{}
	case owner.Kind == "Tenant" && owner.Name == t.Name && owner.APIVersion == v1alpha1.GroupVersion.String():
		return refuse(v1alpha1.ReasonNamespaceTerminating, "is owned by an earlier Tenant of this name, and is made again once Kubernetes has collected it")
	default:
		return refuse(v1alpha1.ReasonNamespaceConflict, "is controlled by %s %q", text.Line(owner.Kind, 63), owner.Name).WithRemedy("remove that owner reference, or %s", another)
	}
}

// Elsewhere words the way out for a tenant that cannot have its namespace in a cluster. Only a Tenant without a
// namespace in the hub may be told to re-create itself, since deleting it could delete that namespace.
func Elsewhere(c *ClusterNamespaces, t *Tenant) string {
	switch {
	case !c.ID.IsHub():
		return "take this member out of the spec.memberSelector that the Tenant has or inherits"
	case SelfMade(t.Name):
		return "give the Subtenant another name"
	default:
		return "re-create the Tenant with another spec.namespace"
	}
}

// Holder names the Tenant that a namespace is marked for. The UID annotation counts before the label, so that
// the Tenant keeps its namespace when someone removes or alters the label.
func (tr *Tree) Holder(ns *Namespace, name string) string {
	if uid := ns.Annotations[v1alpha1.AnnotationTenantUID]; uid != "" {
		for claimant := range tr.claimants[name] {
			if string(tr.Tenants[claimant].UID) == uid {
				return claimant
			}
		}
	}
	return ns.Labels[v1alpha1.LabelTenant]
}

// HasLostItsMarks is for a namespace in the hub that is marked for no Tenant. It says whether one still reports it as
// its own. The namespace must then not pass for a plain one, which gets other sources and has no roles.
func (tr *Tree) HasLostItsMarks(namespace string) bool {
	for name := range tr.claimants[namespace] {
		if tr.Tenants[name].Status.Namespace == namespace {
			return true
		}
	}
	return false
}

// Owner returns the tenant that has a namespace, or will have it once it is made.
func (tr *Tree) Owner(c *ClusterNamespaces, namespace string) (owner *Tenant) {
	for name := range tr.claimants[namespace] {
		t := tr.Tenants[name]
		if !tr.Claim(c, t).IsSet() && (owner == nil || t.precedes(owner)) {
			owner = t
		}
	}
	return owner
}

// precedes settles which of two tenants makes a namespace that both ask for.
func (t *Tenant) precedes(other *Tenant) bool {
	if had := t.Status.Namespace != ""; had != (other.Status.Namespace != "") {
		return had
	}
	if !t.CreationTimestamp.Equal(&other.CreationTimestamp) {
		return t.CreationTimestamp.Before(&other.CreationTimestamp)
	}
	return t.Name < other.Name
}
