// Package wait is `allotment wait`. It follows a source until its latest version has reached every recipient.
package wait

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

const (
	pollEvery = 100 * time.Millisecond
	// grace is how long a hold must last to count: a Delivery may be a second behind the change that lifted it.
	grace = 2 * time.Second
	// auditEvery spaces the audits, each of which lists all Tenants.
	auditEvery = time.Second
)

// State is how far a source has got, and the answer of `allotment wait`.
type State struct {
	Source        string                    `json:"source"`
	SourceVersion string                    `json:"sourceVersion,omitempty"`
	Delivered     bool                      `json:"delivered"`
	Wanted        int                       `json:"wanted"`
	Current       int                       `json:"current"`
	Message       string                    `json:"message"`
	Pending       []v1alpha1.DeliveryTarget `json:"stragglers,omitempty"`
	// Wave is set for a source with waves.
	Wave *v1alpha1.DeliveryWave `json:"wave,omitempty"`
	// Unused is set if it was asked about, and Workloads once the pods have been looked at.
	Unused    *bool      `json:"unused,omitempty"`
	Workloads *Workloads `json:"workloads,omitempty"`
	// Vault is set if Vault was read for this wait.
	Vault *VaultRead `json:"vault,omitempty"`
	// Unchecked names the checks that were left out, and why.
	Unchecked string `json:"unchecked,omitempty"`
	// stuck says that waiting will not help.
	stuck bool
	// unobserved says that the controller cannot see a resource that the delivery depends on.
	unobserved bool
}

// Workloads counts the owners of the pods that use a source, labelled or not.
type Workloads struct {
	Total   int `json:"total"`
	Current int `json:"current"`
}

// Done says whether all that was waited for holds.
func (s State) Done() bool { return s.Delivered && ptr.Deref(s.Unused, true) }

// Waiter waits for one source.
type Waiter struct {
	Hub  *snapshot.Hub
	Kind kinds.Kind
	Key  object.Key
	// ChangedFrom is a resourceVersion that the delivered one must be newer than. With it, the source need not be readable.
	ChangedFrom string
	// Unused has it also wait until no pod may have an earlier value.
	Unused bool
	// ReadVault has it first wait for the VaultSecret of the same name to read Vault.
	ReadVault bool
	// VaultVersion, unless it is 0, has Vault read again until it gives at least that version of a KV secret.
	VaultVersion int64
	// Timeout of 0 looks once.
	Timeout time.Duration

	// deliveryOnly says that the user may not read the source.
	deliveryOnly bool
	// fromVault says that a VaultSecret wrote the source.
	fromVault bool
	vault     vaultProgress
	// pinned is the version of the source that was last read for Unused, and content is what it had.
	pinned  string
	content kinds.Sum
}

// lastingError is an error that a retry cannot cure.
type lastingError struct{ error }

func (e lastingError) Unwrap() error { return e.error }

// Wait reports each state that it sees, and returns the last. The error is nil only if that one is Done.
func (w *Waiter) Wait(ctx context.Context, report func(State)) (State, error) {
	deadline, moving := time.Now().Add(w.Timeout), time.Now()
	state := State{Source: snapshot.Label(w.Kind, w.Key)}
	for first := true; ; first = false {
		pause, err := w.poll(ctx, &state, deadline, first)
		if err != nil || state.Done() {
			return state, err
		}
		if !state.stuck {
			moving = time.Now()
		} else if time.Since(moving) >= grace || !time.Now().Before(deadline) {
			return state, state.failure()
		}
		report(state)
		select {
		case <-ctx.Done():
			return state, ctx.Err()
		case <-time.After(min(pause, time.Until(deadline))):
		}
		if !time.Now().Before(deadline) {
			return state, fmt.Errorf("timed out after %s waiting for %s: %s", w.Timeout, state.Source, state.Words())
		}
	}
}

func (s State) failure() error {
	if s.Delivered {
		return fmt.Errorf("an earlier value of %s may still be in use: %s", s.Source, s.Message)
	}
	return fmt.Errorf("%s has not been delivered: %s", s.Source, s.Message)
}

// Words says what is being waited for.
func (s State) Words() string {
	if s.Workloads != nil {
		return fmt.Sprintf("%d of %s current. %s", s.Workloads.Current, console.Count(s.Workloads.Total, "workload"), s.Message)
	}
	if s.Wanted == 0 {
		return s.Message
	}
	return fmt.Sprintf("%d of %s current. %s", s.Current, console.Count(s.Wanted, "copy"), s.Message)
}

