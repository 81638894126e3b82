// Package vaultsecret reconciles VaultSecrets. It writes Secrets in the garden, which the rest of Allotment
// treats like any other source. All it knows of tenants is what a Secret's Delivery says, and
// whether their copies or pods may still use a lease.
package vaultsecret

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/semaphore"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	fieldManager = "allotment-vault"
	// workers is high because a Vault that does not answer holds some for as long as spec.timeout. See limiter.
	workers = 256
	// apiWorkers is how many of them may at once do work that needs only the API server.
	apiWorkers = 8
	// firstRetry is longer than that of the other controllers, because a retry may have Vault do work in a database.
	firstRetry = 500 * time.Millisecond
	// cleanupTimeout bounds a request that must be made even if the controller is stopping.
	cleanupTimeout = 5 * time.Second
)

// Reconciler reconciles VaultSecrets. A request may also name one that has gone and left its leases.
type Reconciler struct {
	base.Deps
	garden       string
	secrets      *kube.Resource[*corev1.Secret]
	vaultSecrets *kube.Resource[*v1alpha1.VaultSecret]

	limiter  *limiter
	apiSlots *semaphore.Weighted
	retries  workqueue.TypedRateLimiter[reconcile.Request]
	sessions sessions
	// lastSyncs has a lastSync, by name, for each VaultSecret whose last reconcile went well.
	lastSyncs sync.Map
	// published has, by name, the stamp of the last value that each Secret was given. It outlasts a deleted Secret.
	published sync.Map
	// kept has keptLeases, by name, for the deleted VaultSecrets whose credentials are still in use.
	kept sync.Map
	// blocked has, as keys, the names of the VaultSecrets that may be waiting for somebody else's Secret to go.
	blocked sync.Map
	// running is read-locked by each reconcile, so that sessions are closed only once nothing uses them.
	running sync.RWMutex
}

// Add has the manager reconcile VaultSecrets, once after is closed. The reconciler does not wait for
// the observed state, because leases must be renewed even while that cannot be loaded.
func Add(mgr manager.Manager, deps base.Deps, after <-chan struct{}) error {
	r := &Reconciler{
		Deps: deps, garden: deps.State.Rules().Garden,
		secrets:      deps.Client.Secrets.WithFieldManager(fieldManager),
		vaultSecrets: deps.Client.VaultSecrets.WithFieldManager(fieldManager),
		apiSlots:     semaphore.NewWeighted(apiWorkers), retries: newRetries(),
	}
	return errors.Join(
		base.Add(mgr, base.Controller[reconcile.Request]{Name: "vault", Workers: workers, GroupOf: deps.ByTeamOfNamespace, After: after, Watch: r.watch}, r),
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
		next, keepErr := r.withRecord(ctx, req, r.keepNeeded)
		return r.requeue(ctx, req, next, cmp.Or(keepErr, kubeFailure("reading the VaultSecret", err))), nil
	case err != nil || vs.DeletionTimestamp != nil:
		return reconcile.Result{}, counted(kubeFailure("reading the VaultSecret", client.IgnoreNotFound(err)))
	case req.Namespace != r.garden:
		refusal := vaultspec.NotInGarden(r.garden)
		return reconcile.Result{}, counted(r.withAPISlot(ctx, func() error { return r.report(ctx, vs, outcome{failure: refusal}) }))
	}
	if !r.limiter.acquire(req, mountOf(vs)) {
		return reconcile.Result{}, nil // The limiter enqueues it again when its turn comes.
	}

	r.kept.Delete(vs.Name)
	out := (&attempt{Reconciler: r, vs: vs, began: time.Now()}).run(ctx)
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

func newRetries() workqueue.TypedRateLimiter[reconcile.Request] {
	return workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](firstRetry, schedule.MaxBackoff)
}

// requeue asks for another reconcile at next, which may be zero, or sooner if a failure is to be retried.
//
// The failure is not returned to controller-runtime. That would ignore next, so a renewal could be
// late, and it would start its back-off anew whenever the request had to wait for the limiter.
func (r *Reconciler) requeue(ctx context.Context, req reconcile.Request, next time.Time, failure error) reconcile.Result {
	switch {
	case ctx.Err() != nil, errors.Is(failure, errBusy):
		return reconcile.Result{}
	case failure == nil:
		r.retries.Forget(req)
	default:
		cause := asFailure(counted(failure))
		if !lostRace(failure) && r.retries.NumRequeues(req) == 0 {
			logr.FromContextOrDiscard(ctx).Info("A VaultSecret has failed, and will be tried again", "reason", cause.Reason, "cause", cause.Message)
		}
		next = soonest(next, time.Now().Add(max(r.retries.When(req), pauseBefore(next, cause.Pause))))
	}
	if next.IsZero() {
		return reconcile.Result{}
	}
	// A RequeueAfter of zero or less would mean never.
	return reconcile.Result{RequeueAfter: max(time.Until(next), time.Millisecond)}
}

// pauseBefore spreads the pauses of VaultSecrets that failed together. A pause takes at most half
// of the time until next, which may be the end of a lease.
func pauseBefore(next time.Time, pause time.Duration) time.Duration {
	pause = wait.Jitter(pause, 1)
	if next.IsZero() {
		return pause
	}
	return min(pause, time.Until(next)/2)
}

// counted adds a failure to the metric, and returns it.
func counted(err error) error {
	if err != nil && !lostRace(err) {
		metrics.VaultFailures.WithLabelValues(asFailure(err).Reason).Inc()
	}
	return err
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
