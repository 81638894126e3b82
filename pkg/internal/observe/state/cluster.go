package state

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// TeamLimit is how many bytes the cache keeps for one team, of each resource that teams can write.
const TeamLimit = 2 << 20

// entryBytes is about what the cache needs for an object, beside the object's own lists and maps.
const entryBytes = 256

// Cluster observes the hub, or a member for as long as one connection to it lasts.
type Cluster struct {
	Client *kube.Client
	// Namespaces and Accounts take in the replies to writes.
	Namespaces *cache.Store[*corev1.Namespace, *tenancy.Namespace]
	Accounts   *cache.Store[*corev1.ServiceAccount, *world.Account]

	state   *State
	planner copies.Planner

	// guard guards the rest. The hub's namespaces decide who gets what everywhere, so the world's lock guards those.
	guard    *cache.Guard[Change]
	contents *world.Contents
	byKind   map[kinds.ID]*Copies
	// quotas outlasts each store of NewQuotaStore, so that the next one notices what has been deleted meanwhile.
	quotas cache.Table[*budget.Quota]
	ledger *budget.Ledger
}

func (s *State) newCluster(client *kube.Client, contents *world.Contents) *Cluster {
	c := &Cluster{
		Client: client, guard: cache.NewGuard(s.recordAndPublish), contents: contents, byKind: map[kinds.ID]*Copies{},
		quotas: cache.Table[*budget.Quota]{}, ledger: budget.NewLedger(), state: s,
	}
	c.planner = s.live.Planner(c.ledger)
	c.Namespaces, c.Accounts = c.newNamespaceStore(), c.newAccountStore()
	return c
}

// ID says which cluster this is.
func (c *Cluster) ID() cluster.ID { return c.contents.ID }

// Rules returns the settings.
func (c *Cluster) Rules() *settings.Rules { return c.state.Rules() }

// HubID is what marks in a member call the hub.
func (c *Cluster) HubID() string { return c.contents.HubID }

// withWorld is a cluster's lock for a writer that reads the world too.
type withWorld struct{ *Cluster }

func (l withWorld) Read(f func()) { l.guard.Read(f) }

func (l withWorld) Write(f func()) {
	var changes []Change
	l.state.guard.Read(func() { changes = l.guard.WriteSilently(f) })
	for _, change := range changes {
		l.state.changes.Publish(change)
	}
}

// TeamLimit returns the limit for a resource that teams can write.
func (c *Cluster) TeamLimit() *cache.Limit {
	teamOf := func(namespace string) string { return tenancy.TeamOfNamespace(c.Rules(), namespace) }
	return &cache.Limit{
		Bytes: TeamLimit, GroupOf: teamOf,
		Changed: func(namespace string) {
			// The team's own Tenant reports on its self-made tenants too.
			for _, name := range slices.Concat(c.state.Claimants(namespace), c.state.Claimants(teamOf(namespace))) {
				c.state.changes.Publish(tenantChange(name))
			}
		},
	}
}

func (c *Cluster) watchNamespacesAndAccounts(ctx context.Context) {
	c.Watch(ctx, kinds.Namespaces, c.Namespaces)
	c.Watch(ctx, kinds.ServiceAccounts, c.Accounts)
}

func (c *Cluster) newNamespaceStore() *cache.Store[*corev1.Namespace, *tenancy.Namespace] {
	s, id := c.state, c.ID()
	lock, emit := cache.Lock(withWorld{c}), c.guard.Emit
	if id.IsHub() {
		lock, emit = s.guard, s.guard.Emit
	}
	return cache.New(cache.Config[*corev1.Namespace, *tenancy.Namespace]{
		Client:    c.Client.Namespaces,
		Transform: func(obj *corev1.Namespace) (*tenancy.Namespace, int) { return tenancy.ReadNamespace(obj), 0 },
		Version:   func(ns *tenancy.Namespace) string { return ns.Version },
		Lock:      lock,
		Apply: func(key cache.Key, _, after *tenancy.Namespace) {
			for _, moved := range s.world.SetNamespace(c.contents, key.Name, after) {
				emit(targetChange(id, moved.Home))
				s.subtreeChanged(emit, id, moved.Name)
			}
			emit(targetChange(id, key.Name))
			for _, claimant := range s.world.Tree.Claimants(key.Name) {
				s.subtreeChanged(emit, id, claimant)
			}
			if id.IsHub() && key.Name == s.Rules().Garden {
				emit(Change{Type: EverythingChanged})
			}
		},
	})
}

func (c *Cluster) newAccountStore() *cache.Store[*corev1.ServiceAccount, *world.Account] {
	return cache.New(cache.Config[*corev1.ServiceAccount, *world.Account]{
		Client: c.Client.Accounts, Limit: c.TeamLimit(),
		Transform: func(obj *corev1.ServiceAccount) (*world.Account, int) {
			account := world.ReadAccount(c.Rules(), obj)
			return account, entryBytes + len(obj.Name) + account.Size()
		},
		Version: func(a *world.Account) string { return a.Version },
		Lock:    c.guard,
		Apply: func(key cache.Key, _, after *world.Account) {
			c.contents.SetAccount(key.Namespace, key.Name, after)
			c.guard.Emit(Change{Type: AccountChanged, Cluster: c.ID(), Key: keyIn(kinds.ServiceAccounts, key)})
		},
	})
}

func keyIn(kind kinds.ID, key cache.Key) object.Key {
	return object.Key{Kind: kind, Namespace: key.Namespace, Name: key.Name}
}

func cacheKey(key object.Key) cache.Key { return cache.Key{Namespace: key.Namespace, Name: key.Name} }
