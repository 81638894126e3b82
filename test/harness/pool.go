package harness

import (
	"context"
	"sync"
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// planes has the control planes that no test is using. Tenants are cluster-scoped, so a test needs a control plane to itself.
// Starting one takes seconds, so each is emptied and used again.
var planes pool

type pool struct {
	mu   sync.Mutex
	idle []pooled
}

type pooled struct {
	*controlplane.Plane
	empty controlplane.Checkpoint
}

func (p *pool) lease(t *testing.T) *controlplane.Plane {
	t.Helper()
	turns.take(t)
	plane, ok := p.take()
	if !ok {
		var err error
		plane.Plane, err = controlplane.Start(t.Context(), controlplane.Options{})
		must(t, err)
		plane.empty, err = plane.Checkpoint(t.Context())
		must(t, err)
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

func (p *pool) take() (pooled, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return pooled{}, false
	}
	plane := p.idle[0]
	p.idle = p.idle[1:]
	return plane, true
}

func (p *pool) stop() {
	for plane, ok := p.take(); ok; plane, ok = p.take() {
		plane.Stop()
	}
}
