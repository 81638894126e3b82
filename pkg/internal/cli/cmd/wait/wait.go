package wait

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/search"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

const (
	pollEvery = 100 * time.Millisecond
	// grace is how long a hold must last to count: a Delivery may be a second behind the change that lifted it.
	grace = 2 * time.Second
	// checkEvery is the time between two calls of checkRecipients, each of which lists all Tenants.
	checkEvery = time.Second
)

// waiter waits for one source.
type waiter struct {
	Hub  *connection.Hub
	Kind kinds.Kind
	Key  object.Key
	// ChangedFrom is a resourceVersion that the delivered one must be newer than. With it, the source need not be readable.
	ChangedFrom string
	// Unused says to also wait until no pod may have an earlier value.
	Unused bool
	// Search, if it has a value, must also find that nowhere.
	Search search.Request
	// ReadVault says to first wait for the VaultSecret of the same name to read Vault.
	ReadVault bool
	// VaultVersion, unless it is 0, has Vault read again until it gives at least that version of a KV secret.
	VaultVersion int64
	// Timeout is how long to wait. With 0, the Delivery is read once.
	Timeout time.Duration

	// deliveryOnly says that the user may not read the source.
	deliveryOnly bool
	// fromVault says that a VaultSecret wrote the source.
	fromVault bool
	vault     vaultProgress
	// pinned is the version of the source that was last read for Unused, and content is the digest of that version.
	pinned  string
	content kinds.Sum
}

// lastingError is an error that a retry cannot cure.
type lastingError struct{ error }

func (e lastingError) Unwrap() error { return e.error }

// Wait calls show with each report that it makes, and returns the last report. The error is nil only if that report is done.
func (w *waiter) Wait(ctx context.Context, show func(Report)) (Report, error) {
	deadline, lastUnstuck := time.Now().Add(w.Timeout), time.Now()
	report := Report{Source: snapshot.Label(w.Kind, w.Key)}
	for first := true; ; first = false {
		pause, err := w.poll(ctx, &report, deadline, first)
		if err != nil || report.done() {
			return report, err
		}
		if !report.stuck {
			lastUnstuck = time.Now()
		} else if time.Since(lastUnstuck) >= grace || !time.Now().Before(deadline) {
			return report, report.failure()
		}
		show(report)
		select {
		case <-ctx.Done():
			return report, ctx.Err()
		case <-time.After(min(pause, time.Until(deadline))):
		}
		if !time.Now().Before(deadline) {
			return report, fmt.Errorf("timed out after %s waiting for %s: %s", w.Timeout, report.Source, report.describe())
		}
	}
}

// poll brings the report up to date, and says how long to pause. An error that may pass is only noted.
func (w *waiter) poll(ctx context.Context, report *Report, deadline time.Time, first bool) (time.Duration, error) {
	if !first {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	next, pause := Report{Source: report.Source}, pollEvery
	if w.Unused {
		next.Unused = new(false)
	}
	err := w.look(ctx, &next)
	waitsForVault := w.ReadVault && !w.vault.done
	seemsToHaveNoRecipient := next.stuck && next.Wanted == 0 && !next.unobserved
	if err == nil && !waitsForVault && (next.Delivered || seemsToHaveNoRecipient) {
		pause = checkEvery
		err = w.checkRecipients(ctx, &next)
	}
	if err == nil && next.Delivered && w.Unused {
		// Listing all pods is costly, so we pause for at least as long as it took.
		began := time.Now()
		err = w.checkUnusedAndAbsent(ctx, &next)
		pause = max(checkEvery, time.Since(began))
	}
	if next.Delivered {
		w.noteVault(&next)
	}
	_, lasting := errors.AsType[lastingError](err)
	switch {
	case err == nil:
		*report = next
	case lasting || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err):
		return 0, err
	case ctx.Err() == nil:
		report.Message, report.stuck = kube.Cause(err), false
	}
	return pause, nil
}

