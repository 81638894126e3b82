// Package state keeps the observed world current, and says exactly what has changed. It caches
// only what planning needs: Tenants, namespaces, labelled sources, and a digest of each copy.
//
// One lock guards the plan.World, which all clusters read. Each Cluster has a lock of its own for
// its copies. Whoever needs both takes the world's first.
package state

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/backoff"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/settings"
	"github.com/allotment-dev/allotment/pkg/internal/wake"
)

// State is the observed world, safe for concurrent use.
type State struct {
	// Hub is the cluster that has the Tenants and the sources.
	Hub *Cluster
	// Members takes in the replies to writes of MemberClusters.
	Members *cache.Store[*v1alpha1.MemberCluster, *v1alpha1.MemberCluster]
	// Deliveries is empty until the leader starts to watch them.
	Deliveries *cache.Objects[*v1alpha1.Delivery]

	guard *cache.Guard[Change]
	world *plan.World
	// members has the connected members, and monitors all that is being watched. guard guards both.
	members  map[cluster.ID]*Cluster
	monitors sets.Set[*monitor]

	tenants   *cache.Store[*v1alpha1.Tenant, *v1alpha1.Tenant]
	barrier   *barrier
	listeners listeners
	loaded    chan struct{}
}

// New returns a state that is empty until Start.
func New(client *kube.Client, rules *settings.Rules) *State {
	s := &State{world: plan.NewWorld(rules), members: map[cluster.ID]*Cluster{}, monitors: sets.Set[*monitor]{}, loaded: make(chan struct{})}
	s.guard, s.world.Gates = cache.NewGuard(s.listeners.tell), plan.NewGates()
	s.Hub = s.newCluster(client, s.world.Hub)
	s.tenants, s.Members = s.newTenantStore(client), s.newMemberStore(client)
	s.Deliveries = s.newDeliveryStore(client)
	s.barrier = newBarrier(s, hubReader{s})
	return s
}

// Rules returns the settings that the state was made with.
func (s *State) Rules() *settings.Rules { return s.world.Rules }

// Read calls f with a world that does not change until f returns. Of the hub, f may read only the
// namespaces; for copies, use Cluster.Read. What f keeps must be values or leaves, such as a Tenant
// or a Step, and not the maps.
func (s *State) Read(f func(*plan.World)) { s.guard.Read(func() { f(s.world) }) }

// Start loads the world and keeps it current until ctx ends.
func (s *State) Start(ctx context.Context) error {
	s.Hub.Watch(ctx, plan.Tenants, s.tenants)
	s.Hub.Watch(ctx, plan.MemberClusters, s.Members)
	s.Hub.watchNamespacesAndAccounts(ctx)
	if !wake.On(ctx, s.tenants.Listed()) || !wake.On(ctx, s.Members.Listed()) || !wake.On(ctx, s.Hub.Namespaces.Listed()) {
		return nil
	}
	s.Subscribe(ctx, s.barrier.namespaceChanged)
	if backoff.Retry(ctx, "Cannot learn which kinds the cluster serves", s.Hub.followKinds) {
		s.Hub.awaitFirstLists(ctx)
		close(s.loaded)
		s.barrier.run(ctx)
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
	if secrets := s.Hub.Copies(kinds.Secrets); secrets != nil && !secrets.monitor.hasSeen.Load() {
		return errors.New("the Secrets have not been read yet")
	}
	return nil
}

// Refresh returns once the world has every change made to sources and Tenants before the
// call. A new leader needs that, or it might undo its predecessor's work. It is false if ctx ends.
func (s *State) Refresh(ctx context.Context) bool {
	if !wake.On(ctx, s.loaded) {
		return false
	}
	for _, copies := range s.Hub.allCopies() {
		if copies.sources == nil || !copies.sources.Health().Listed {
			continue
		}
		// The failure also makes the kind unobserved, which holds its copies.
		if err := copies.sources.CatchUp(ctx); err != nil && ctx.Err() == nil {
			logr.FromContextOrDiscard(ctx).Error(err, "Going on without the latest sources of one kind")
		}
		copies.monitor.check(ctx, false)
	}
	return backoff.Retry(ctx, "Cannot read the cluster", func(ctx context.Context) error {
		return cmp.Or(s.barrier.flush(ctx), hubReader{s}.CatchUp(ctx))
	}) && backoff.Retry(ctx, "Nothing is written until the Deliveries can be read, which say what each source must not lose", s.recall)
}

// SetGate says what the record of a source's rotation lets out. gate is nil if there is no record.
func (s *State) SetGate(src object.Key, gate *plan.Gate) {
	s.guard.Write(func() {
		s.world.SetGate(src, gate)
		s.guard.Emit(Change{Type: SourceChanged, Key: src})
	})
}

// GatesRead says that every record has its gate.
func (s *State) GatesRead() {
	s.guard.Write(func() {
		s.world.Gates.Read = true
		for key, src := range s.world.Sources {
			if src.Waves != nil {
				s.guard.Emit(Change{Type: SourceReread, Key: key})
			}
		}
	})
}

func (s *State) newDeliveryStore(client *kube.Client) *cache.Objects[*v1alpha1.Delivery] {
	return cache.NewObjects(cache.Config[*v1alpha1.Delivery, *v1alpha1.Delivery]{
		Client: client.Deliveries,
		Transform: func(d *v1alpha1.Delivery) (*v1alpha1.Delivery, int) {
			d.ManagedFields = nil
			return d, 0
		},
	}, func(key cache.Key) { s.listeners.tell(Change{Type: DeliveryChanged, Key: keyIn(plan.Deliveries, key)}) })
}

// Reference refers to a source, for an Event. It has no UID if the source has gone.
func (s *State) Reference(src object.Key) *corev1.ObjectReference {
	about := &corev1.ObjectReference{Namespace: src.Namespace, Name: src.Name}
	s.Read(func(w *plan.World) {
		about.APIVersion, about.Kind = w.Kinds[src.Kind].GVK.ToAPIVersionAndKind()
		if found := w.Sources[src]; found != nil {
			about.UID = found.UID
		}
	})
	return about
}
