package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Tenant gets a namespace of its own, stocked with copies of what the garden
// and its ancestors share. Its labels, merged down the tree, are what the
// audience of a source selects.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,categories=allotment
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Namespace,type=string,JSONPath=`.status.namespace`
// +kubebuilder:printcolumn:name=Parent,type=string,JSONPath=`.spec.parent`
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Protected,type=boolean,priority=1,JSONPath=`.status.protected`
// +kubebuilder:printcolumn:name=Message,type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63 && !self.metadata.name.contains('.')",message="the name must be a DNS label: at most 63 lower-case letters, digits or '-', and no dots"
// +kubebuilder:validation:XValidation:rule="!self.metadata.name.contains('--') || (has(self.spec) && has(self.spec.parent) && self.metadata.name.startsWith(self.spec.parent + '--') && self.metadata.name.lastIndexOf('--') == size(self.spec.parent))",message="'--' is reserved for the Tenants that Subtenants make, named <parent>--<name>"
// +kubebuilder:validation:XValidation:rule="!self.metadata.name.contains('--') || !has(self.spec) || !has(self.spec.protected) || !self.spec.protected",message="a self-made Tenant cannot be protected, since it goes with its Subtenant; leave out spec.protected"
// +kubebuilder:validation:XValidation:rule="!has(self.spec) || !has(self.spec.parent) || self.spec.parent != self.metadata.name",message="a Tenant cannot be its own parent"
// +kubebuilder:validation:XValidation:rule="has(self.spec) && has(self.spec.__namespace__) && size(self.spec.__namespace__) > 0 ? has(oldSelf.spec) && has(oldSelf.spec.__namespace__) && self.spec.__namespace__ == oldSelf.spec.__namespace__ : !has(oldSelf.spec) || !has(oldSelf.spec.__namespace__) || size(oldSelf.spec.__namespace__) == 0",message="spec.namespace is immutable"
// +kubebuilder:validation:XValidation:rule="(has(self.spec) && has(self.spec.folder) && self.spec.folder) == (has(oldSelf.spec) && has(oldSelf.spec.folder) && oldSelf.spec.folder)",message="spec.folder is immutable; make another Tenant, and move the children to it"
// +kubebuilder:validation:XValidation:rule="!self.metadata.name.contains('--') || !has(self.spec) || !has(self.spec.folder) || !self.spec.folder",message="a self-made Tenant cannot be a folder; leave out spec.folder"
type Tenant struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// What the tenant gets. Every field is optional.
	// +optional
	Spec TenantSpec `json:"spec,omitzero"`
	// What Allotment last saw.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status TenantStatus `json:"status,omitzero"`
}

