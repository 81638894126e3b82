package state

import (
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

// Connection observes the hub, or a member for as long as one connection to it lasts.
type Connection struct {
	Client *kube.Client
	// Namespaces and Accounts are exported so that a writer can Put the reply to its write.
	Namespaces *cache.Store[*corev1.Namespace, *tenancy.Namespace]
	Accounts   *cache.Store[*corev1.ServiceAccount, *world.Account]

	state   *State
	planner copies.Planner

	// guard guards the rest, except for the hub's namespaces. They decide who gets what in every cluster, so the
	// world's lock guards them.
	guard    *cache.Guard[Change]
	contents *world.ClusterContents
	byKind   map[kinds.ID]*Copies
	// quotas is the table of every store that NewQuotaStore makes. A new store therefore notices the quotas that were
	// deleted while no store ran.
	quotas cache.Table[*budget.Quota]
	ledger *budget.Ledger
}

func (s *State) newConnection(client *kube.Client, contents *world.ClusterContents) *Connection {
	c := &Connection{
		Client: client, guard: cache.NewGuard(s.recordAndPublish), contents: contents, byKind: map[kinds.ID]*Copies{},
		quotas: cache.Table[*budget.Quota]{}, ledger: budget.NewLedger(), state: s,
	}
	c.planner = s.live.Planner(c.ledger)
	c.Namespaces, c.Accounts = c.newNamespaceStore(), c.newAccountStore()
	return c
}

// ID says which cluster this is.
func (c *Connection) ID() cluster.ID { return c.contents.ID }

// Rules returns the settings.
func (c *Connection) Rules() *settings.Rules { return c.state.Rules() }

// HubID identifies the hub in the marks on a member's objects.
func (c *Connection) HubID() string { return c.contents.HubID }

func keyIn(kind kinds.ID, key cache.Key) object.Key {
	return object.Key{Kind: kind, Namespace: key.Namespace, Name: key.Name}
}

func cacheKey(key object.Key) cache.Key { return cache.Key{Namespace: key.Namespace, Name: key.Name} }
