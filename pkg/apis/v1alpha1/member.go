package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Annotations that `allotment join` and `allotment leave` write. They are a stored format: every later version reads them.
const (
	// AnnotationTokenTTL is the lifetime that the hub asks for when it renews a bound token, such as "24h0m0s". It is on
	// the kubeconfig Secret. In the member it is on the Secret to which the token is bound, once the hub has that token.
	AnnotationTokenTTL = Prefix + "token-ttl"
	// AnnotationSwitchingToken is "true" on a kubeconfig Secret from the write that gives it a bound token in place of
	// the permanent one, until `allotment join` has dealt with the permanent one.
	AnnotationSwitchingToken = Prefix + "switching-token"
	// AnnotationLeaving is on a MemberCluster while `allotment leave` is under way, and keeps the hub out of that member.
	// It is "true", or LeavingKeepsCopies.
	AnnotationLeaving = Prefix + "leaving"
	// AnnotationHubLeft is "true" on a namespace in a member that the namespace's hub has left.
	AnnotationHubLeft = Prefix + "hub-left"
)

// LeavingKeepsCopies is the value of AnnotationLeaving under `allotment leave --keep-copies`.
const LeavingKeepsCopies = "keep-copies"

// ConditionTokenRenewed is a condition of a MemberCluster that has joined with --token-ttl. It is False from the
// moment that a renewal is overdue, while Ready is still True.
const ConditionTokenRenewed = "TokenRenewed"

// Further reasons of a MemberCluster's conditions.
const (
	// ReasonLeaving is a reason of Ready.
	ReasonLeaving = "Leaving"
	// ReasonTokenCurrent and ReasonTokenExpiring are reasons of ConditionTokenRenewed.
	ReasonTokenCurrent  = "TokenCurrent"
	ReasonTokenExpiring = "TokenExpiring"
	// ReasonTokenExpired is a reason of both conditions.
	ReasonTokenExpired = "TokenExpired"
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
