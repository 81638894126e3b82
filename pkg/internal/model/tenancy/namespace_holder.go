package tenancy

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// NamespaceProblem says why a tenant cannot have its namespace in a cluster, if it cannot. It is no problem if the namespace does
// not exist yet.
func (tr *Tree) NamespaceProblem(c *ClusterNamespaces, t *Tenant) condition.Condition {
	if t.Spec.Folder {
		return condition.Condition{}
	}
	refuse := func(reason, format string, args ...any) condition.Condition {
		return condition.Advise(reason, text.Cause(format, args...).WithPrefix("Namespace %q ", t.NamespaceName))
	}
	another := remedyForConflict(c, t)
	if len(t.NamespaceName) > validation.DNS1123LabelMaxLength {
		return refuse(v1alpha1.ReasonNamespaceInvalid, "would be longer than 63 characters").WithRemedy("choose a shorter name, or %s", another)
	}
	if len(t.possibleNamespaces) > 0 {
		return condition.New(v1alpha1.ReasonNamespaceConflict, "Namespaces %s are all labelled for this Tenant", text.JoinFew(t.possibleNamespaces, ", ")).
			WithRemedy("remove the label %s from all but the one that it should have", v1alpha1.LabelTenant)
	}
	ns := c.Namespaces[t.NamespaceName]
	if tr.rules.Reserved(t.NamespaceName) {
		if ns.OwnedBy(t.Tenant) {
			another = "take it out of --exclude-namespaces, or delete the Tenant with --cascade=orphan, which keeps the namespace"
		}
		return refuse(v1alpha1.ReasonNamespaceInvalid, "is reserved").WithRemedy("%s", another)
	}
	if ns == nil {
		return condition.Condition{}
	}
	holder, owner := tr.MarkedTenant(ns, t.NamespaceName), ControllerOf(ns.Owners)
	hub, uid := ns.Annotations[v1alpha1.AnnotationHub], ns.Annotations[v1alpha1.AnnotationTenantUID]
	// In a member, a namespace without the hub annotation may belong to a Tenant of that cluster's own Allotment.
	ofAnotherHub := hub != c.HubID && (hub != "" || (uid != "" && uid != string(t.UID)))
	noOtherController := owner == nil || owner.UID == t.UID
	switch {
	case ns.Terminating:
		return refuse(v1alpha1.ReasonNamespaceTerminating, "is being deleted, and is made again once it is gone").WithRemedy("if that takes long, look at its conditions")
	case holder != t.Name && RenameOf(t.Tenant).Involves(holder):
		return RenameOf(t.Tenant).Pause()
	case ofAnotherHub:
		return refuse(v1alpha1.ReasonNamespaceConflict, "belongs to another hub").WithRemedy("%s", another)
	case holder == "":
		return refuse(v1alpha1.ReasonNamespaceConflict, "is not managed by Allotment").WithRemedy("label it %s=%s to adopt it, or %s", v1alpha1.LabelTenant, t.Name, another)
	case holder != t.Name && !tr.Abandoned(ns, t.NamespaceName):
		return refuse(v1alpha1.ReasonNamespaceConflict, "belongs to Tenant %q", holder).WithRemedy("%s", another)
	case holder != t.Name && noOtherController:
		kept := ", which keeps it on Retain"
		if t.Spec.DeletionPolicy == v1alpha1.DeletionPolicyDelete {
			kept = ""
		}
		return refuse(v1alpha1.ReasonNamespaceConflict, "is labelled for Tenant %q, which is gone or has another namespace", holder).
			WithRemedy("run `allotment adopt %s --name %s`%s, or %s", t.NamespaceName, t.Name, kept, another)
	case noOtherController:
		return condition.Condition{}
	case refersToTenantNamed(owner, t.Name):
		return refuse(v1alpha1.ReasonNamespaceTerminating, "is owned by an earlier Tenant of this name, and is made again once Kubernetes has collected it")
	default:
		return refuse(v1alpha1.ReasonNamespaceConflict, "is controlled by %s %q", text.OneLine(owner.Kind, 63), owner.Name).WithRemedy("remove that owner reference, or %s", another)
	}
}

func refersToTenantNamed(owner *metav1.OwnerReference, name string) bool {
	return owner.Kind == "Tenant" && owner.Name == name && owner.APIVersion == v1alpha1.GroupVersion.String()
}

// remedyForConflict words what to do for a tenant that cannot have its namespace in a cluster. It advises re-creating
// the Tenant only for a conflict in the hub. A Tenant with a conflict in a member has its namespace in the hub, which
// deleting the Tenant could delete.
func remedyForConflict(c *ClusterNamespaces, t *Tenant) string {
	switch {
	case !c.ID.IsHub():
		return "take this member out of the spec.memberSelector that the Tenant has or inherits"
	case SelfMade(t.Name):
		return "give the Subtenant another name"
	default:
		return "re-create the Tenant with another spec.namespace"
	}
}

// MarkedTenant names the Tenant that a namespace is marked for. The UID annotation counts before the label, so that
// the Tenant keeps its namespace when someone removes or alters the label.
func (tr *Tree) MarkedTenant(ns *Namespace, name string) string {
	if uid := ns.Annotations[v1alpha1.AnnotationTenantUID]; uid != "" {
		for tenant := range tr.byNamespace[name] {
			if string(tr.Tenants[tenant].UID) == uid {
				return tenant
			}
		}
	}
	return ns.Labels[v1alpha1.LabelTenant]
}

// HasLostItsMarks is for a namespace in the hub that is marked for no Tenant. It says whether some Tenant's status
// still names it. Such a namespace must not be treated as a plain namespace, which gets other sources and is not
// limited by spec.roles.
func (tr *Tree) HasLostItsMarks(namespace string) bool {
	for name := range tr.byNamespace[namespace] {
		if tr.Tenants[name].Status.Namespace == namespace {
			return true
		}
	}
	return false
}

// TenantOf returns the tenant that has a namespace, or will have it once it is made.
func (tr *Tree) TenantOf(c *ClusterNamespaces, namespace string) (owner *Tenant) {
	for name := range tr.byNamespace[namespace] {
		t := tr.Tenants[name]
		if !tr.NamespaceProblem(c, t).IsSet() && (owner == nil || t.precedes(owner)) {
			owner = t
		}
	}
	return owner
}

// precedes says whether t gets a namespace that both tenants ask for. A tenant whose status names the namespace wins,
// then the older tenant, and then the name that sorts first.
func (t *Tenant) precedes(other *Tenant) bool {
	if had := t.Status.Namespace != ""; had != (other.Status.Namespace != "") {
		return had
	}
	if !t.CreationTimestamp.Equal(&other.CreationTimestamp) {
		return t.CreationTimestamp.Before(&other.CreationTimestamp)
	}
	return t.Name < other.Name
}