// TenantSpec says where a tenant stands in the tree and what it gets.
// +kubebuilder:validation:XValidation:rule="!has(self.folder) || !self.folder || !has(self.__namespace__) || size(self.__namespace__) == 0",message="a folder has no namespace; leave out spec.namespace, or spec.folder"
// +kubebuilder:validation:XValidation:rule="!has(self.folder) || !self.folder || !has(self.maxSubtenants) || self.maxSubtenants == 0",message="a folder has no namespace to make Subtenants in; set spec.maxSubtenants on the Tenants below it"
// +kubebuilder:validation:XValidation:rule="!has(self.folder) || !self.folder || !has(self.deletionPolicy)",message="a folder has no namespace to delete or retain, and spec.deletionPolicy is not inherited; set it on the Tenants below, or set spec.protected here"
// +kubebuilder:validation:XValidation:rule="!has(self.folder) || !self.folder || !has(self.access) || self.access.all(a, a.subjects.all(s, s.kind != 'ServiceAccount' || (has(s.__namespace__) && size(s.__namespace__) > 0)))",message="a folder has no namespace, so each ServiceAccount in spec.access must name its own"
type TenantSpec struct {
	// Whether this Tenant only groups others. A folder has no namespace in any cluster. It passes down all
	// that a parent does, and can hold a budget. The field cannot be changed later.
	// +optional
	Folder bool `json:"folder,omitempty"`

	// The Tenant above this one. Absent means that this one is a root. Changing it moves the whole
	// subtree. A tenant inherits labels, namespaceMetadata, access, memberSelector, membersOnly and
	// protected from its ancestors. It is offered the sources in their namespaces. A tree is at most 16
	// tenants deep.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$`
	Parent string `json:"parent,omitempty"`

	// The name of the tenant's namespace. Absent means the controller's --namespace-prefix ("tenant-") and
	// the Tenant's name. The field cannot be changed, added or removed later. A namespace that exists
	// already is taken up only if it has the label allotment.dev/tenant=<name>.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$`
	Namespace string `json:"namespace,omitempty"`

	// The roles of the sources that this tenant and its descendants get.
	// Absent means every role and [] means none. A child can narrow its
	// parent's roles, never widen them.
	// +optional
	Roles Roles `json:"roles,omitzero"`

	// The roles of the sources that this tenant and its descendants do not get, whatever roles says. Adding
	// one revokes at once. It does not stop a required source.
	// +optional
	DeniedRoles Roles `json:"deniedRoles,omitzero"`

	// What deleting the Tenant does to its namespace. Under Delete, Kubernetes collects the namespace with
	// all that is in it. Under Retain, the namespace stays with its copies. Absent means the controller's
	// --default-deletion-policy (Delete) for a namespace that Allotment created. Absent means Retain for
	// one that it adopted.
	// +optional
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`

	// Whether the Tenant and its namespace are protected from deletion. The chart's guard refuses to
	// delete either. The namespace outlives the Tenant, whatever deletionPolicy says. Absent means the
	// nearest ancestor's choice. If none has one, protection stays as it is. A self-made tenant is never protected.
	// +optional
	Protected *bool `json:"protected,omitempty"`

	// Labels and annotations for this tenant's namespace and those below it. The nearer tenant's value
	// wins. Keys that others have put on a namespace stay.
	// +optional
	NamespaceMetadata NamespaceMetadata `json:"namespaceMetadata,omitzero"`

	// Who may work in this tenant's namespace and those below it. Each
	// ClusterRole becomes a RoleBinding named allotment:<tenant>:<clusterRole>.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=32
	Access []Access `json:"access,omitempty"`

	// How many tenants may be made with Subtenants below this one, at any
	// depth. The default, 0, turns self-service off. Lowering it deletes none.
	// +optional
	// +kubebuilder:validation:Minimum=0
	MaxSubtenants int32 `json:"maxSubtenants,omitempty"`

	// The longest that a Subtenant below this tenant lasts without being renewed, such as 72h. It is also
	// the ttl of one that names none. Absent means the nearest ancestor's value, or no limit.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:MaxLength=24
	// +kubebuilder:validation:XValidation:rule="type(self) == string && self.matches('^([0-9]{1,5}([.][0-9]+)?[hms])+$') && duration(self) >= duration('1s')",message="write a duration of at least 1s in hours, minutes and seconds, such as 90m or 72h (three days); for no limit, leave the field out"
	MaxSubtenantTTL *metav1.Duration `json:"maxSubtenantTTL,omitempty"`

	// The budget of this tenant and all below it. Each key is cut out of the
	// nearest ancestor's quota that has the key. The tenant's own namespace gets
	// what those below it leave.
	// +optional
	Quota Quota `json:"quota,omitempty"`

	// What each namespace below this tenant asks for, where its Tenant names no share of a budget. For
	// each key, the nearest defaultQuota counts. A key that none of them has is zero.
	// +optional
	DefaultQuota Quota `json:"defaultQuota,omitempty"`

	// The MemberClusters, by label, in which the tenant also gets its namespace and copies. Absent means
	// the parent's choice, or none. {} selects all.
	// +optional
	MemberSelector *metav1.LabelSelector `json:"memberSelector,omitempty"`

	// Whether the tenant gets its copies in its members alone. The hub keeps its
	// namespace, its access and the copies of required sources. Absent means the
	// parent's choice, or false.
	// +optional
	MembersOnly *bool `json:"membersOnly,omitempty"`
}

// Roles lists values of the role label. An empty list is stored, and differs from an absent one.
// +listType=atomic
// +kubebuilder:validation:MaxItems=64
// +kubebuilder:validation:items:MaxLength=63
// +kubebuilder:validation:items:Pattern=`^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$`
type Roles []string

// DeletionPolicy says whether something goes with its owner.
// +kubebuilder:validation:Enum=Delete;Retain
type DeletionPolicy string

// The deletion policies.
const (
	DeletionPolicyDelete DeletionPolicy = "Delete"
	DeletionPolicyRetain DeletionPolicy = "Retain"
)

// NamespaceMetadata is put on a tenant's namespace. Keys under allotment.dev are refused.
type NamespaceMetadata struct {
	// Labels for the namespace. One that is dropped here goes from the namespace.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	Labels map[string]string `json:"labels,omitempty"`
	// Annotations for the namespace. One that is dropped here goes from the namespace.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Access grants one ClusterRole inside a tenant's namespaces.
type Access struct {
	// The ClusterRole to bind, such as admin, edit or view. The controller
	// must be allowed to bind it.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=160
	// +kubebuilder:validation:Pattern=`^[^/%\s]+$`
	ClusterRole string `json:"clusterRole"`
	// Who gets the role.
	// +listType=atomic
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	Subjects []Subject `json:"subjects"`
}

// Subject is a user, group or ServiceAccount, as in a RoleBinding.
type Subject struct {
	// User, Group or ServiceAccount.
	// +kubebuilder:validation:Enum=User;Group;ServiceAccount
	Kind string `json:"kind"`
	// The subject's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	Name string `json:"name"`
	// A ServiceAccount's namespace. Absent means that of the Tenant that grants the role.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	Namespace string `json:"namespace,omitempty"`
	// Accepted so that subjects can be pasted from a RoleBinding. The kind decides the group.
	// +optional
	// +kubebuilder:validation:Enum="";rbac.authorization.k8s.io
	APIGroup string `json:"apiGroup,omitempty"`
}

// TenantStatus is what Allotment last saw of a tenant.
type TenantStatus struct {
	// The tenant's namespace. Once set it is kept, even if the prefix changes.
	// +optional
	Namespace string `json:"namespace,omitempty"`
	// The policy in force. It is Delete while this Tenant owns its namespace or a self-made child. It is
	// Retain once the Tenant owns neither.
	// +optional
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
	// Whether protection is in force, by this Tenant's choice or an ancestor's.
	// +optional
	Protected bool `json:"protected,omitempty"`
	// The fields of the spec whose loss would share more or delete something. One that is dropped stays
	// here until it is set again, or until the annotation allotment.dev/unset names it.
	// +optional
	// +listType=atomic
	Remembered []string `json:"remembered,omitempty"`
	// What the tenant has of its budgets. It is absent where there are none. A change to it alone is
	// written at most every 10 seconds.
	// +optional
	Quota *QuotaStatus `json:"quota,omitempty"`
	// The generation that this status describes. It is -1 until Allotment has seen the object, so that deployment tools wait.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Ready turns True once the namespace and all its copies are in place. When
	// it is False, the message names the objects and the remedy.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// TenantList is a list of Tenants.
// +kubebuilder:object:root=true
type TenantList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Tenant `json:"items"`
}
