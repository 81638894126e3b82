package state

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/budget"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/settings"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// TeamLimit is how many bytes the cache keeps for one team, of each resource that teams can write.
const TeamLimit = 2 << 20

// entryBytes is about what the cache needs for an object, beside the object's own lists and maps.
const entryBytes = 256

// Cluster observes one cluster that gets copies: the hub or a member.
type Cluster struct {
	Client *kube.Client
	// Namespaces and Accounts take in the replies to writes.
	Namespaces *cache.Store[*corev1.Namespace, *tenancy.Namespace]
	Accounts   *cache.Store[*corev1.ServiceAccount, *plan.Account]

	state *State
	// guard guards cached and copies. The hub's namespaces decide who gets what everywhere, so the world's lock guards those.
	guard  *cache.Guard[Change]
	cached *plan.Cluster
	copies map[kinds.ID]*Copies
}

func (s *State) newCluster(client *kube.Client, cached *plan.Cluster) *Cluster {
	c := &Cluster{Client: client, state: s, guard: cache.NewGuard(s.listeners.tell), cached: cached, copies: map[kinds.ID]*Copies{}}
	c.Namespaces, c.Accounts, cached.Ledger = c.newNamespaceStore(), c.newAccountStore(), budget.NewLedger()
	return c
}

// ID says which cluster this is.
func (c *Cluster) ID() cluster.ID { return c.cached.ID }

// Rules returns the settings.
func (c *Cluster) Rules() *settings.Rules { return c.state.Rules() }

// HubID is what marks in a member call the hub.
func (c *Cluster) HubID() string { return c.cached.HubID }

// Read is State.Read with what exists in this cluster.
func (c *Cluster) Read(f func(*plan.World, *plan.Cluster)) {
	c.state.guard.Read(func() { c.guard.Read(func() { f(c.state.world, c.cached) }) })
}

// ReadOnline is Read for a writer. It does not call f once the member has gone offline, or has been connected anew.
func (c *Cluster) ReadOnline(f func(*plan.World, *plan.Cluster)) {
	c.Read(func(w *plan.World, cached *plan.Cluster) {
		if c.state.cluster(c.ID()) == c {
			f(w, cached)
		}
	})
}

// AcceptDefaults is plan.World.AcceptDefaults for this cluster.
func (c *Cluster) AcceptDefaults(step plan.Step, stored kinds.Sum) {
	withWorld{c}.Write(func() { c.state.world.AcceptDefaults(c.cached, step, stored) })
}

// withWorld is a cluster's lock for a writer that reads the world too.
type withWorld struct{ *Cluster }

func (l withWorld) Read(f func()) { l.guard.Read(f) }

func (l withWorld) Write(f func()) {
	var changes []Change
	l.state.guard.Read(func() { changes = l.guard.WriteSilently(f) })
	for _, change := range changes {
		l.state.listeners.tell(change)
	}
}

// TeamLimit returns the limit for a resource that teams can write.
func (c *Cluster) TeamLimit() *cache.Limit {
	return &cache.Limit{
		Bytes:   TeamLimit,
		GroupOf: func(namespace string) string { return tenancy.TeamOfNamespace(c.state.Rules(), namespace) },
		Changed: func(namespace string) {
			var claimants []string
			c.state.Read(func(w *plan.World) {
				// The team's own Tenant reports on its self-made tenants too.
				claimants = append(w.Claimants(namespace), w.Claimants(tenancy.TeamOfNamespace(w.Rules, namespace))...)
			})
			for _, name := range claimants {
				c.state.listeners.tell(tenantChange(name))
			}
		},
	}
}

func (c *Cluster) watchNamespacesAndAccounts(ctx context.Context) {
	c.Watch(ctx, plan.Namespaces, c.Namespaces)
	c.Watch(ctx, kinds.ServiceAccounts, c.Accounts)
}

func (c *Cluster) newNamespaceStore() *cache.Store[*corev1.Namespace, *tenancy.Namespace] {
	s, id := c.state, c.cached.ID
	lock, emit := cache.Lock(withWorld{c}), c.guard.Emit
	if id.IsHub() {
		lock, emit = s.guard, s.guard.Emit
	}
	set := func(key cache.Key, ns *tenancy.Namespace) {
		for _, before := range s.world.SetNamespace(c.cached, key.Name, ns) {
			emit(targetChange(id, before.Home))
			s.subtreeChanged(emit, id, before.Name)
		}
		emit(targetChange(id, key.Name))
		for _, claimant := range s.world.Claimants(key.Name) {
			s.subtreeChanged(emit, id, claimant)
		}
		if id.IsHub() && key.Name == s.world.Garden {
			emit(Change{Type: EverythingChanged})
		}
	}
	return cache.New(cache.Config[*corev1.Namespace, *tenancy.Namespace]{
		Client:    c.Client.Namespaces,
		Transform: func(obj *corev1.Namespace) (*tenancy.Namespace, int) { return tenancy.ReadNamespace(obj), 0 },
		Storage: cache.Storage[*tenancy.Namespace]{
			Lock: lock, Set: set, Delete: func(key cache.Key) { set(key, nil) },
			Index: cache.ByName(c.cached.Namespaces, func(ns *tenancy.Namespace) string { return ns.Version }),
		},
	})
}

func (c *Cluster) newAccountStore() *cache.Store[*corev1.ServiceAccount, *plan.Account] {
	set := func(key cache.Key, account *plan.Account) {
		c.cached.SetAccount(key.Namespace, key.Name, account)
		c.guard.Emit(Change{Type: AccountChanged, Cluster: c.cached.ID, Key: keyIn(kinds.ServiceAccounts, key)})
	}
	return cache.New(cache.Config[*corev1.ServiceAccount, *plan.Account]{
		Client: c.Client.Accounts, Limit: c.TeamLimit(),
		Transform: func(obj *corev1.ServiceAccount) (*plan.Account, int) {
			account := plan.ReadAccount(c.state.Rules(), obj)
			return account, entryBytes + len(obj.Name) + account.Size()
		},
		Storage: cache.Storage[*plan.Account]{
			Lock: c.guard, Set: set, Delete: func(key cache.Key) { set(key, nil) },
			Index: cache.ByNamespace(c.cached.Accounts, func(a *plan.Account) string { return a.Version }),
		},
	})
}

func keyIn(kind kinds.ID, key cache.Key) object.Key {
	return object.Key{Kind: kind, Namespace: key.Namespace, Name: key.Name}
}

func cacheKey(key object.Key) cache.Key { return cache.Key{Namespace: key.Namespace, Name: key.Name} }