// poll brings state up to date, and says how long to pause. An error that may pass is only noted.
func (w *Waiter) poll(ctx context.Context, state *State, deadline time.Time, first bool) (time.Duration, error) {
	if !first {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	next, pause := State{Source: state.Source}, pollEvery
	if w.Unused {
		next.Unused = new(false)
	}
	err := w.look(ctx, &next)
	waitsForVault := w.ReadVault && !w.vault.done
	if err == nil && !waitsForVault && (next.Delivered || next.stuck && next.Wanted == 0 && !next.unobserved) {
		pause, err = auditEvery, w.audit(ctx, &next)
	}
	if err == nil && next.Delivered && w.Unused {
		// Listing all pods is costly, so it takes no more than half of the time.
		began := time.Now()
		err = w.checkUnused(ctx, &next)
		pause = max(auditEvery, time.Since(began))
	}
	if next.Delivered {
		w.noteVault(&next)
	}
	_, lasting := errors.AsType[lastingError](err)
	switch {
	case err == nil:
		*state = next
	case lasting || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err):
		return 0, err
	case ctx.Err() == nil:
		state.Message, state.stuck = kube.Cause(err), false
	}
	return pause, nil
}

// look reads the Delivery before the source, so that a version which both have was the latest when it was reported.
func (w *Waiter) look(ctx context.Context, state *State) error {
	// The controller writes the Secret before the VaultSecret's status, so what is read below is at least as new.
	if w.ReadVault && !w.vault.done {
		if err := w.lookAtVaultSecret(ctx, state); err != nil || !w.vault.done {
			return err
		}
	}
	delivery, err := w.Hub.DeliveryOf(ctx, w.Kind, w.Key)
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	latest, err := w.latestVersion(ctx)
	if err != nil {
		return err
	}
	w.judge(state, delivery.Status, latest)
	return w.pinContent(ctx, latest)
}

// judge fills in the state from a Delivery's status, which is empty if there is no Delivery, and the source's latest version.
func (w *Waiter) judge(state *State, status v1alpha1.DeliveryStatus, latest string) {
	ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady)
	switch {
	case ready == nil:
		state.Message = "It has no Delivery yet; see that the controller runs, and that the name and namespace are a source's"
	// A controller that cannot see may not know the latest version, so the versions and counts say nothing.
	case ready.Reason == v1alpha1.ReasonUnobserved:
		state.Message, state.stuck, state.unobserved = ready.Message, true, true
	case !w.deliveryOnly && status.SourceVersion != latest:
		state.Message = "The controller has not reported on its latest version yet; if that lasts, see that it runs"
	case w.ChangedFrom != "" && !cache.Newer(status.SourceVersion, w.ChangedFrom):
		state.Message = fmt.Sprintf("No version after %s has been reported yet; see that the source has changed, and that the controller runs", w.ChangedFrom)
	default:
		state.SourceVersion, state.Wanted, state.Current = status.SourceVersion, int(status.Wanted), int(status.Current)
		state.Message, state.Pending, state.Wave = ready.Message, slices.Concat(status.Failing, status.Pending), status.Wave
		switch ready.Reason {
		case v1alpha1.ReasonDelivered:
			state.Delivered, state.stuck = status.Wanted > 0 && status.Current == status.Wanted, status.Wanted == 0
		case v1alpha1.ReasonInvalidSource, v1alpha1.ReasonPaused, v1alpha1.ReasonShadowed, v1alpha1.ReasonRemovalHeld, v1alpha1.ReasonHalted:
			state.stuck = true
		}
	}
}

func (w *Waiter) latestVersion(ctx context.Context) (string, error) {
	if w.deliveryOnly {
		return "", nil
	}
	source, err := snapshot.Metadata(ctx, w.Hub.Client, w.Kind.Resource(), w.Key.Namespace, w.Key.Name)
	switch {
	case apierrors.IsForbidden(err) && w.ChangedFrom != "":
		w.deliveryOnly = true
		return "", nil
	case apierrors.IsForbidden(err):
		return "", fmt.Errorf("%w; with --changed-from, reading Deliveries is enough", err)
	case apierrors.IsNotFound(err) && w.ChangedFrom != "":
		return "", err // It may be between a delete and a create.
	case apierrors.IsNotFound(err):
		return "", lastingError{w.Hub.Missing(ctx, err, w.Kind, w.Key)}
	case err != nil:
		return "", err
	}
	if why := w.Hub.WhyUnmarked(w.Kind, source); why.IsSet() && w.Hub.Published {
		return "", lastingError{fmt.Errorf("%s %w", snapshot.Label(w.Kind, w.Key), why)}
	}
	w.fromVault = source.Labels[v1alpha1.LabelVaultManaged] != ""
	return source.ResourceVersion, nil
}
