// Package member keeps a connection to each MemberCluster, and writes its status.
package member

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/controller/loop"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// Run keeps members connected until ctx ends. allowUnsafe lets kubeconfigs run programs and read files.
func Run(ctx context.Context, env loop.Env, allowUnsafe bool) error {
	r := &reconciler{Env: env, allowUnsafe: allowUnsafe, links: map[string]*handle{}}
	defer r.running.Wait()
	return loop.Run(ctx, "member", 1, r)
}

// reconciler only starts and stops links. Each link has a goroutine of its own, so a dead member delays no other.
type reconciler struct {
	loop.Env
	allowUnsafe bool
	links       map[string]*handle
	running     sync.WaitGroup
	start       func(name string, h *handle)
	// claiming lets one link at a time find out whether its cluster is taken.
	claiming sync.Mutex
}

type handle struct {
	uid  types.UID
	poke observe.Signal
	stop context.CancelFunc
	done chan struct{}
}

func (r *reconciler) Watch(ctx context.Context, enqueue loop.Enqueue) {
	r.start = func(name string, h *handle) {
		ctx, stop := context.WithCancel(ctx)
		h.stop = stop
		r.running.Go(func() {
			(&link{reconciler: r, name: name, uid: h.uid}).run(ctx, h.poke)
			close(h.done)
			enqueue("", name)
		})
	}
	r.View.Listen(ctx, func(c observe.Change) {
		if c.What == observe.MemberChanged {
			enqueue("", c.Name)
		}
	})
	r.View.Read(func(w *plan.World) {
		for name := range w.Members {
			enqueue("", name)
		}
	})
}

func (r *reconciler) Reconcile(_ context.Context, req reconcile.Request) (reconcile.Result, error) {
	var uid types.UID
	r.View.Read(func(w *plan.World) {
		if m := w.Members[req.Name]; m != nil {
			uid = m.UID
		}
	})
	if h := r.links[req.Name]; h != nil {
		if h.uid == uid {
			h.poke.Send()
			return reconcile.Result{}, nil
		}
		h.stop()
		select {
		case <-h.done:
			delete(r.links, req.Name)
		default:
			return reconcile.Result{}, nil // The link's end brings the name round again.
		}
	}
	if uid != "" {
		r.links[req.Name] = &handle{uid: uid, poke: observe.NewSignal(), done: make(chan struct{})}
		r.start(req.Name, r.links[req.Name])
	}
	return reconcile.Result{}, nil
}
