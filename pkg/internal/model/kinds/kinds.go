// Package kinds knows how the kinds of Kubernetes object differ when they are copied: which fields are content, which
// belong to other writers, when an update is impossible, and what is never copied. Start reading at Kind.Read.
package kinds

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// ID is a resource with its group, as in "networkpolicies.networking.k8s.io".
type ID string

// The kinds whose copies need special treatment.
const (
	Secrets         ID = "secrets"
	ConfigMaps      ID = "configmaps"
	ServiceAccounts ID = "serviceaccounts"
	ResourceQuotas  ID = "resourcequotas"
	RoleBindings    ID = "rolebindings.rbac.authorization.k8s.io"
	Roles           ID = "roles.rbac.authorization.k8s.io"
)

// The kinds of workload that can be restarted.
const (
	Deployments  ID = "deployments.apps"
	StatefulSets ID = "statefulsets.apps"
	DaemonSets   ID = "daemonsets.apps"
	Rollouts     ID = "rollouts.argoproj.io"
)

// Workloads lists the kinds that can be restarted and that every cluster has. Rollouts are not among them.
var Workloads = []ID{Deployments, StatefulSets, DaemonSets}

// Rollout is where a cluster with Argo Rollouts serves them.
var Rollout = Kind{ID: Rollouts, GVK: schema.GroupVersionKind{Group: "argoproj.io", Version: "v1alpha1", Kind: "Rollout"}}

// IsWorkload says whether objects of this kind can be restarted.
func (id ID) IsWorkload() bool { return id == Rollouts || slices.Contains(Workloads, id) }

// Keyed lists the kinds whose content is a set of keys.
var Keyed = []ID{Secrets, ConfigMaps}

// WithKeys returns the kind of Secrets or of ConfigMaps. Every cluster has those, so it takes no discovery.
func WithKeys(id ID) Kind {
	if id == Secrets {
		return Kind{ID: id, GVK: corev1.SchemeGroupVersion.WithKind("Secret")}
	}
	return Kind{ID: id, GVK: corev1.SchemeGroupVersion.WithKind("ConfigMap")}
}

// Kind is a namespaced resource that the cluster serves.
type Kind struct {
	ID  ID
	GVK schema.GroupVersionKind
	// HasStatus says that status is a subresource, which an update leaves alone.
	HasStatus bool
	// Shared says that the kind is in --kinds. RoleBindings are watched even if not, for spec.access.
	Shared bool
	// FromTenants says that the kind is in --tenant-kinds too.
	FromTenants bool
}

// Copied returns those of the kinds that are in --kinds, sorted.
func Copied(all map[ID]Kind) []ID {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(id ID) bool { return !all[id].Shared })
}

// Object is any Kubernetes object.
type Object interface {
	metav1.Object
	runtime.Object
}

// New returns an empty object. Secrets and ConfigMaps are typed, so that they
// travel as protobuf; the content of other kinds is just their fields.
func (k Kind) New() Object {
	switch k.ID {
	case Secrets:
		return &corev1.Secret{}
	case ConfigMaps:
		return &corev1.ConfigMap{}
	default:
		u := &unstructured.Unstructured{}
		u.SetGroupVersionKind(k.GVK)
		return u
	}
}

// GroupResource splits the ID.
func (id ID) GroupResource() schema.GroupResource { return schema.ParseGroupResource(string(id)) }

// HasKeys says whether content of this kind is a set of keys.
func (id ID) HasKeys() bool { return id == Secrets || id == ConfigMaps }

// Resource returns where the API serves the kind.
func (k Kind) Resource() schema.GroupVersionResource {
	return k.GVK.GroupVersion().WithResource(k.ID.GroupResource().Resource)
}

// Singular spells the kind as a command takes it in KIND/NAME: "secret", or "networkpolicy.networking.k8s.io".
func (k Kind) Singular() string { return strings.ToLower(k.GVK.GroupKind().String()) }