// look reads the Delivery and then the source. In that order, a version that both have was still the latest when the
// controller reported on it.
func (w *waiter) look(ctx context.Context, report *Report) error {
	// The controller writes the Secret before the VaultSecret's status, so what is read below is at least as new.
	if w.ReadVault && !w.vault.done {
		if err := w.lookAtVaultSecret(ctx, report); err != nil || !w.vault.done {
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
	w.judge(report, delivery.Status, latest)
	return w.pinContent(ctx, latest)
}

// judge fills in the report from a Delivery's status, which is empty if there is no Delivery, and the source's latest version.
func (w *waiter) judge(report *Report, status v1alpha1.DeliveryStatus, latest string) {
	ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady)
	switch {
	case ready == nil:
		report.Message = "It has no Delivery yet; see that the controller runs, and that the name and namespace are a source's"
	// A controller that cannot observe the source may not know the latest version, so the versions and counts say nothing.
	case ready.Reason == v1alpha1.ReasonUnobserved:
		report.Message, report.stuck, report.unobserved = ready.Message, true, true
	case !w.deliveryOnly && status.SourceVersion != latest:
		report.Message = "The controller has not reported on its latest version yet; if that lasts, see that it runs"
	case !w.isAfterChange(status.SourceVersion):
		report.Message = fmt.Sprintf("No version after %s has been reported yet; see that the source has changed, and that the controller runs", w.ChangedFrom)
	default:
		report.SourceVersion, report.Wanted, report.Current = status.SourceVersion, int(status.Wanted), int(status.Current)
		report.Message, report.Pending, report.Wave = ready.Message, slices.Concat(status.Failing, status.Pending), status.Wave
		switch ready.Reason {
		case v1alpha1.ReasonDelivered:
			report.Delivered = status.Wanted > 0 && status.Current == status.Wanted
			report.stuck = status.Wanted == 0
		case v1alpha1.ReasonInvalidSource, v1alpha1.ReasonPaused, v1alpha1.ReasonShadowed, v1alpha1.ReasonRemovalHeld, v1alpha1.ReasonHalted:
			report.stuck = true
		}
	}
}

func (w *waiter) latestVersion(ctx context.Context) (string, error) {
	if w.deliveryOnly {
		return "", nil
	}
	src, err := w.Hub.GetMetadata(ctx, w.Kind.Resource(), w.Key.Namespace, w.Key.Name)
	switch {
	case apierrors.IsForbidden(err) && w.ChangedFrom != "":
		w.deliveryOnly = true
		return "", nil
	case apierrors.IsForbidden(err):
		return "", fmt.Errorf("%w; with --changed-from, reading Deliveries is enough", err)
	case apierrors.IsNotFound(err) && w.ChangedFrom != "":
		return "", err // It may be between a delete and a create.
	case apierrors.IsNotFound(err):
		return "", lastingError{w.Hub.ExplainNotFound(ctx, err, w.Kind, w.Key)}
	case err != nil:
		return "", err
	}
	if why := snapshot.WhyUnmarked(w.Hub.Rules, w.Kind, src); why.IsSet() && w.Hub.HasPublishedSettings() {
		// Whoever asks whether a value is unused does not mean to share it.
		if w.Unused && source.Classify(w.Hub.Rules, w.Kind, src) == source.NoRole {
			why = why.WithRemedy("for an object that is no source, ask `allotment who` about its pods, and `allotment find` about its value")
		}
		return "", lastingError{fmt.Errorf("%s %w", snapshot.Label(w.Kind, w.Key), why)}
	}
	w.fromVault = src.Labels[v1alpha1.LabelVaultManaged] != ""
	return src.ResourceVersion, nil
}

// isAfterChange says whether a version of the source is newer than --changed-from. Without that flag, every version is.
func (w *waiter) isAfterChange(version string) bool {
	order, err := resourceversion.CompareResourceVersion(version, w.ChangedFrom)
	return w.ChangedFrom == "" || (err == nil && order > 0)
}
