package vaultsecret

import (
	"encoding/json"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
)

func storedRecord(content string) *corev1.Secret {
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: "garden", Name: "db" + recordSuffix},
		Type:       vaultspec.LeaseRecordType, Data: map[string][]byte{recordKey: []byte(content)},
	}
	vaultspec.Mark(secret)
	return secret
}

func TestStoredRecordIsWrittenBackAsItWasRead(t *testing.T) {
	const lease = `{"endpoint":{"address":"https://vault.example"},"id":"l","term":{"seconds":60,"expires":"2030-01-01T00:00:00Z"},"token":{"value":"t","term":{}}}`
	const content = `{"current":{"lease":` + lease + `,"origin":{"address":"a","namespace":"n","identity":"i","path":"p"},"engine":"database","data":{"k":"dg=="},"refresh":"1"},` +
		`"retired":[{"lease":` + lease + `,"since":"2029-01-01T00:00:00Z","delivered":"2029-01-02T00:00:00Z"}]}`
	rec, err := parseRecord("db", storedRecord(content))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := json.Marshal(rec); err != nil || string(got) != content {
		t.Errorf("got %s, %v\nwant %s", got, err, content)
	}
}

func TestOtherSecretsAreNoRecords(t *testing.T) {
	clone, opaque := storedRecord("{}"), storedRecord("{}")
	clone.Name, opaque.Type = "clone", corev1.SecretTypeOpaque
	for name, secret := range map[string]*corev1.Secret{"a clone": clone, "another type": opaque, "damaged": storedRecord("{")} {
		if _, err := parseRecord("db", secret); err == nil || asFailure(err).Reason != v1alpha1.ReasonVaultSecretConflict {
			t.Errorf("%s: got %v, want a conflict", name, err)
		}
	}
}

func TestReplacedLeaseCountsUntilItsSuccessorIsDelivered(t *testing.T) {
	old, successor := leased(time.Minute), leased(time.Hour)
	rec := &record{}
	rec.replace(old, time.Now())
	rec.replace(successor, time.Now())
	if len(rec.leases()) != 2 || rec.life() != old.Lease.Term {
		t.Fatalf("before the delivery, there are %d leases and life is %v", len(rec.leases()), rec.life())
	}
	rec.Retired[0].Delivered = time.Now()
	if rec.life() != successor.Lease.Term {
		t.Errorf("after the delivery, life is %v", rec.life())
	}
}
