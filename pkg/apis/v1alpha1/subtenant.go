package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Subtenant lets a team make a tenant below its own, with no cluster rights.
// Subtenant "api" in the namespace of Tenant "payments" makes the Tenant
// "payments--api", and deleting the Subtenant deletes that Tenant.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:categories=allotment
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Tenant-Namespace,type=string,JSONPath=`.status.namespace`
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Expires,type=string,JSONPath=`.status.expiresAt`
// +kubebuilder:printcolumn:name=Message,type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:validation:XValidation:rule="!self.metadata.name.contains('--') && !self.metadata.name.contains('.')",message="the name must not contain '--' or a dot"
type Subtenant struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// What the new tenant gets.
	// +optional
	Spec SubtenantSpec `json:"spec,omitzero"`
	// What Allotment last saw.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status SubtenantStatus `json:"status,omitzero"`
}

// SubtenantSpec is all that a team may choose.
type SubtenantSpec struct {
	// The roles of the sources that the new tenant gets, out of those that its
	// parent admits. Absent means all of them and [] means none.
	// +optional
	Roles Roles `json:"roles,omitzero"`

	// A share of the team's own spec.quota, for the new tenant and all below it.
	// For a key that is absent, its namespace gets the nearest defaultQuota.
	// +optional
	Quota Quota `json:"quota,omitempty"`

	// How long the new tenant lasts after its creation or its last renewal, such as 8h. It is never longer
	// than the nearest spec.maxSubtenantTTL. Absent means that maximum, or no limit.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:MaxLength=24
	// +kubebuilder:validation:XValidation:rule="type(self) == string && self.matches('^([0-9]{1,5}([.][0-9]+)?[hms])+$') && duration(self) >= duration('1s')",message="write a duration of at least 1s in hours, minutes and seconds, such as 90m or 72h (three days); for no limit, leave the field out"
	TTL *metav1.Duration `json:"ttl,omitempty"`
}

// SubtenantStatus is what Allotment last saw of a self-made tenant.
type SubtenantStatus struct {
	// The new tenant's namespace.
	// +optional
	Namespace string `json:"namespace,omitempty"`
	// When the tenant ends unless it is renewed, or when it ended. It is absent while the tenant is paused, and
	// if neither it nor a self-made tenant above it has a TTL.
	// +optional
	ExpiresAt *metav1.Time `json:"expiresAt,omitempty"`
	// The Subtenant, as namespace/name, of a tenant above this one that ends first, and takes this one along.
	// +optional
	ExpiresWith string `json:"expiresWith,omitempty"`
	// The last renewal that the controller has seen.
	// +optional
	Renewal *Renewal `json:"renewal,omitempty"`
	// The generation that this status describes. It is -1 until Allotment has seen the object, so that deployment tools wait.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Ready follows the Tenant's, or says why there is no Tenant.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// Renewal records how the annotation allotment.dev/renewed-at was understood.
type Renewal struct {
	// The value of the annotation allotment.dev/renewed-at.
	Value string `json:"value"`
	// The moment from which the TTL counts. A value in the future counts from when it was first seen.
	At metav1.Time `json:"at"`
}

// SubtenantList is a list of Subtenants.
// +kubebuilder:object:root=true
type SubtenantList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Subtenant `json:"items"`
}
