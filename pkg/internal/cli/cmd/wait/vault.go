package wait

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// VaultRead is what the controller found in Vault after the wait had begun.
type VaultRead struct {
	Engine string `json:"engine"`
	// Version is set for KV version 2.
	Version int64 `json:"version,omitempty"`
}

// vaultProgress is how far the wait for a VaultSecret has got.
type vaultProgress struct {
	// requested says that our request for a refresh is stored. observedBefore was status.observedRefresh at that moment.
	requested      bool
	observedBefore string
	requestedAt    time.Time
	// done says that only the Secret is left to wait for. read is then nil if the Secret holds a lease.
	done bool
	read *VaultRead
}

// A vaultStep is what to do next about a VaultSecret.
type vaultStep int

const (
	keepWaiting vaultStep = iota
	requestRefresh
	acceptRead
	acceptLease
)

// transientReasons are the reasons that may go away while we wait. Any other reason needs somebody to act.
var transientReasons = []string{
	v1alpha1.ReasonVaultUnreachable, v1alpha1.ReasonVaultTimeout, v1alpha1.ReasonVaultSealed,
	v1alpha1.ReasonVaultError, v1alpha1.ReasonVaultKubernetesError, v1alpha1.ReasonVaultStaleAnswer,
}

// notWrittenYet are the reasons that a standby can cause until it has the version that is awaited.
var notWrittenYet = []string{v1alpha1.ReasonVaultNotFound, v1alpha1.ReasonVaultVersionDeleted}

// rereadEvery is the time between two reads of a Vault that has not caught up.
const rereadEvery = time.Second

// asSecret turns vaultsecret/NAME, in any of kubectl's spellings, into secret/NAME. It leaves any other argument as it is.
func asSecret(arg string) (secret string, wasVaultSecret bool) {
	kind, name, _ := strings.Cut(strings.TrimSpace(arg), "/")
	resource, group, _ := strings.Cut(strings.ToLower(kind), ".")
	ours := []string{"", v1alpha1.GroupVersion.Group, v1alpha1.GroupVersion.Version + "." + v1alpha1.GroupVersion.Group}
	if name == "" || strings.Contains(name, "/") || strings.TrimSuffix(resource, "s") != "vaultsecret" || !slices.Contains(ours, group) {
		return arg, false
	}
	return "secret/" + name, true
}

// lookAtVaultSecret has the controller read Vault, and notes in w.vault once it has.
func (w *waiter) lookAtVaultSecret(ctx context.Context, report *Report) error {
	vs, err := w.Hub.VaultSecrets.Get(ctx, w.Key.Namespace, w.Key.Name)
	if err != nil {
		return w.explainVaultSecret(ctx, err)
	}
	switch w.vault.judge(report, vs, w.VaultVersion, time.Now()) {
	case keepWaiting:
	case acceptLease:
		w.vault.done = true
	case acceptRead:
		w.vault.done, w.vault.read = true, &VaultRead{Engine: vs.Status.Engine, Version: vs.Status.Version}
	case requestRefresh:
		// The patch names the version that was judged, so it cannot reach a VaultSecret that has reported a lease since.
		_, err = w.Hub.VaultSecrets.PatchMetadata(ctx, vs.ObjectMeta, func(meta object.Metadata) {
			meta.Annotations[v1alpha1.AnnotationRefresh] = "wait-" + rand.Text()
		})
		if err != nil {
			return w.explainVaultSecret(ctx, err)
		}
		w.vault.requested = true
		w.vault.observedBefore = vs.Status.ObservedRefresh
		w.vault.requestedAt = time.Now()
	}
	return nil
}

// judge says what to do next, and fills in the report if that is to wait. version is the value of --vault-version.
func (p vaultProgress) judge(report *Report, vs *v1alpha1.VaultSecret, version int64, now time.Time) vaultStep {
	status := vs.Status
	ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady)
	pending := vs.Annotations[v1alpha1.AnnotationRefresh] != status.ObservedRefresh
	// The request of another waiter may have overwritten ours. It came later, so its read serves as well.
	answered := p.requested && status.ObservedRefresh != p.observedBefore
	leased := status.LeaseExpiresAt != nil

	report.Message = "The controller has not read Vault yet; if that lasts, see that it runs"
	switch {
	case ready == nil || status.ObservedGeneration != vs.Generation:
		// Until the controller has reported, we cannot tell whether a refresh would issue a credential.
		return keepWaiting
	case !leased && !answered && (!p.requested || !pending):
		return requestRefresh
	case ready.Status != metav1.ConditionTrue:
		report.Message = fmt.Sprintf("Its VaultSecret says %s: %s", ready.Reason, ready.Message)
		standbyMayLag := version != 0 && slices.Contains(notWrittenYet, ready.Reason)
		report.stuck = !slices.Contains(transientReasons, ready.Reason) && !standbyMayLag
		return keepWaiting
	case status.Version < version && (answered || leased):
		return p.awaitVersion(report, status, version, now)
	case answered:
		return acceptRead
	case !leased || pending:
		return keepWaiting
	case !now.Before(status.LeaseExpiresAt.Time):
		report.Message = "Its lease has ended; see that the controller runs"
		return keepWaiting
	default:
		return acceptLease
	}
}

// awaitVersion is for a read that has not given the version that was asked for.
func (p vaultProgress) awaitVersion(report *Report, status v1alpha1.VaultSecretStatus, version int64, now time.Time) vaultStep {
	if status.Version == 0 {
		report.Message, report.stuck = fmt.Sprintf("Its path is on a %s mount, which has no versions; leave --vault-version out", status.Engine), true
		return keepWaiting
	}
	report.Message = fmt.Sprintf("Vault has answered with version %d, and not yet with %d", status.Version, version)
	if now.Sub(p.requestedAt) < rereadEvery {
		return keepWaiting
	}
	return requestRefresh
}

func (w *waiter) explainVaultSecret(ctx context.Context, err error) error {
	switch {
	case apierrors.IsNotFound(err):
		names := w.Hub.ListNames(ctx, w.Hub.VaultSecrets.GroupVersionResource, w.Key.Namespace, "")
		return lastingError{fmt.Errorf("there is no VaultSecret %q in namespace %q%s", w.Key.Name, w.Key.Namespace, text.Suggest(w.Key.Name, names))}
	case errors.Is(err, kube.ErrNotServed):
		return lastingError{err}
	case apierrors.IsForbidden(err):
		return fmt.Errorf("%w; `allotment wait secret/%s --changed-from VERSION` needs no right to VaultSecrets", err, w.Key.Name)
	default:
		return err
	}
}

// noteVault says, of a Secret that has been delivered, whether Vault was read for it.
func (w *waiter) noteVault(report *Report) {
	var note string
	switch {
	case w.vault.read != nil:
		report.Vault = w.vault.read
		return
	case w.ReadVault:
		note = "Vault was not read: the Secret holds a leased credential, and a read would issue another"
	case w.fromVault:
		note = fmt.Sprintf("Vault was not read, and may hold a newer value than the Secret; `allotment wait vaultsecret/%s` reads it first", w.Key.Name)
	default:
		return
	}
	if report.Unchecked != "" {
		note += ". Also, " + report.Unchecked
	}
	report.Unchecked = note
}
