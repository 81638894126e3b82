package tenancy

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// OwnedBy says whether the namespace has an owner reference to this Tenant, and so is deleted with it.
func (n *Namespace) OwnedBy(t *v1alpha1.Tenant) bool {
	return n != nil && HasOwner(n.Owners, t)
}

// HasOwner says whether a Tenant is among the owners.
func HasOwner(owners []metav1.OwnerReference, t *v1alpha1.Tenant) bool {
	return slices.ContainsFunc(owners, func(o metav1.OwnerReference) bool { return o.UID == t.UID })
}

// ControllerOf returns the owner that is the controller, or nil.
func ControllerOf(owners []metav1.OwnerReference) *metav1.OwnerReference {
	for i, owner := range owners {
		if owner.Controller != nil && *owner.Controller {
			return &owners[i]
		}
	}
	return nil
}

// WithOwner returns owners with or without the Tenant as the controller.
func WithOwner(owners []metav1.OwnerReference, t *v1alpha1.Tenant, owned bool) []metav1.OwnerReference {
	owners = slices.DeleteFunc(slices.Clone(owners), func(o metav1.OwnerReference) bool { return o.UID == t.UID })
	if owned {
		owners = append(owners, *metav1.NewControllerRef(t, v1alpha1.GroupVersion.WithKind("Tenant")))
	}
	return owners
}
