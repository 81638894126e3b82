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
	Status SubtenantStatus `json:"status,omitzero"`
}

// SubtenantSpec is all that a team may choose.
type SubtenantSpec struct {
	// The roles of the sources that the new tenant gets, out of those that its
	// parent admits. Absent means all of them and [] means none.
	// +optional
	Roles Roles `json:"roles,omitzero"`
}

// SubtenantStatus is what Allotment last saw of a self-made tenant.
type SubtenantStatus struct {
	// The new tenant's namespace.
	// +optional
	Namespace string `json:"namespace,omitempty"`
	// The generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Ready follows the Tenant's, or says why there is no Tenant.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// SubtenantList is a list of Subtenants.
// +kubebuilder:object:root=true
type SubtenantList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Subtenant `json:"items"`
}
