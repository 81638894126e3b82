package plan

import (
	"cmp"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/budget"
	"github.com/allotment-dev/allotment/pkg/internal/index"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// Cluster is what exists in the hub or in one member.
type Cluster struct {
	tenancy.Cluster
	// Offline says that nothing is known of the cluster, so nothing can be done there.
	Offline bool

	// Objects has what bears the copy label, by namespace. It is changed through SetObject.
	Objects map[string]map[object.Name]*Object
	// Unlabelled has the copies that have lost the copy label but still bear the role label.
	Unlabelled map[string]map[object.Name]*Object
	// Accounts has the ServiceAccounts, by namespace. It is changed through SetAccount.
	Accounts map[string]map[string]*Account
	// Ledger has the ResourceQuotas of budgets. It is nil for a command, which plans as if all were in force.
	Ledger *budget.Ledger

	// pullSecrets has, for each namespace, the copies that ask to be in imagePullSecrets.
	pullSecrets index.Sets[string, string]
	// listedBy has, for each Secret, the ServiceAccounts to which we have added it.
	listedBy  index.Sets[object.Key, string]
	defaulted map[object.Key]defaulted
}

// NewCluster returns an empty cluster.
func NewCluster(id cluster.ID, hubID string) *Cluster {
	return &Cluster{
		Cluster: tenancy.Cluster{ID: id, HubID: hubID, Namespaces: map[string]*tenancy.Namespace{}},
		Objects: map[string]map[object.Name]*Object{}, Unlabelled: map[string]map[object.Name]*Object{},
		Accounts: map[string]map[string]*Account{}, pullSecrets: index.Sets[string, string]{},
		listedBy: index.Sets[object.Key, string]{}, defaulted: map[object.Key]defaulted{},
	}
}

// OfflineCluster stands for a member of which nothing is known.
func OfflineCluster(id cluster.ID) *Cluster {
	c := NewCluster(id, "")
	c.Offline = true
	return c
}

// SetObject records an object that has the copy label, or forgets it if o is nil.
func (c *Cluster) SetObject(key object.Key, o *Object) {
	index.PutOrDelete(c.Objects, key.Namespace, key.Local(), o)
	c.indexPullSecret(key)
}

func (c *Cluster) indexPullSecret(key object.Key) {
	if key.Kind != kinds.Secrets {
		return
	}
	if o := c.Have(key); o.IsCopy(c.HubID) && o.Annotations[v1alpha1.AnnotationPulledBy] != "" {
		c.pullSecrets.Insert(key.Namespace, key.Name)
	} else {
		c.pullSecrets.Delete(key.Namespace, key.Name)
	}
}

// SetUnlabelled is SetObject for Unlabelled.
func (c *Cluster) SetUnlabelled(key object.Key, o *Object) {
	index.PutOrDelete(c.Unlabelled, key.Namespace, key.Local(), o)
	c.indexPullSecret(key)
}

// Have returns the object that is known to exist under a key, or nil.
func (c *Cluster) Have(key object.Key) *Object {
	return cmp.Or(c.Objects[key.Namespace][key.Local()], c.Unlabelled[key.Namespace][key.Local()])
}

// SetAccount records a ServiceAccount, or forgets it if a is nil.
func (c *Cluster) SetAccount(namespace, name string, a *Account) {
	if old := c.Accounts[namespace][name]; old != nil {
		for _, secret := range old.Added {
			c.listedBy.Delete(secretKey(namespace, secret), name)
		}
	}
	index.PutOrDelete(c.Accounts, namespace, name, a)
	if a != nil {
		for _, secret := range a.Added {
			c.listedBy.Insert(secretKey(namespace, secret), name)
		}
	}
}

// IsPullSecret says whether a change under this key can change a ServiceAccount's imagePullSecrets.
func (c *Cluster) IsPullSecret(key object.Key) bool {
	return key.Kind == kinds.Secrets && (c.pullSecrets[key.Namespace].Has(key.Name) || len(c.listedBy[key]) > 0)
}

func secretKey(namespace, name string) object.Key {
	return object.Key{Kind: kinds.Secrets, Namespace: namespace, Name: name}
}
