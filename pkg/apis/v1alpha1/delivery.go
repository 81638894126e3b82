package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Delivery shows how far a source has got. Allotment writes one beside each
// source, named <kind>.<name>. It holds no content, so it can be shown to
// people who may not read Secrets. That of a protected source stays for as long
// as copies are held, even if the source is gone.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:categories=allotment
// +kubebuilder:printcolumn:name=Role,type=string,JSONPath=`.status.role`
// +kubebuilder:printcolumn:name=Wanted,type=integer,JSONPath=`.status.wanted`
// +kubebuilder:printcolumn:name=Current,type=integer,JSONPath=`.status.current`
// +kubebuilder:printcolumn:name=Failed,type=integer,JSONPath=`.status.failed`
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Changed,type=date,priority=1,JSONPath=`.status.changedAt`
// +kubebuilder:printcolumn:name=Expires,type=string,priority=1,JSONPath=`.status.expiresAt`
// +kubebuilder:printcolumn:name=Wave,type=integer,priority=1,JSONPath=`.status.wave.open`
// +kubebuilder:printcolumn:name=Message,type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type Delivery struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// The source's progress, written at most once a second.
	// +optional
	Status DeliveryStatus `json:"status,omitzero"`
}

// DeliveryStatus counts the copies of one version of a source.
type DeliveryStatus struct {
	// The source's role.
	// +optional
	Role string `json:"role,omitempty"`
	// Who the source is for. With it, `allotment explain` works without the right to read the source. It
	// is absent if the source is invalid, or if it would take more than 2 KiB.
	// +optional
	Audience *DeliveryAudience `json:"audience,omitempty"`
	// The resourceVersion of the source that this status describes.
	// +optional
	SourceVersion string `json:"sourceVersion,omitempty"`
	// How many copies there should be, over all shares, in the hub and in members.
	// +optional
	Wanted int32 `json:"wanted"`
	// How many of the wanted copies match sourceVersion.
	// +optional
	Current int32 `json:"current"`
	// How many copies could not be written or removed, conflicts included.
	// +optional
	Failed int32 `json:"failed"`
	// How many copies of a protected source are no longer wanted, and stay until
	// someone confirms their removal.
	// +optional
	RemovalHeld int32 `json:"removalHeld,omitempty"`
	// Up to five of the targets that failed.
	// +optional
	// +listType=atomic
	Failing []DeliveryTarget `json:"failing,omitempty"`
	// Up to five of the targets that are behind and have not failed.
	// +optional
	// +listType=atomic
	Pending []DeliveryTarget `json:"pending,omitempty"`
	// Since when no copy has had other content than that of sourceVersion. `allotment wait --unused` goes
	// by it.
	// +optional
	DeliveredAt *metav1.MicroTime `json:"deliveredAt,omitempty"`

	DeliveryLifetime `json:",inline"`

	// The names that copies have, or once had, other than the source's own. A pod
	// may still hold a value that it read under one of them.
	// +optional
	// +listType=atomic
	CopyNames []string `json:"copyNames,omitempty"`
	// Where the source's waves stand. It is absent for a source without waves.
	// +optional
	Wave *DeliveryWave `json:"wave,omitempty"`
	// The workloads that the controller restarts for this source. It is absent if there are none.
	// +optional
	Workloads *DeliveryWorkloads `json:"workloads,omitempty"`
	// Ready is True, with the reason Delivered, when every recipient has sourceVersion. Overdue and Expiring are
	// there only while they are true.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// DeliveryLifetime says how old a source's content is, and when it ends.
type DeliveryLifetime struct {
	// When the source's content last changed. An edit of its metadata does not move it.
	// +optional
	ChangedAt *metav1.Time `json:"changedAt,omitempty"`
	// Says that Allotment met the content already made, so that it is at least as old as changedAt says.
	// +optional
	MayBeOlder bool `json:"mayBeOlder,omitempty"`
	// A late moment at which the source had the content of changedAt. A new leader goes by it.
	// +optional
	ContentSeenAt *metav1.MicroTime `json:"contentSeenAt,omitempty"`
	// When the content passes the annotation allotment.dev/max-age.
	// +optional
	OverdueAt *metav1.Time `json:"overdueAt,omitempty"`
	// The earliest of a certificate's end, a lease's end and the annotation allotment.dev/expires-at.
	// +optional
	ExpiresAt *metav1.Time `json:"expiresAt,omitempty"`
	// What expiresAt comes from: Certificate, Lease or Annotation.
	// +optional
	ExpiresBy ExpiresBy `json:"expiresBy,omitempty"`
	// From when the source counts as Expiring.
	// +optional
	ExpiringAt *metav1.Time `json:"expiringAt,omitempty"`
	// The last few contents that had an end, the oldest first. A pod that has not been restarted may still hold one.
	// +optional
	// +listType=atomic
	Earlier []EarlierContent `json:"earlier,omitempty"`
}

// EarlierContent is a content that a source has had.
type EarlierContent struct {
	// When the source got its next content.
	ReplacedAt metav1.Time `json:"replacedAt"`
	// When it ends. In the first entry, that also covers the contents for which the list has no room.
	ExpiresAt metav1.Time `json:"expiresAt"`
}

// ExpiresBy says what ends a source's content.
type ExpiresBy string

// The values of status.expiresBy.
const (
	ExpiresByCertificate ExpiresBy = "Certificate"
	ExpiresByLease       ExpiresBy = "Lease"
	ExpiresByAnnotation  ExpiresBy = "Annotation"
)

// DeliveryAudience repeats the annotations that say who gets a source, for people who may not read the source.
type DeliveryAudience struct {
	// Whether the source is required, so that spec.roles does not apply.
	// +optional
	Required bool `json:"required,omitempty"`
	// One entry for each suffix that the source's annotations use.
	// +listType=atomic
	Shares []DeliveryShare `json:"shares"`
}

// DeliveryShare is one audience of a source. One that names nobody is for all tenants.
type DeliveryShare struct {
	// What follows the dot in this share's annotations.
	// +optional
	Suffix string `json:"suffix,omitempty"`
	// The annotation allotment.dev/tenants.
	// +optional
	Tenants string `json:"tenants,omitempty"`
	// The annotation allotment.dev/namespaces.
	// +optional
	Namespaces string `json:"namespaces,omitempty"`
	// The annotation allotment.dev/namespace-selector.
	// +optional
	NamespaceSelector string `json:"namespaceSelector,omitempty"`
	// The annotation allotment.dev/rename.
	// +optional
	Rename string `json:"rename,omitempty"`
}

// DeliveryWave says how far the present content of a source has been let out.
type DeliveryWave struct {
	// Identifies the rotation, so that a promotion counts for this one alone.
	Revision string `json:"revision"`
	// The last wave that is open, counted from 1. It is 0 while even the first is shut.
	Open int32 `json:"open"`
	// How many waves there are. The last is all recipients that no selector names.
	Total int32 `json:"total"`
	// How many copies keep the old value until a later wave opens.
	// +optional
	Waiting int32 `json:"waiting,omitempty"`
	// When the rotation began.
	// +optional
	StartedAt *metav1.Time `json:"startedAt,omitempty"`
	// Since when all the open waves have been well. The soak counts from here.
	// +optional
	WellSince *metav1.MicroTime `json:"wellSince,omitempty"`
	// The waves that proved nothing, because no workload in them took up the new value.
	// +optional
	// +listType=atomic
	Unproven []int32 `json:"unproven,omitempty"`
	// A few of the tenants and workloads that the waves do not wait for, and why.
	// +optional
	// +listType=atomic
	Ignored []DeliveryTarget `json:"ignored,omitempty"`
}

// DeliveryWorkloads counts the workloads with the label allotment.dev/on-rotation=restart that use a copy.
type DeliveryWorkloads struct {
	// How many workloads there are, leaving out those that are never restarted.
	Wanted int32 `json:"wanted"`
	// How many workloads need no restart, or have finished it.
	Current int32 `json:"current"`
	// How many workloads could not be restarted, or have passed their progress deadline.
	Failed int32 `json:"failed"`
}

// TargetWorkload is the reason of a DeliveryTarget that is about a workload, and not about its copy.
const TargetWorkload = "Workload"

// DeliveryTarget is a place where a copy is not as it should be.
type DeliveryTarget struct {
	// The MemberCluster's name. It is absent for the hub.
	// +optional
	Member string `json:"member,omitempty"`
	// The namespace that the copy belongs in.
	Namespace string `json:"namespace"`
	// Why the target is listed, in a word.
	// +optional
	Reason string `json:"reason,omitempty"`
	// Why the target is listed, and what to do.
	// +optional
	Message string `json:"message,omitempty"`
}

// DeliveryList is a list of Deliveries.
// +kubebuilder:object:root=true
type DeliveryList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Delivery `json:"items"`
}
