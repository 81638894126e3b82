package harness

import (
	"context"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// isFrugal says whether the control planes should save CPU at the cost of speed. `make test` asks for that, since it runs dozens
// of them at once.
func isFrugal() bool { return os.Getenv("ALLOTMENT_KUBE_FRUGAL") == "true" }

// planes has the control planes that no test is using. Tenants are cluster-scoped, so a test needs a control plane to itself.
// Starting one takes seconds, so each is emptied and used again.
var planes planePool

type planePool struct {
	mu   sync.Mutex
	idle []pooledPlane
}

type pooledPlane struct {
	*controlplane.Plane
	controllers []string
	empty       controlplane.Checkpoint
}

// lease returns an empty control plane that also runs the given controllers. It goes back to the pool when the test ends.
func (p *planePool) lease(t *testing.T, controllers []string) *controlplane.Plane {
	t.Helper()
	activeSlots.acquire(t)
	plane, ok := p.take(controllers)
	if !ok {
		var err error
		plane.controllers = controllers
		plane.Plane, err = controlplane.Start(t.Context(), controlplane.Options{Controllers: controllers, Frugal: isFrugal()})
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

func (p *planePool) take(controllers []string) (pooledPlane, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, plane := range p.idle {
		if slices.Equal(plane.controllers, controllers) {
			p.idle = slices.Delete(p.idle, i, i+1)
			return plane, true
		}
	}
	return pooledPlane{}, false
}

func (p *planePool) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, plane := range p.idle {
		plane.Stop()
	}
	p.idle = nil
}
