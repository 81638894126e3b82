// Package vaultsecret reconciles VaultSecrets. It writes Secrets in the garden, which the rest of Allotment
// treats like any other source. All it knows of tenants is what a Secret's Delivery says, and
// whether their copies or pods may still use a lease.
package vaultsecret

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

const (
	fieldManager = "allotment-vault"
	// workers is high because a Vault that does not answer holds a worker for as long as spec.timeout. See limiter.
	workers = 256
	// apiWorkers is how many of them may at once do work that needs only the API server.
	apiWorkers = 8
	// firstRetry is longer than that of the other controllers, because a retry may have Vault do work in a database.
	firstRetry = 500 * time.Millisecond
	// cleanupTimeout bounds a request that must be made even if the controller is stopping.
	cleanupTimeout = 5 * time.Second
)

// State is what the reconciler reads from the observed state. *state.State implements it.
type State interface {
	base.Follower
	Rules() *settings.Rules
	CheckReady(*http.Request) error
	Members() []cluster.ID
	Connection(cluster.ID) *state.Connection
	IsMemberDown(cluster.ID) bool
	UsageScope(kinds.ID) state.UsageScope
	HasContentOfVersion(src object.Key, version string, id cluster.ID, key object.Key, have *world.Object) bool
}

// Config is what the reconciler works with.
type Config struct {
	Client *kube.Client
	State  State
	Hub    base.Hub
	Events base.Events
	Clock  clock.PassiveClock
}

// Reconciler reconciles VaultSecrets. A request may also name a VaultSecret that has gone and left its leases.
type Reconciler struct {
	apis
	leaseEnds
	watched watched
	rules   *settings.Rules
	garden  string
	vault   *vault.Connector
	inUse   inUseChecker
	events  base.Events
	clock   clock.PassiveClock

	limiter  *limiter
	apiSlots *semaphore.Weighted
	retries  workqueue.TypedRateLimiter[reconcile.Request]
	sessions sessions
	// lastSyncs has the VaultSecrets whose last reconcile went well.
	lastSyncs byName[lastSync]
	// lastStamps has the stamp of the last value that each Secret was given. It outlasts a deleted Secret.
	lastStamps byName[stamp]
	// kept has the deleted VaultSecrets whose credentials are still in use.
	kept byName[keptLeases]
	// blocked has the VaultSecrets that may be waiting for somebody else's Secret to go.
	blocked byName[struct{}]
	// running is read-locked by each reconcile, so that sessions are closed only once nothing uses them.
	running sync.RWMutex
}

// New returns a reconciler that does nothing until it is added to a manager.
func New(config Config) *Reconciler {
	return newReconciler(config, newAPIs(config.Client), clusterReader{config.Client, config.State})
}

func newReconciler(config Config, api apis, inUse inUseChecker) *Reconciler {
	rules, connector := config.State.Rules(), vault.NewConnector(countSuccess)
	return &Reconciler{
		apis: api, rules: rules, garden: rules.Garden, vault: connector, inUse: inUse, events: config.Events, clock: config.Clock,
		watched:  watched{client: config.Client, state: config.State, hub: config.Hub},
		apiSlots: semaphore.NewWeighted(apiWorkers), retries: newRetries(), sessions: sessions{vault: connector},
	}
}

// AddTo has the manager reconcile VaultSecrets, once after is closed. That should not wait for the observed state,
// because leases must be renewed even while the state cannot be loaded.
func (r *Reconciler) AddTo(mgr manager.Manager, after <-chan struct{}) error {
	return errors.Join(
		base.Add(mgr, base.Controller[reconcile.Request]{Name: "vault", Workers: workers, GroupOf: base.ByTeamOfNamespace(r.rules), After: after, Watch: r.watch}, r),
		mgr.Add(manager.RunnableFunc(r.closeSessionsOnShutdown)),
	)
}

// Reconcile brings a VaultSecret's Secret and leases up to date, and reports. It reads from the
// API server and not from a cache, because acting on an old version could issue or revoke a credential.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	r.running.RLock()
	defer r.running.RUnlock()
	defer r.limiter.done(req)

	var vs *v1alpha1.VaultSecret
	err := r.withAPISlot(ctx, func() (err error) {
		vs, err = r.vaultSecrets.Get(ctx, req.Namespace, req.Name)
		return err
	})
	switch {
	case ctx.Err() != nil:
		return reconcile.Result{}, nil
	case apierrors.IsNotFound(err) && req.Namespace == r.garden:
		next, err := r.cleanUp(ctx, req)
		return r.requeue(ctx, req, next, err), nil
	case errors.Is(err, kube.ErrNotServed) && req.Namespace == r.garden:
		// Without the CRD, we cannot tell whether the VaultSecret exists. Its credential is in use either way.
		next, keepErr := r.withRecord(ctx, req, r.renewNeeded)
		return r.requeue(ctx, req, next, cmp.Or(keepErr, kubeFailure("reading the VaultSecret", err))), nil
	case err != nil || vs.DeletionTimestamp != nil:
		return reconcile.Result{}, countFailure(kubeFailure("reading the VaultSecret", client.IgnoreNotFound(err)))
	case req.Namespace != r.garden:
		refusal := vaultspec.NotInGarden(r.garden)
		return reconcile.Result{}, countFailure(r.withAPISlot(ctx, func() error { return r.report(ctx, vs, outcome{failure: refusal}) }))
	}
	if !r.limiter.acquire(req, mountOf(vs)) {
		return reconcile.Result{}, nil // The limiter enqueues it again when its turn comes.
	}

	r.kept.Delete(vs.Name)
	out := (&attempt{Reconciler: r, vs: vs, began: r.clock.Now()}).run(ctx)
	err = cmp.Or(r.report(ctx, vs, out), out.failure)
	if err != nil {
		r.lastSyncs.Delete(vs.Name)
	}
	return r.requeue(ctx, req, out.next, cmp.Or(err, out.warning, out.tokenErr)), nil
}

// mountOf names the Vault and the mount that a VaultSecret reads from. An engine that waits for its
// database is slow by itself, so each mount has a limit of its own.
func mountOf(vs *v1alpha1.VaultSecret) string {
	mount, _, _ := strings.Cut(strings.Trim(vs.Spec.Path, "/ "), "/")
	return vs.Spec.Address + " " + mount
}

func (r *Reconciler) withAPISlot(ctx context.Context, work func() error) error {
	if err := r.apiSlots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.apiSlots.Release(1)
	return work()
}

func (r *Reconciler) closeSessionsOnShutdown(ctx context.Context) error {
	<-ctx.Done()
	r.running.Lock()
	defer r.running.Unlock()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
	defer cancel()
	r.sessions.closeAll(ctx)
	return nil
}
