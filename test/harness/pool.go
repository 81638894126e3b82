package harness

import (
	"context"
	"sync"
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// planes has the control planes that no test is using. Tenants are cluster-scoped, so a test needs a control plane to itself.
// Starting one takes seconds, so each is emptied and used again.
var planes planePool

type planePool struct {
	mu   sync.Mutex
	idle []pooledPlane
}

type pooledPlane struct {
	*controlplane.Plane
	empty controlplane.Checkpoint
}

// lease returns an empty control plane, which goes back to the pool when the test ends.
func (p *planePool) lease(t *testing.T) *controlplane.Plane {
	t.Helper()
	activeSlots.acquire(t)
	plane, ok := p.take()
	if !ok {
		var err error
		plane.Plane, err = controlplane.Start(t.Context(), controlplane.Options{})
		Must(t, err)
		plane.empty, err = plane.Checkpoint(t.Context())
		Must(t, err)
	}
	t.Cleanup(func() {
		if err := plane.Reset(context.Background(), plane.empty); err != nil {
			t.Errorf("emptying the control plane: %v", err)
			plane.Stop()
			return
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = append(p.idle, plane)
	})
	return plane.Plane
}

func (p *planePool) take() (pooledPlane, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return pooledPlane{}, false
	}
	plane := p.idle[0]
	p.idle = p.idle[1:]
	return plane, true
}

func (p *planePool) stop() {
	for plane, ok := p.take(); ok; plane, ok = p.take() {
		plane.Stop()
	}
}
