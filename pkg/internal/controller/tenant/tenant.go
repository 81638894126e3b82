// Package tenant gives each Tenant its namespace, has its copies synced, and writes its status.
package tenant

import (
	"context"
	"errors"
	"sync"
	"time"

	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/decide/tenantstatus"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/syncer"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const workers = 8

// State is what the reconciler reads of the observed world.
type State interface {
	base.TenantFollower
	Tenant(name string) *tenancy.Tenant
	TenantFacts(name string) (tenantstatus.Facts, bool)
	TenantsRequesting(namespace string) []string
	CountTenantsByReason() map[string]int
	OverLimit(id cluster.ID, namespace string) condition.Condition
	QuotaInForce(ctx context.Context, id cluster.ID, namespace string) bool
	PutTenant(*v1alpha1.Tenant)
}

// Client reads and writes Tenants on the API server.
type Client interface {
	Get(ctx context.Context, namespace, name string) (*v1alpha1.Tenant, error)
	UpdateStatus(context.Context, *v1alpha1.Tenant) (*v1alpha1.Tenant, error)
}

// Syncer writes a tenant's namespace and its copies.
type Syncer interface {
	MakeWay()
	WriteNamespace(context.Context, provision.NamespaceStep) error
	Sync(namespace string, members []cluster.ID)
	Backlog() int
}

// Progress says how far the copies in a namespace have got.
type Progress interface {
	Namespace(id cluster.ID, name string) progress.Report
	FollowNamespaces(context.Context, func(progress.Notification))
}

// Quotas says what a tenant has been granted of its budgets.
type Quotas interface {
	Report(t *tenancy.Tenant, hasBudget bool, members []cluster.ID) budget.Report
	Subscribe(context.Context, schedule.Queue[string])
}

// Config is what the reconciler works with.
type Config struct {
	State    State
	Tenants  Client
	Syncer   Syncer
	Progress Progress
	Quotas   Quotas
	Events   base.Events
	Clock    clock.PassiveClock
	// SuspectSecondController reports a change that only another Allotment controller would make.
	SuspectSecondController func()
}

// Reconciler reconciles Tenants.
type Reconciler struct {
	Config
	// waiting runs for each Tenant whose namespace, copies or quota are still being written.
	waiting schedule.Stopwatches[string]
	// sinceWrite runs for each Tenant under a budget, from the last write of its status.
	sinceWrite schedule.Stopwatches[string]
	// warned has the UID, by name, of each Tenant that has been told that its mark of protection is ignored.
	warned sync.Map
}

// New returns a reconciler.
func New(config Config) *Reconciler {
	return &Reconciler{Config: config, waiting: schedule.NewStopwatches[string](config.Clock), sinceWrite: schedule.NewStopwatches[string](config.Clock)}
}

// AddTo has the manager reconcile Tenants, once after is closed.
func (r *Reconciler) AddTo(mgr manager.Manager, after <-chan struct{}) error {
	return base.Add(mgr, base.Controller[reconcile.Request]{Name: "tenant", Workers: workers, GroupOf: base.ByTeamOfTenant, After: after, Watch: r.watch}, r)
}

// Reconcile makes sure that a Tenant has its namespace, has the syncer fill that, and reports how far it has got.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	t, exists := r.observe(req.Name)
	if !exists {
		r.forget(req.Name)
		return reconcile.Result{}, nil
	}
	r.warnOfIgnoredProtection(t)

	t, namespaceErr := r.ensureNamespace(ctx, t)
	switch {
	case errors.Is(namespaceErr, syncer.ErrOutdated):
		return reconcile.Result{RequeueAfter: time.Second}, nil
	case namespaceErr != nil:
		t.NamespaceRefusal = syncer.NamespaceProblem(t.NamespaceStep, namespaceErr)
	case !t.Spec.Folder:
		r.Syncer.Sync(t.NamespaceName, t.Members) // Queues the writes of the wanted copies, and the removal of the stale ones.
	}

	lookAgain, statusErr := r.report(ctx, t)
	if err := errors.Join(namespaceErr, statusErr); err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: lookAgain}, nil
}

func (r *Reconciler) observe(name string) (t tenantstatus.Facts, exists bool) {
	t, exists = r.State.TenantFacts(name)
	if exists {
		t.Quota = r.Quotas.Report(t.Tenant, t.HasBudget, t.Selected)
	}
	return t, exists
}

func (r *Reconciler) forget(name string) {
	r.waiting.Stop(name)
	r.sinceWrite.Stop(name)
	r.warned.Delete(name)
}

// warnOfIgnoredProtection warns once for each leader, since the status keeps no trace of the warning.
func (r *Reconciler) warnOfIgnoredProtection(t tenantstatus.Facts) {
	problem := tenantstatus.IgnoredProtection(t)
	if !problem.IsSet() {
		r.warned.Delete(t.Name)
		return
	}
	warnedUID, _ := r.warned.Swap(t.Name, t.UID)
	if warnedUID != t.UID {
		r.Events.Warn(base.About("Tenant", t.Tenant), problem)
	}
}
