package world

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// ClusterContents is what exists in the hub or in one member.
type ClusterContents struct {
	tenancy.ClusterNamespaces
	// Offline says that nothing is known of the cluster, so nothing can be done there.
	Offline bool

	// Unlabelled has the copies that have lost the copy label but still bear the role label.
	Unlabelled map[string]map[object.Name]*Object
	// Accounts has the ServiceAccounts, by namespace. It is changed through SetAccount.
	Accounts map[string]map[string]*Account
	Defaults Defaults

	// PullSecrets has, for each namespace, the copies that ask to be in imagePullSecrets.
	PullSecrets index.Sets[string, string]
	// labelled has the objects that bear the copy label, by kind, namespace and name.
	labelled map[kinds.ID]map[string]map[string]*Object
	// listedBy has, for each Secret, the ServiceAccounts to which we have added it.
	listedBy index.Sets[object.Key, string]
}

// NewClusterContents returns an empty cluster.
func NewClusterContents(id cluster.ID, hubID string) *ClusterContents {
	return &ClusterContents{
		ClusterNamespaces: tenancy.ClusterNamespaces{ID: id, HubID: hubID, Namespaces: map[string]*tenancy.Namespace{}},
		labelled:          map[kinds.ID]map[string]map[string]*Object{}, Unlabelled: map[string]map[object.Name]*Object{},
		Accounts: map[string]map[string]*Account{}, PullSecrets: index.Sets[string, string]{},
		listedBy: index.Sets[object.Key, string]{}, Defaults: Defaults{},
	}
}

// OfflineClusterContents returns the empty contents of a member of which nothing is known.
func OfflineClusterContents(id cluster.ID) *ClusterContents {
	c := NewClusterContents(id, "")
	c.Offline = true
	return c
}

// SetObject records an object that has the copy label, or forgets it if o is nil.
func (c *ClusterContents) SetObject(key object.Key, o *Object) {
	index.PutOrDelete(c.TableOf(key.Kind), key.Namespace, key.Name, o)
	c.Reindex(key)
}

// TableOf returns a kind's labelled objects, by namespace and name, for a cache to keep current in place of SetObject.
// The cache must call Reindex after each change.
func (c *ClusterContents) TableOf(kind kinds.ID) map[string]map[string]*Object {
	if c.labelled[kind] == nil {
		c.labelled[kind] = map[string]map[string]*Object{}
	}
	return c.labelled[kind]
}

// Labelled returns the object with the copy label that exists under a key, or nil.
func (c *ClusterContents) Labelled(key object.Key) *Object {
	return c.labelled[key.Kind][key.Namespace][key.Name]
}

// LabelledIn yields a namespace's objects that have the copy label, in no fixed order.
func (c *ClusterContents) LabelledIn(namespace string) iter.Seq2[object.Name, *Object] {
	return func(yield func(object.Name, *Object) bool) {
		for kind, table := range c.labelled {
			for name, o := range table[namespace] {
				if !yield(object.Name{Kind: kind, Name: name}, o) {
					return
				}
			}
		}
	}
}

// LabelledAs yields the objects of one name that have the copy label, in no fixed order.
func (c *ClusterContents) LabelledAs(name object.Name) iter.Seq2[object.Key, *Object] {
	return func(yield func(object.Key, *Object) bool) {
		for namespace, objects := range c.labelled[name.Kind] {
			if o := objects[name.Name]; o != nil && !yield(name.In(namespace), o) {
				return
			}
		}
	}
}

// NamespacesWithObjects returns the namespaces that have a labelled object, or a copy that has lost its label.
func (c *ClusterContents) NamespacesWithObjects() sets.Set[string] {
	names := sets.KeySet(c.Unlabelled)
	for _, table := range c.labelled {
		names.Insert(slices.Collect(maps.Keys(table))...)
	}
	return names
}

// ObjectsIn returns a namespace's objects with the copy label, and its copies that have lost that label.
func (c *ClusterContents) ObjectsIn(namespace string) map[object.Name]*Object {
	objects := map[object.Name]*Object{}
	maps.Copy(objects, c.Unlabelled[namespace])
	maps.Insert(objects, c.LabelledIn(namespace))
	return objects
}

// Reindex brings the index of pull secrets up to date for one key.
func (c *ClusterContents) Reindex(key object.Key) {
	if key.Kind != kinds.Secrets {
		return
	}
	if o := c.Lookup(key); o.IsCopy(c.HubID) && o.Annotations[v1alpha1.AnnotationPulledBy] != "" {
		c.PullSecrets.Insert(key.Namespace, key.Name)
	} else {
		c.PullSecrets.Delete(key.Namespace, key.Name)
	}
}

// SetUnlabelled records a copy that has lost the copy label, or forgets it if o is nil.
func (c *ClusterContents) SetUnlabelled(key object.Key, o *Object) {
	index.PutOrDelete(c.Unlabelled, key.Namespace, key.Local(), o)
	c.Reindex(key)
}

// Lookup returns the object that is known to exist under a key, or nil.
func (c *ClusterContents) Lookup(key object.Key) *Object {
	return cmp.Or(c.Labelled(key), c.Unlabelled[key.Namespace][key.Local()])
}

// SetAccount records a ServiceAccount, or forgets it if a is nil.
func (c *ClusterContents) SetAccount(namespace, name string, a *Account) {
	if old := c.Accounts[namespace][name]; old != nil {
		for _, secret := range old.Added {
			c.listedBy.Delete(SecretKey(namespace, secret), name)
		}
	}
	index.PutOrDelete(c.Accounts, namespace, name, a)
	if a != nil {
		for _, secret := range a.Added {
			c.listedBy.Insert(SecretKey(namespace, secret), name)
		}
	}
}

// IsPullSecret says whether a change under this key can change a ServiceAccount's imagePullSecrets.
func (c *ClusterContents) IsPullSecret(key object.Key) bool {
	return key.Kind == kinds.Secrets && (c.PullSecrets[key.Namespace].Has(key.Name) || len(c.listedBy[key]) > 0)
}

// SecretKey returns the key of a Secret.
func SecretKey(namespace, name string) object.Key {
	return object.Key{Kind: kinds.Secrets, Namespace: namespace, Name: name}
}
