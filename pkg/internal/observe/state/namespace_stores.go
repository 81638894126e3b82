package state

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

func (c *Connection) watchNamespacesAndAccounts(ctx context.Context) {
	c.Watch(ctx, kinds.Namespaces, c.Namespaces)
	c.Watch(ctx, kinds.ServiceAccounts, c.Accounts)
}

func (c *Connection) newNamespaceStore() *cache.Store[*corev1.Namespace, *tenancy.Namespace] {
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
				emit(targetChange(id, moved.NamespaceName))
				s.emitSubtreeChanged(emit, id, moved.Name)
			}
			emit(targetChange(id, key.Name))
			for _, tenant := range s.world.Tree.TenantsRequesting(key.Name) {
				s.emitSubtreeChanged(emit, id, tenant)
			}
			if id.IsHub() && key.Name == s.Rules().Garden {
				emit(Change{Type: EverythingChanged})
			}
		},
	})
}

func (c *Connection) newAccountStore() *cache.Store[*corev1.ServiceAccount, *world.Account] {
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
