package plan

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Cluster is what has been observed in the hub or in one member.
type Cluster struct {
	// Member is the MemberCluster's name, and empty for the hub.
	Member string
	// Hub is what marks in a member call the hub, and empty in the hub itself.
	Hub string
	// Offline says that nothing is known of the cluster, so nothing can be done there.
	Offline bool

	Namespaces map[string]*Namespace
	// Objects has what bears the copy label, by namespace.
	Objects map[string]map[Name]*Object
	// Strays has the copies that have lost the copy label but still bear the role label.
	Strays map[string]map[Name]*Object
	// Accounts has the ServiceAccounts, by namespace.
	Accounts map[string]map[string]*Account
}

// NewCluster returns an empty cluster.
func NewCluster(member, hub string) *Cluster {
	return &Cluster{
		Member: member, Hub: hub,
		Namespaces: map[string]*Namespace{}, Objects: map[string]map[Name]*Object{},
		Strays: map[string]map[Name]*Object{}, Accounts: map[string]map[string]*Account{},
	}
}

// SetObject fills a slot, or empties it if o is nil.
func (c *Cluster) SetObject(slot Ref, o *Object) { setIn(c.Objects, slot.Namespace, slot.Local(), o) }

// SetStray is SetObject for Strays.
func (c *Cluster) SetStray(slot Ref, o *Object) { setIn(c.Strays, slot.Namespace, slot.Local(), o) }

// Have returns what is known to stand in a slot, or nil.
func (c *Cluster) Have(slot Ref) *Object {
	if o := c.Objects[slot.Namespace][slot.Local()]; o != nil {
		return o
	}
	return c.Strays[slot.Namespace][slot.Local()]
}

// SetAccount records a ServiceAccount, or forgets it if a is nil.
func (c *Cluster) SetAccount(namespace, name string, a *Account) {
	setIn(c.Accounts, namespace, name, a)
}

func setIn[K comparable, V any](all map[string]map[K]*V, namespace string, key K, value *V) {
	if value == nil {
		if delete(all[namespace], key); len(all[namespace]) == 0 {
			delete(all, namespace)
		}
		return
	}
	if all[namespace] == nil {
		all[namespace] = map[K]*V{}
	}
	all[namespace][key] = value
}

// Member is a MemberCluster and the state of the connection to it.
type Member struct {
	*v1alpha1.MemberCluster
	// Cluster is never nil. It is Offline until the member has been read in full.
	Cluster *Cluster
	// Problem says why the member is Offline. It is empty while the first attempt lasts.
	Problem Problem
}

// NewMember returns a member that has not been reached yet.
func NewMember(obj *v1alpha1.MemberCluster) *Member {
	m := &Member{MemberCluster: obj, Cluster: NewCluster(obj.Name, "")}
	m.Cluster.Offline = true
	// Until a probe says otherwise a member is as it was, so that a restart changes no status.
	if ready := meta.FindStatusCondition(obj.Status.Conditions, v1alpha1.ConditionReady); ready != nil && ready.Status == metav1.ConditionFalse {
		m.Problem = Problem{ready.Reason, ready.Message}
	}
	return m
}

// Cluster returns the hub for "", else the member's cluster, or nil if there is no such member.
func (w *World) Cluster(member string) *Cluster {
	if member == "" {
		return w.Hub
	}
	if m := w.Members[member]; m != nil {
		return m.Cluster
	}
	return nil
}

// Problem is a reason for Ready=False, with its message. The zero value is none.
type Problem struct {
	Reason  string
	Message string
}

// Exists says whether there is a problem.
func (p Problem) Exists() bool { return p.Reason != "" }

// Namespace is a namespace's metadata.
type Namespace struct {
	Metadata
	UID         types.UID
	Version     string
	Owners      []metav1.OwnerReference
	Terminating bool
}

// ReadNamespace keeps what planning needs of a namespace.
func ReadNamespace(obj metav1.Object) *Namespace {
	return &Namespace{
		Metadata: Metadata{obj.GetLabels(), WithoutLastApplied(obj.GetAnnotations())},
		UID:      obj.GetUID(), Version: obj.GetResourceVersion(),
		Owners: obj.GetOwnerReferences(), Terminating: obj.GetDeletionTimestamp() != nil,
	}
}

// WithoutLastApplied drops kubectl's copy of the whole object, which would only take memory.
func WithoutLastApplied(annotations map[string]string) map[string]string {
	if _, ok := annotations[corev1.LastAppliedConfigAnnotation]; ok {
		annotations = maps.Clone(annotations)
		delete(annotations, corev1.LastAppliedConfigAnnotation)
	}
	return annotations
}

func (n *Namespace) active() bool { return n != nil && !n.Terminating }

// OwnedBy says whether the namespace goes when this Tenant does.
func (n *Namespace) OwnedBy(t *v1alpha1.Tenant) bool {
	return n != nil && ownedBy(n.Owners, t)
}

func ownedBy(owners []metav1.OwnerReference, t *v1alpha1.Tenant) bool {
	return slices.ContainsFunc(owners, func(o metav1.OwnerReference) bool { return o.UID == t.UID })
}

func controllerOf(owners []metav1.OwnerReference) *metav1.OwnerReference {
	for i, owner := range owners {
		if owner.Controller != nil && *owner.Controller {
			return &owners[i]
		}
	}
	return nil
}
