// Package v1alpha1 holds Allotment's API: its kinds, the names of its labels
// and annotations, and the reasons in its conditions.
//
// +kubebuilder:object:generate=true
// +groupName=allotment.dev
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of every kind in this package.
var GroupVersion = schema.GroupVersion{Group: "allotment.dev", Version: "v1alpha1"}

// AddToScheme registers every kind in this package.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion,
		&Tenant{}, &TenantList{},
		&Subtenant{}, &SubtenantList{},
		&Delivery{}, &DeliveryList{},
		&MemberCluster{}, &MemberClusterList{},
		&VaultSecret{}, &VaultSecretList{},
	)
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
