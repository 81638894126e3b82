package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// MemberCluster is another cluster in which tenants also get their namespace
// and copies. A Tenant's memberSelector picks members by their labels.
// Deleting a MemberCluster leaves everything in that cluster as it is.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,categories=allotment
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Version,type=string,JSONPath=`.status.version`
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Message,type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type MemberCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// How to reach the member.
	Spec MemberClusterSpec `json:"spec"`
	// What Allotment last saw.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status MemberClusterStatus `json:"status,omitzero"`
}

// MemberClusterSpec says how to reach a member.
type MemberClusterSpec struct {
	// The Secret in the garden that holds the member's kubeconfig. While a MemberCluster refers to it, it
	// is never copied, even if it has the role label.
	KubeconfigSecretRef KubeconfigSecretRef `json:"kubeconfigSecretRef"`
}

// KubeconfigSecretRef names one key of a Secret in the garden.
type KubeconfigSecretRef struct {
	// The Secret's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	Name string `json:"name"`
	// The key in the Secret. Absent means "kubeconfig", or else Cluster API's "value".
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key,omitempty"`
}

// MemberClusterStatus is what Allotment last saw of a member.
type MemberClusterStatus struct {
	// The member's Kubernetes version.
	// +optional
	Version string `json:"version,omitempty"`
	// The generation that this status describes. It is -1 until Allotment has seen the object, so that deployment tools wait.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Ready follows a health probe.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// MemberClusterList is a list of MemberClusters.
// +kubebuilder:object:root=true
type MemberClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []MemberCluster `json:"items"`
}
