package vaultsecret

import (
	"cmp"
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
)

const (
	defaultInterval = time.Minute
	defaultTimeout  = 10 * time.Second
)

// lastSync says that Vault need not be read again until a time, as long as the inputs stay the same.
// Each write to the Secret causes a reconcile, so without it a value that differs at every read would loop.
type lastSync struct {
	inputs inputs
	until  time.Time
	// rotation is kept across changes of the inputs.
	rotation countdown
}

// inputs changes whenever a VaultSecret or its Secret does in a way that calls for a new read.
type inputs struct {
	uid           types.UID
	generation    int64
	refresh       string
	policy        v1alpha1.DeletionPolicy
	stray         string
	secretVersion string
}

// An attempt is one reconcile of one VaultSecret in the garden.
type attempt struct {
	*Reconciler
	began time.Time
	vs    *v1alpha1.VaultSecret
	// live is the Secret as the API server has it, or nil if there is none.
	live   *corev1.Secret
	record *record
	// stillUsed says why a replaced lease is kept although the Delivery is Ready.
	stillUsed string
}

// An outcome is what an attempt found, for the status and for the next reconcile.
type outcome struct {
	// published is set if the Secret was given a value, or was found to have it.
	published *vault.Reading
	// upToDate means that the Secret holds the newest value that we have.
	upToDate bool
	// record is nil if it could not be read.
	record *record
	// next is when there is something to do again. It is zero if that is not known.
	next    time.Time
	failure error
	// warning is a failure to revoke an old lease. The Secret is good all the same.
	warning   error
	stillUsed string
	// revokeAt is set while a replaced lease waits for nothing but its delay.
	revokeAt time.Time
	// staysRetained says that the Secret outlives the VaultSecret, which no longer asks for that.
	staysRetained bool
	// tokenErr is a failure to look the token up or to renew it. It is retried, and keeps nothing else from going on.
	tokenErr error
	// tokenWarning is set if the token is about to end.
	tokenWarning string
}

// run logs in, renews the leases, brings the Secret up to date, and revokes the leases that were replaced.
func (a *attempt) run(ctx context.Context) outcome {
	if err := a.observe(ctx); err != nil {
		return outcome{record: a.record, failure: err}
	}
	conn, connErr := a.connect(ctx, a.vs, a.record.Current)
	readAt := a.nextRead()
	upkeepErr := a.renewLeases(ctx, conn, !a.began.Before(readAt))

	out := a.sync(ctx, conn, connErr, readAt)
	out.failure = cmp.Or(out.failure, upkeepErr)
	if out.upToDate {
		out.warning = a.revokeRetired(ctx)
		out.stillUsed = a.stillUsed
		out.revokeAt = a.nextRevocation()
		out.staysRetained = vaultspec.StaysRetained(a.vs, a.live.ObjectMeta)
	}
	out.failure = cmp.Or(out.failure, a.saveRecord(ctx, a.record))
	out.tokenErr = conn.token.UpkeepErr
	out.tokenWarning = conn.tokenWarning(a.clock.Now())
	out.record = a.record
	out.next = a.nextReconcile(conn.token, out.upToDate)
	return out
}

func (a *attempt) observe(ctx context.Context) (err error) {
	if a.record, err = a.loadRecord(ctx, a.vs.Name); err != nil {
		return err
	}
	// The name goes in before the read, or a Secret that is deleted just after the read would not enqueue the VaultSecret.
	a.blocked.Store(a.vs.Name, struct{}{})
	if a.live, err = a.secret(ctx, a.vs.Name); err != nil {
		return err
	}
	if a.live != nil && !vaultspec.IsOurs(a.live) {
		return vaultspec.Conflict(a.live, false)
	}
	a.blocked.Delete(a.vs.Name)
	return nil
}

// sync brings the Secret up to date. If there is no value to write, it still applies the template's metadata.
func (a *attempt) sync(ctx context.Context, conn connection, connErr error, readAt time.Time) (out outcome) {
	if err := vaultspec.Check(a.vs); err != nil {
		return outcome{failure: err}
	}
	due := !a.began.Before(readAt)
	if due {
		readAt = a.clock.Now().Add(intervalOf(a.vs))
	}
	var value *vault.Reading
	switch current := a.record.Current; {
	case connErr != nil:
		out.failure = connErr
	case current == nil && !due:
		return outcome{upToDate: true}
	case current == nil || a.needsReplacing(current, conn):
		value, out.failure = a.fetch(ctx, conn)
	}
	if current := a.record.Current; current != nil {
		value = &vault.Reading{Engine: current.Engine, Data: current.Data}
	}
	if value != nil {
		err := a.publish(ctx, value)
		out.failure = cmp.Or(out.failure, err)
		if err == nil {
			a.noteSync(value, readAt)
			out.published, out.upToDate = value, true
			return out
		}
	}
	out.failure = cmp.Or(out.failure, a.relabel(ctx))
	return out
}

// noteSync remembers that the Secret has a value, and that Vault is to be read again by readAt.
func (a *attempt) noteSync(value *vault.Reading, readAt time.Time) {
	now := a.clock.Now()
	rotation := a.lastSync().rotation.after(value, now)
	a.lastSyncs.Store(a.vs.Name, lastSync{inputs: inputsOf(a.vs, a.live), until: soonest(readAt, rotation.nextRead(now)), rotation: rotation})
	a.lastStamps.Store(a.vs.Name, stampOf(value))
}

func (a *attempt) lastSync() lastSync {
	last, _ := a.lastSyncs.Load(a.vs.Name)
	return last
}

func inputsOf(vs *v1alpha1.VaultSecret, secret *corev1.Secret) inputs {
	in := inputs{uid: vs.UID, generation: vs.Generation, refresh: refreshOf(vs), policy: vaultspec.PolicyOf(vs), stray: vaultspec.StrayAnnotation(vs)}
	if secret != nil {
		in.secretVersion = secret.ResourceVersion
	}
	return in
}

// nextRead says when Vault must be read again. It is the zero time, meaning at once, if the last
// reconcile has failed or the inputs have changed since.
func (a *attempt) nextRead() time.Time {
	if last := a.lastSync(); last.inputs == inputsOf(a.vs, a.live) {
		return last.until
	}
	return time.Time{}
}

func refreshOf(vs *v1alpha1.VaultSecret) string { return vs.Annotations[v1alpha1.AnnotationRefresh] }

func intervalOf(vs *v1alpha1.VaultSecret) time.Duration {
	return durationOr(vs.Spec.RefreshInterval, defaultInterval)
}

func timeoutOf(vs *v1alpha1.VaultSecret) time.Duration {
	return durationOr(vs.Spec.Timeout, defaultTimeout)
}

func durationOr(d *metav1.Duration, fallback time.Duration) time.Duration {
	return cmp.Or(ptr.Deref(d, metav1.Duration{}).Duration, fallback)
}
