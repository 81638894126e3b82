package vaultsecret

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
)

func TestStatusOf(t *testing.T) {
	before, older, newer := leased(time.Second), leased(time.Minute), leased(time.Hour)
	rotating := &record{Current: newer, Retired: []*retired{{Lease: older.Lease}}}
	sealed := vault.Failf(v1alpha1.ReasonVaultSealed, "sealed")
	good := func(engine string, rec *record, warning error) outcome {
		return outcome{published: &vault.Reading{Engine: engine}, upToDate: true, record: rec, warning: warning}
	}
	for name, c := range map[string]struct {
		outcome         outcome
		ready           bool
		message, engine string
		expiryOf        *credential
	}{
		"a value without a lease":    {good("kv-v2", &record{}, nil), true, "is up to date", "kv-v2", nil},
		"a new credential":           {good("database", rotating, nil), true, "until every copy is too", "database", newer},
		"a revocation that fails":    {good("database", rotating, sealed), true, "still valid: sealed", "database", newer},
		"a credential not written":   {outcome{record: rotating, failure: sealed}, false, "sealed", "before", older},
		"a record that was not read": {outcome{failure: sealed}, false, "sealed", "before", before},
	} {
		vs := &v1alpha1.VaultSecret{
			ObjectMeta: metav1.ObjectMeta{Generation: 2, Annotations: map[string]string{v1alpha1.AnnotationRefresh: "now"}},
			Status:     v1alpha1.VaultSecretStatus{Engine: "before", LeaseExpiresAt: new(metav1.NewTime(before.Lease.Term.Expires))},
		}
		got := statusOf(vs, c.outcome)
		if ready := got.Conditions[0]; (ready.Status == metav1.ConditionTrue) != c.ready || !strings.HasSuffix(ready.Message, c.message) {
			t.Errorf("%s: the condition is %+v", name, ready)
		}
		if got.Engine != c.engine || got.ObservedGeneration != 2 || (got.ObservedRefresh == "now") != c.ready {
			t.Errorf("%s: the status is %+v", name, got)
		}
		if (got.LeaseExpiresAt == nil) != (c.expiryOf == nil) || c.expiryOf != nil && got.LeaseExpiresAt.Unix() != c.expiryOf.Lease.Term.Expires.Unix() {
			t.Errorf("%s: the lease expires at %v", name, got.LeaseExpiresAt)
		}
	}
}
