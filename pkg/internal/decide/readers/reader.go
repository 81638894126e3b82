// Package readers works out whom RBAC lets read an object.
package readers

import (
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Way is how a subject can get at an object's content.
type Way string

// The ways, from the most direct.
const (
	// Read means that the subject may get, list or watch the object.
	Read Way = "read"
	// RunPod means that the subject may run a pod beside the object, and a pod can mount it.
	RunPod Way = "pod"
)

// Reader is a subject that can get at an object, with a binding that lets it.
type Reader struct {
	v1alpha1.Subject
	Can Way `json:"can"`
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
