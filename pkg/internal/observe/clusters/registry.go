// Package clusters keeps one value for each cluster, such as a pool of writers or a watch, as members come and go.
package clusters

import (
	"context"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// Membership says which clusters there are. *state.State implements it.
type Membership interface {
	Members() []cluster.ID
	Connection(cluster.ID) *state.Connection
	Follow(ctx context.Context, handle func(state.Change), types ...state.ChangeType)
}

// Config says what a registry keeps.
type Config[T any] struct {
	// WhileOffline keeps a member's value for as long as its MemberCluster exists. Without it, a value lasts for one
	// connection, and a member that is offline has none.
	WhileOffline bool
	// Wanted, if set, picks the clusters that need a value.
	Wanted func(cluster.ID) bool
	// New makes a value, and must not call the registry. The connection is nil with WhileOffline.
	New func(cluster.ID, *state.Connection) T
	// Start is called once Get finds the value. Its context ends when the value is dropped.
	Start func(context.Context, T)
	// Stop, if set, is called after that context has ended.
	Stop func(T)
}

// Registry has a value for the hub and for each member.
type Registry[T any] struct {
	state  Membership
	config Config[T]

	// syncing lets one Sync run at a time.
	syncing sync.Mutex
	lock    sync.RWMutex
	// entries is replaced as a whole, so a reader may keep it.
	entries map[cluster.ID]*entry[T]
}

type entry[T any] struct {
	value      T
	connection *state.Connection
	cancel     context.CancelFunc
}

// NewRegistry returns a registry that is empty until Sync or Run is called.
func NewRegistry[T any](observed Membership, config Config[T]) *Registry[T] {
	return &Registry[T]{state: observed, config: config}
}

// Get returns a cluster's value, if it has one.
func (r *Registry[T]) Get(id cluster.ID) (value T, found bool) {
	if e := r.present()[id]; e != nil {
		return e.value, true
	}
	return value, false
}

// All yields the values, in no fixed order.
func (r *Registry[T]) All() iter.Seq2[cluster.ID, T] {
	return func(yield func(cluster.ID, T) bool) {
		for id, e := range r.present() {
			if !yield(id, e.value) {
				return
			}
		}
	}
}

func (r *Registry[T]) present() map[cluster.ID]*entry[T] {
	r.lock.RLock()
	defer r.lock.RUnlock()
	return r.entries
}

// Run calls Sync, and then synced, at once and whenever the clusters may have changed. When ctx ends it drops every value.
func (r *Registry[T]) Run(ctx context.Context, synced func()) {
	changed := schedule.NewSignal()
	r.state.Follow(ctx, func(state.Change) { changed.Send() }, state.MemberChanged, state.EverythingChanged)
	for changed.Send(); changed.Await(ctx); {
		r.Sync(ctx)
		synced()
	}
	r.syncing.Lock()
	defer r.syncing.Unlock()
	for _, e := range r.present() {
		r.drop(e)
	}
}

// Sync drops the values that are out of date, and starts those that are missing. A value lasts at most as long as ctx.
func (r *Registry[T]) Sync(ctx context.Context) {
	r.syncing.Lock()
	defer r.syncing.Unlock()
	wanted, next := r.wanted(), map[cluster.ID]*entry[T]{}
	for id, e := range r.present() {
		if connection, isWanted := wanted[id]; isWanted && connection == e.connection {
			next[id] = e
			delete(wanted, id)
		} else {
			r.drop(e)
		}
	}

	// The lock makes a value visible in the same step that makes it.
	r.lock.Lock()
	for id, connection := range wanted {
		next[id] = &entry[T]{value: r.config.New(id, connection), connection: connection}
	}
	r.entries = next
	r.lock.Unlock()

	for _, id := range slices.SortedFunc(maps.Keys(wanted), cluster.ID.Compare) {
		r.start(ctx, id, next[id])
	}
}

// wanted returns the clusters that should have a value, each with the connection that the value belongs to.
func (r *Registry[T]) wanted() map[cluster.ID]*state.Connection {
	wanted := map[cluster.ID]*state.Connection{}
	for _, id := range cluster.WithHub(r.state.Members()) {
		switch connection := r.state.Connection(id); {
		case r.config.Wanted != nil && !r.config.Wanted(id):
		case r.config.WhileOffline:
			wanted[id] = nil
		case connection != nil:
			wanted[id] = connection
		}
	}
	return wanted
}

func (r *Registry[T]) start(ctx context.Context, id cluster.ID, e *entry[T]) {
	if !id.IsHub() {
		ctx = logr.NewContext(ctx, logr.FromContextOrDiscard(ctx).WithValues("member", id.MemberName()))
	}
	ctx, e.cancel = context.WithCancel(ctx) //nolint:gosec // drop calls it.
	r.config.Start(ctx, e.value)
}

func (r *Registry[T]) drop(e *entry[T]) {
	e.cancel()
	if r.config.Stop != nil {
		r.config.Stop(e.value)
	}
}
