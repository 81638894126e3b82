// Package subtenant makes and removes the Tenants that teams ask for with a Subtenant, and ends those that expire.
package subtenant

import (
	"cmp"
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// State is what the reconciler reads from the observed state. *state.State implements it.
type State interface {
	base.TenantFollower
	Rules() *settings.Rules
	SubtenantStep(key cache.Key, sub *v1alpha1.Subtenant) provision.SubtenantStep
	SubtenantsBehind(tenant string) []cache.Key
	NamespacesOfSubtree(tenant string) []string
	IsSelfMadeNamespace(name string) bool
	AwaitTenant(ctx context.Context, t *v1alpha1.Tenant) error
	CatchUpTenants(ctx context.Context) error
}

// Config is what the reconciler works with.
type Config struct {
	Client *kube.Client
	State  State
	Hub    base.Hub
	Events base.Events
	Clock  clock.PassiveClock
}

// apis has the requests that the reconciler sends.
type apis struct {
	subtenants interface {
		cache.Client[*v1alpha1.Subtenant]
		UpdateStatus(ctx context.Context, sub *v1alpha1.Subtenant) (*v1alpha1.Subtenant, error)
	}
	tenants interface {
		Get(ctx context.Context, namespace, name string) (*v1alpha1.Tenant, error)
		Create(ctx context.Context, t *v1alpha1.Tenant) (*v1alpha1.Tenant, error)
		Patch(ctx context.Context, have *v1alpha1.Tenant, change func(*v1alpha1.Tenant)) (*v1alpha1.Tenant, error)
		Delete(ctx context.Context, namespace, name string, uid types.UID, version string) error
	}
	getNamespace func(ctx context.Context, namespace, name string) (*corev1.Namespace, error)
	getCRD       func(ctx context.Context, plural string) (*metav1.PartialObjectMetadata, error)
}

// Reconciler reconciles Subtenants. A request may also name a Subtenant that has gone and left its Tenant.
type Reconciler struct {
	api        apis
	state      State
	hub        base.Hub
	events     base.Events
	clock      clock.PassiveClock
	subtenants *cache.Store[*v1alpha1.Subtenant, *v1alpha1.Subtenant]
	enqueue    func(cache.Key)
	refused    refusals

	// The rest needs no lock, since there is one worker.

	// cacheMayLag says that a Tenant may have been written which the state does not show yet.
	cacheMayLag bool
	// warnings has the Subtenants that have been warned of their own end.
	warnings map[cache.Key]givenWarning
	// warnedOfAncestor has the Subtenants that have been warned of an ancestor's end, with the time of that end.
	warnedOfAncestor map[cache.Key]time.Time
}

// New returns a reconciler that does nothing until it is added to a manager.
func New(config Config) *Reconciler {
	c := config.Client
	return newReconciler(config, apis{subtenants: c.Subtenants, tenants: c.Tenants, getNamespace: c.Namespaces.Get, getCRD: c.CRD})
}

// AddTo has the manager reconcile Subtenants, once after is closed.
func (r *Reconciler) AddTo(mgr manager.Manager, after <-chan struct{}) error {
	// With one worker, counting a team's tenants and making another is a single step, however many ask at once.
	return base.Add(mgr, base.Controller[reconcile.Request]{
		Name: "subtenant", Workers: 1, GroupOf: base.ByTeamOfNamespace(r.state.Rules()), After: after, Watch: r.watch,
	}, r)
}

func newReconciler(config Config, api apis) *Reconciler {
	r := &Reconciler{
		api: api, state: config.State, hub: config.Hub, events: config.Events, clock: config.Clock,
		warnings: map[cache.Key]givenWarning{}, warnedOfAncestor: map[cache.Key]time.Time{},
	}
	r.subtenants = cache.New(cache.Config[*v1alpha1.Subtenant, *v1alpha1.Subtenant]{
		Client: api.subtenants, Transform: trim, Version: (*v1alpha1.Subtenant).GetResourceVersion, Limit: config.Hub.TeamLimit(),
		// A pipeline leaves an expired Subtenant behind for every pull request.
		Omit:    expiry.Finished,
		Changed: func(key cache.Key) { r.enqueue(key) },
	})
	return r
}

// Reconcile makes, changes or deletes the Tenant that a Subtenant asks for, and reports on it.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	if r.cacheMayLag {
		if err := r.state.CatchUpTenants(ctx); err != nil {
			return reconcile.Result{}, err
		}
		r.cacheMayLag = false
	}
	o, err := r.observe(ctx, req.NamespacedName)
	if err != nil {
		return reconcile.Result{}, err
	}
	ancestor, err := r.firstAncestorEnd(ctx, o)
	if err != nil {
		return reconcile.Result{}, err
	}

	over, again, err := r.checkOwnEnd(ctx, o, ancestor)
	if over {
		// The status is written before the Tenant is deleted. That write fails if a renewal has come, and it keeps the
		// Tenant from being made again.
		o.step = provision.SubtenantStep{Problem: expired(o)}
		delete(r.warnedOfAncestor, o.key)
	} else {
		err = errors.Join(err, r.checkAncestorEnd(ctx, o, ancestor))
	}
	if o.step.Have != nil && o.endHasChanged() {
		r.enqueueBelow(o.step.Have.Name)
	}
	if o.invalidRenewal {
		r.events.Warn(base.About("Subtenant", o.next), invalidRenewal(o.next))
	}

	if err := errors.Join(err, r.carryOut(ctx, o)); err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: max(again, 0)}, nil
}

// carryOut writes either the Tenant or the status. A change to the Tenant enqueues the Subtenant again.
func (r *Reconciler) carryOut(ctx context.Context, o observation) error {
	switch step := o.step; {
	case step.Action == decide.Create, step.Action == decide.Update:
		err := r.writeTenant(ctx, step)
		if apierrors.IsForbidden(err) || apierrors.IsInvalid(err) {
			o.step.Problem = cmp.Or(step.Problem, condition.New(v1alpha1.ReasonProvisioning, "The Tenant was refused; ask an administrator: %s", err))
			err = errors.Join(err, r.report(ctx, o))
		}
		return err
	case step.Action == decide.Delete && o.next != nil:
		return r.deleteExpired(ctx, o.next, step.Have)
	case step.Action == decide.Delete:
		return r.deleteWithdrawn(ctx, o.key.Namespace, step.Have)
	default:
		return r.report(ctx, o)
	}
}
