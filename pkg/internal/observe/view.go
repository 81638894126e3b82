// Package observe keeps a plan.World current. It caches only what planning
// needs: Tenants, namespaces, labelled sources, and a digest of each copy.
package observe

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// What says which kind of thing a Change is about.
type What int

const (
	// TenantChanged means that Name's object, namespace or surroundings have changed.
	TenantChanged What = iota
	// TargetChanged means that what Ref.Namespace is, or what it is entitled to, may have changed in any cluster.
	TargetChanged
	// OfferChanged means that a source offered to Ref.Namespace has changed; to all, if that is empty.
	OfferChanged
	// SlotChanged means that the object at Ref in the cluster Name has changed.
	SlotChanged
	// SourceChanged means that the source at Ref has come, changed or gone.
	SourceChanged
	// MemberChanged means that the MemberCluster Name has come, changed or gone.
	MemberChanged
)

// Change tells listeners where to look.
type Change struct {
	What What
	Name string
	Ref  plan.Ref
	// World may be read until the listener returns.
	World *plan.World
}

// View is the observed world, safe for concurrent use.
type View struct {
	// Hub is the hub's namespaces and copies.
	Hub *Site

	lock      sync.RWMutex
	world     *plan.World
	listeners map[*func(Change)]struct{}

	tenants *feed[*v1alpha1.Tenant]
	members *feed[*v1alpha1.MemberCluster]
	gate    *gate
	ready   chan struct{}
}

// New returns a view that is empty until Start.
func New(client *kube.Client, rules *plan.Rules) *View {
	v := &View{world: plan.NewWorld(rules), listeners: map[*func(Change)]struct{}{}, ready: make(chan struct{})}
	v.Hub = v.newSite(client, v.world.Hub)
	v.tenants = &feed[*v1alpha1.Tenant]{table: v.tenantTable(), resource: client.Tenants, lock: &v.lock}
	v.members = &feed[*v1alpha1.MemberCluster]{table: v.memberTable(), resource: client.Members, lock: &v.lock}
	v.gate = newGate(v)
	return v
}

// Rules returns the settings that the view was made with.
func (v *View) Rules() *plan.Rules { return v.world.Rules }

// Read calls f with a world that does not change until f returns. What f
// keeps must be values or leaves, such as a Tenant or a Step, not the maps.
func (v *View) Read(f func(*plan.World)) {
	v.lock.RLock()
	defer v.lock.RUnlock()
	f(v.world)
}

// Listen reports changes until ctx ends. The listener runs within the change, so that no
// reader can see the new world before it has been told; it must not block or use the view.
func (v *View) Listen(ctx context.Context, listener func(Change)) {
	v.lock.Lock()
	defer v.lock.Unlock()
	v.listeners[&listener] = struct{}{}
	context.AfterFunc(ctx, func() {
		v.lock.Lock()
		defer v.lock.Unlock()
		delete(v.listeners, &listener)
	})
}

func (v *View) emit(c Change) {
	c.World = v.world
	for listener := range v.listeners {
		(*listener)(c)
	}
}

// Start loads the world and keeps it current until ctx ends.
func (v *View) Start(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	if !Retry(ctx, "Cannot read the cluster", func() error { return together(ctx, v.tenants.load, v.members.load, v.Hub.load) }) {
		return nil
	}
	v.lock.Lock()
	v.world.RecallHomes()
	v.lock.Unlock()
	for _, run := range []func(context.Context){v.tenants.run, v.members.run, v.Hub.run, v.gate.run} {
		running.Go(func() { run(ctx) })
	}
	_ = v.Hub.loadKinds(ctx, &running) // It logs what failed, and goes on trying.
	if v.gate.drain(ctx) {
		close(v.ready)
	}
	<-ctx.Done()
	return nil
}

// Ready is closed once the world has been loaded.
func (v *View) Ready() <-chan struct{} { return v.ready }

// Refresh returns once the world has every change made to sources and Tenants before the
// call. A new leader needs that, lest it undo its predecessor's work. It is false if ctx ends.
func (v *View) Refresh(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-v.ready:
		return v.gate.refresh(ctx)
	}
}

func together(ctx context.Context, jobs ...func(context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, job := range jobs {
		group.Go(func() error { return job(ctx) })
	}
	return group.Wait()
}
