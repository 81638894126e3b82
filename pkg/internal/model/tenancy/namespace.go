package tenancy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// ClusterNamespaces is the namespaces of the hub or of one member.
type ClusterNamespaces struct {
	ID cluster.ID
	// HubID is the value of the hub annotation on all that we write in a member. It is empty in the hub.
	HubID      string
	Namespaces map[string]*Namespace
}

// Namespace is a namespace's metadata.
type Namespace struct {
	object.Metadata
	UID         types.UID
	Version     string
	Owners      []metav1.OwnerReference
	Terminating bool
	// writtenByUs says that the controller has made or changed this very object.
	writtenByUs bool
	// formerTenant is the UID of the Tenant that had the namespace before the present one, if this process saw the
	// change.
	formerTenant string
}

// ReadNamespace keeps what planning needs of a namespace.
func ReadNamespace(obj metav1.Object) *Namespace {
	return &Namespace{
		Metadata: object.Metadata{Labels: obj.GetLabels(), Annotations: object.WithoutLastApplied(obj.GetAnnotations())},
		UID:      obj.GetUID(), Version: obj.GetResourceVersion(),
		Owners: obj.GetOwnerReferences(), Terminating: obj.GetDeletionTimestamp() != nil,
		// A backup tool may restore the entries of managedFields, but with their old times.
		writtenByUs: slices.ContainsFunc(obj.GetManagedFields(), func(e metav1.ManagedFieldsEntry) bool {
			return e.Manager == object.FieldManager && e.Time != nil && !e.Time.Time.Before(obj.GetCreationTimestamp().Time)
		}),
	}
}

// Active says whether the namespace exists and is not being deleted.
func (n *Namespace) Active() bool { return n != nil && !n.Terminating }

// rememberFormerTenant sets formerTenant on a new version of a namespace, from the version before.
func (n *Namespace) rememberFormerTenant(old *Namespace) {
	if n == nil || old == nil || n == old || old.UID != n.UID {
		return
	}
	n.formerTenant = old.formerTenant
	if old.Annotations[v1alpha1.AnnotationTenantUID] != n.Annotations[v1alpha1.AnnotationTenantUID] {
		n.formerTenant = old.Annotations[v1alpha1.AnnotationTenantUID]
	}
}

// BelongsOrBelongedTo says whether the namespace is or was that of a Tenant whose UID starts like this.
func (n *Namespace) BelongsOrBelongedTo(uid string) bool {
	return n != nil && uid != "" && (strings.HasPrefix(n.Annotations[v1alpha1.AnnotationTenantUID], uid) || strings.HasPrefix(n.formerTenant, uid))
}

// ChainNames returns the names of the namespace's tenant and of its ancestors, nearest first. It reads them from the depth
// labels, so it works when the Tenants are gone.
func (n *Namespace) ChainNames() (names []string) {
	depths := map[string]int{}
	for key, value := range n.Labels {
		if name, isDepth := strings.CutSuffix(key, v1alpha1.LabelDepthSuffix); isDepth {
			depths[name], _ = strconv.Atoi(value) // We write only numbers.
			names = append(names, name)
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(depths[a], depths[b]) })
	return names
}

// Object returns the namespace as far as it is known, to be the base of a patch.
func (n *Namespace) Object(name string) *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name: name, UID: n.UID, ResourceVersion: n.Version, Labels: n.Labels, Annotations: n.Annotations, OwnerReferences: n.Owners,
	}}
}
