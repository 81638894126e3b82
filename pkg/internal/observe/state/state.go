// Package state keeps the observed world current, answers questions about it, and says what has changed. It caches only
// what planning needs: Tenants, namespaces, labelled sources, and a digest of each copy.
//
// Start with State.Start in state.go. change.go has the changes that listeners hear of, and plans.go has the questions
// that the syncer asks. Most other files handle one resource each.
//
// Every answer is a value that stays valid, and no caller ever holds one of the state's locks. Inside, one lock guards
// the world, which all clusters read, and each cluster has another lock for its copies. Code that needs both takes the
// world's lock first.
package state

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/barrier"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// State is the observed world, safe for concurrent use.
type State struct {
	// Hub is the cluster that has the Tenants and the sources.
	Hub *Connection
	// MemberClusters is exported so that a writer can Put the reply to its write.
	MemberClusters *cache.Store[*v1alpha1.MemberCluster, *v1alpha1.MemberCluster]
	// Deliveries is empty until the leader starts to watch them.
	Deliveries *cache.Store[*v1alpha1.Delivery, *v1alpha1.Delivery]

	tenants *cache.Store[*v1alpha1.Tenant, *v1alpha1.Tenant]
	barrier *barrier.Barrier
	changes *schedule.Feed[Change]
	// holderRecorder is nil unless this replica leads.
	holderRecorder atomic.Pointer[func(*HolderChange)]
	// loaded is closed once the hub has been read for the first time.
	loaded chan struct{}

	// guard guards the rest.
	guard *cache.Guard[Change]
	world *world.World
	live  *copies.Live
	// connections has the members that are online.
	connections map[cluster.ID]*Connection
	monitors    sets.Set[*monitor]
	// goneAt has when each source in World.GoneSources was last seen to be absent.
	goneAt map[object.Key]time.Time
}

// New returns a state that is empty until Start.
func New(client *kube.Client, rules *settings.Rules) *State { return NewFrom(client, world.New(rules)) }

// NewFrom returns a state that starts from an existing world. Tests use it to plan without a server.
func NewFrom(client *kube.Client, w *world.World) *State {
	s := &State{
		changes: schedule.NewFeed[Change](), loaded: make(chan struct{}), world: w, live: copies.NewLive(w),
		connections: map[cluster.ID]*Connection{}, monitors: sets.Set[*monitor]{}, goneAt: map[object.Key]time.Time{},
	}
	s.guard = cache.NewGuard(s.changes.Publish)
	s.Hub = s.newConnection(client, w.Hub)
	s.tenants = s.newTenantStore(client)
	s.MemberClusters = s.newMemberStore(client)
	s.Deliveries = s.newDeliveryStore(client)
	s.barrier = barrier.New(w.Rules, sourceWriter{s}, hubReader{s})
	return s
}

// Rules returns the settings that the state was made with.
func (s *State) Rules() *settings.Rules { return s.world.Rules }

// Start loads the world and keeps it current until ctx ends.
func (s *State) Start(ctx context.Context) error {
	defer s.barrier.ShutDown()
	go s.changes.Run(ctx)
	go s.followSchema(ctx)
	s.Hub.Watch(ctx, kinds.Tenants, s.tenants)
	s.Hub.Watch(ctx, kinds.MemberClusters, s.MemberClusters)
	s.Hub.watchNamespacesAndAccounts(ctx)
	for _, listed := range []<-chan struct{}{s.tenants.Listed(), s.MemberClusters.Listed(), s.Hub.Namespaces.Listed()} {
		if !schedule.Await(ctx, listed) {
			return nil
		}
	}
	s.Follow(ctx, func(c Change) {
		if c.Cluster.IsHub() {
			s.barrier.NamespaceChanged(c.Key.Namespace)
		}
	}, TargetChanged)
	if s.retryStartStep(ctx, kinds.APIGroups, "Cannot learn which kinds the cluster serves", s.Hub.followKinds) {
		s.Hub.awaitFirstLists(ctx)
		close(s.loaded)
		s.barrier.Run(ctx)
	}
	return nil
}

// CheckReady fails until Tenants, namespaces and Secrets have been read once.
func (s *State) CheckReady(*http.Request) error {
	select {
	case <-s.loaded:
	default:
		return errors.New("the cluster has not been read yet")
	}
	if secrets := s.Hub.Copies(kinds.Secrets); secrets != nil && !secrets.monitor.everObserved.Load() {
		return errors.New("the Secrets have not been read yet")
	}
	return nil
}

// Refresh returns once the world has every change made to sources and Tenants before the call. A new leader needs that,
// or it might undo its predecessor's work. Refresh returns false if ctx ends first.
func (s *State) Refresh(ctx context.Context) bool {
	if !schedule.Await(ctx, s.loaded) {
		return false
	}
	for _, ofKind := range s.Hub.allCopies() {
		if ofKind.sources == nil || !ofKind.sources.Health().Listed {
			continue
		}
		// The failure also makes the kind unobserved, which holds its copies.
		if err := ofKind.sources.CatchUp(ctx); err != nil && ctx.Err() == nil {
			logr.FromContextOrDiscard(ctx).Error(err, "Going on without the latest sources of one kind")
		}
		ofKind.monitor.check(ctx, false)
	}
	catchUp := func(ctx context.Context) error { return cmp.Or(s.barrier.Flush(ctx), hubReader{s}.CatchUp(ctx)) }
	return schedule.Retry(ctx, "Cannot read the cluster", catchUp) &&
		s.retryStartStep(ctx, kinds.Deliveries, "Nothing is written until the Deliveries can be read, which say what each source must not lose", s.readRemembered)
}
