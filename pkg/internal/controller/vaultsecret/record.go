package vaultsecret

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
)

const (
	recordSuffix = ".vault-lease"
	recordKey    = "leases.json"
)

// A record is all that is known of one VaultSecret's leases. Later releases must be able to read its JSON.
//
// It has a Secret of its own because it holds tokens, and because a renewal
// must not write to the source. That Secret has no owner, so that it outlasts
// the VaultSecret until the leases are revoked, and no finalizer is needed.
type record struct {
	Current *credential `json:"current,omitempty"`
	Retired []*retired  `json:"retired,omitempty"`

	name   string
	stored *corev1.Secret
}

type credential struct {
	Lease  vault.Lease       `json:"lease"`
	Origin origin            `json:"origin"`
	Engine string            `json:"engine"`
	Data   map[string][]byte `json:"data"`
	// Refresh is the refresh annotation that was in force at the issue.
	Refresh string `json:"refresh,omitempty"`
}

// A retired lease has been replaced. It is kept alive until its successor has reached every copy or,
// with revokeWhenUnused, every pod. Delivered is when that was.
type retired struct {
	Lease     vault.Lease `json:"lease"`
	Since     time.Time   `json:"since"`
	Delivered time.Time   `json:"delivered,omitzero"`
	// Data shows which copies have the credential. It may be absent.
	Data map[string][]byte `json:"data,omitempty"`
	// Released says that this VaultSecret no longer needs the lease. It is revoked unless another VaultSecret has it too.
	Released bool `json:"released,omitempty"`
	// Superseded says that every wave has been opened to a later credential.
	Superseded bool `json:"superseded,omitempty"`
}

// needed says that a copy or a pod may still have the credential.
func (old *retired) needed() bool { return old.Delivered.IsZero() && !old.Released }

// stable returns the replaced lease that the shut waves of a rotation still get, or nil.
func (rec *record) stable() *retired {
	if i := slices.IndexFunc(rec.Retired, func(old *retired) bool { return old.needed() && !old.Superseded }); i >= 0 {
		return rec.Retired[i]
	}
	return nil
}

// replace makes next, which may be nil, the current credential.
func (rec *record) replace(next *credential, now time.Time) {
	if rec.Current != nil {
		rec.Retired = append(rec.Retired, &retired{Lease: rec.Current.Lease, Data: rec.Current.Data, Since: now.UTC()})
	}
	rec.Current = next
}

func (rec *record) owner() string { return strings.TrimSuffix(rec.name, recordSuffix) }

// with returns the current lease, and the replaced leases that match.
func (rec *record) with(match func(*retired) bool) (all []*vault.Lease) {
	if rec.Current != nil {
		all = append(all, &rec.Current.Lease)
	}
	for _, old := range rec.Retired {
		if match(old) {
			all = append(all, &old.Lease)
		}
	}
	return all
}

func (rec *record) leases() []*vault.Lease { return rec.with(func(*retired) bool { return true }) }

// wanted returns the leases that must not be revoked yet.
func (rec *record) wanted() []*vault.Lease {
	return rec.with(func(old *retired) bool { return !old.Released })
}

// needed returns the leases whose credentials a tenant may still have.
func (rec *record) needed() []*vault.Lease { return rec.with((*retired).needed) }

// life returns the term that ends first, among the needed leases.
func (rec *record) life() (life vault.Term) {
	for _, lease := range rec.needed() {
		life = life.Sooner(lease.Life())
	}
	return life
}

// traces returns, by lease ID, what tells the credentials of some leases from the others on record.
func (rec *record) traces(of []*vault.Lease) map[string]traces {
	data := map[string]map[string][]byte{}
	for _, old := range rec.Retired {
		data[old.Lease.ID] = old.Data
	}
	if rec.Current != nil {
		data[rec.Current.Lease.ID] = rec.Current.Data
	}
	all := map[string]traces{}
	for _, lease := range of {
		others := maps.Clone(data)
		delete(others, lease.ID)
		all[lease.ID] = tracesOf(data[lease.ID], slices.Collect(maps.Values(others)))
	}
	return all
}

func (r *Reconciler) loadRecord(ctx context.Context, owner string) (*record, error) {
	name := owner + recordSuffix
	stored, err := r.secret(ctx, name)
	if err != nil {
		return nil, err
	}
	return parseRecord(name, stored)
}

// parseRecord returns an empty record if stored is nil.
func parseRecord(name string, stored *corev1.Secret) (*record, error) {
	rec := &record{name: name, stored: stored}
	switch {
	case stored == nil:
		return rec, nil
	case stored.Type != vaultspec.LeaseRecordType || !vaultspec.IsMarked(stored):
		return nil, vaultspec.Conflict(stored, true)
	case json.Unmarshal(stored.Data[recordKey], rec) != nil:
		return nil, vault.Failf(v1alpha1.ReasonVaultSecretConflict,
			"Secret %q is not a lease record that can be read; restore it, or delete it to have a new credential issued", name)
	}
	return rec, nil
}

// saveRecord writes only what has changed, and deletes a record with no lease in it.
func (r *Reconciler) saveRecord(ctx context.Context, rec *record) error {
	if len(rec.leases()) == 0 {
		if rec.stored == nil {
			return nil
		}
		err := r.deleteSecret(ctx, rec.stored)
		if err == nil {
			rec.stored = nil
		}
		return err
	}
	content, err := json.Marshal(rec)
	if err != nil {
		return fmt.Errorf("encoding Secret %q: %w", rec.name, err)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: r.garden, Name: rec.name}, Type: vaultspec.LeaseRecordType}
	if rec.stored != nil {
		if bytes.Equal(rec.stored.Data[recordKey], content) && rec.stored.Labels[v1alpha1.LabelVaultManaged] != "" {
			return nil
		}
		secret = rec.stored.DeepCopy()
	}
	vaultspec.Mark(secret)
	secret.Data = map[string][]byte{recordKey: content}
	stored, err := r.writeSecret(ctx, secret)
	if err != nil {
		return err
	}
	rec.stored = stored
	return nil
}
