// Package readers works out whom RBAC lets read an object, or run a pod beside it.
//
// Start with RBAC in rbac.go, which holds one cluster's roles and bindings. role.go has the rights that count, and
// components.go tells Kubernetes' own readers from the others.
package readers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Way is how a subject can get at an object's content.
type Way string

// The ways, from the most direct.
const (
	// Read means that the subject may get, list or watch the object.
	Read Way = "read"
	// RunPod means that the subject may run, change or enter a pod beside the object, and a pod can mount it.
	RunPod Way = "pod"
	// Perhaps is for a list that also has the subjects whose role could not be read.
	Perhaps Way = "perhaps"
)

// Reader is a subject that can get at an object, with a binding that lets it.
type Reader struct {
	v1alpha1.Subject
	// Can is empty for a subject whose role could not be read.
	Can Way `json:"can,omitempty"`
	// Binding is the name of the RoleBinding or ClusterRoleBinding. It refers to either ClusterRole or Role.
	Binding     string `json:"binding"`
	ClusterRole string `json:"clusterRole,omitempty"`
	Role        string `json:"role,omitempty"`
	// Tenant is set if the binding was made from that Tenant's spec.access.
	Tenant string `json:"tenant,omitempty"`
}

// String names the subject, as in "Group payments" or "ServiceAccount tenant-shop/api".
func (r Reader) String() string {
	return r.Kind + " " + strings.TrimPrefix(r.Namespace+"/"+r.Name, "/")
}

// onePerSubject sorts readers by subject, and keeps the binding that says most about each: the one with the most direct
// way, and of those one that was made from spec.access.
func onePerSubject(all []Reader) []Reader {
	rank := func(r Reader) (n int) {
		if r.Can != Read {
			n += 2
		}
		if r.Tenant == "" {
			n++
		}
		return n
	}
	slices.SortFunc(all, func(a, b Reader) int {
		return cmp.Or(
			cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name),
			cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Binding, b.Binding),
		)
	})
	return slices.CompactFunc(all, func(a, b Reader) bool { return a.Subject == b.Subject })
}

// without drops the readers whose subject is among the others.
func without(all, others []Reader) []Reader {
	return slices.DeleteFunc(all, func(r Reader) bool {
		return slices.ContainsFunc(others, func(other Reader) bool { return other.Subject == r.Subject })
	})
}
