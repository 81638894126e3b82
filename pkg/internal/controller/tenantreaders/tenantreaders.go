// Package tenantreaders keeps the ClusterRoles and bindings that let the admins of a subtree read its Tenants, so that
// `allotment tree` can show a team lead all of the team's namespaces.
package tenantreaders

import (
	"context"
	"errors"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/rights"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

const (
	// settle lets many changes to the tree share one pass.
	settle = 250 * time.Millisecond
	// recheck is how soon an edit by hand is undone, or a new right is noticed. The grants are not watched.
	recheck = 10 * time.Minute
)

// State is what the reconciler reads of the observed world.
type State interface {
	base.Follower
	ReaderGrants() (grants map[string]provision.ReaderGrant, relevant bool)
}

// Config is what the reconciler works with.
type Config struct {
	State  State
	Client *kube.Client
}

// Reconciler reconciles all grants in one pass.
type Reconciler struct {
	Config
	// stored is what the last complete pass has left in the cluster. It is nil before the first.
	stored map[string]provision.ReaderGrant
	// failed says that a later pass has made only some of its writes.
	failed bool
}

// request is due to a change of the tree, or else to the timer.
type request struct{ Timer bool }

// New returns a reconciler.
func New(config Config) *Reconciler { return &Reconciler{Config: config} }

// AddTo has the manager keep the grants, once after is closed.
func (r *Reconciler) AddTo(mgr manager.Manager, after <-chan struct{}) error {
	return base.Add(mgr, base.Controller[request]{Name: "tenant-readers", Workers: 1, GroupOf: func(request) string { return "" }, After: after, Watch: r.watch}, r)
}

func (r *Reconciler) watch(ctx context.Context, queue base.Queue[request]) {
	r.State.Follow(ctx, func(state.Change) { queue.AddAfter(request{}, settle) }, state.TenantChanged)
	queue.Add(request{Timer: true})
}

// Reconcile makes the cluster's grants what the tree asks for.
func (r *Reconciler) Reconcile(ctx context.Context, req request) (result reconcile.Result, err error) {
	if req.Timer {
		result.RequeueAfter = recheck
	}
	want, relevant := r.State.ReaderGrants()
	unchanged := r.stored != nil && equality.Semantic.DeepEqual(want, r.stored)
	neverUsed := r.stored == nil && !relevant
	nothingNew := unchanged && (!req.Timer || len(want) == 0)
	if !r.failed && (neverUsed || nothingNew) {
		return result, nil
	}
	switch err := rights.Check(ctx, r.Client, "", rights.TenantReaders()); {
	case errors.Is(err, rights.ErrMissing) && len(want) > 0 && len(r.stored) == 0:
		logr.FromContextOrDiscard(ctx).Info("Team leads are not given the right to read their Tenants, which takes the chart's rbac.tenantReaders", "cause", err.Error())
	case errors.Is(err, rights.ErrMissing):
	case err != nil:
		return reconcile.Result{}, err
	default:
		if err := r.write(ctx, want); err != nil {
			r.failed = true
			return reconcile.Result{}, err
		}
	}
	r.stored, r.failed = want, false
	return result, nil
}
