package vaultsecret

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/clock"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

func TestRequeue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, failure := &Reconciler{retries: newRetries(), clock: clock.RealClock{}}, errors.New("sealed")
		throttled := &vault.Failure{Pause: time.Minute}
		in := time.Now().Add
		for _, step := range []struct {
			name    string
			next    time.Time
			failure error
			want    time.Duration
		}{
			{"nothing to do", time.Time{}, nil, 0},
			{"the next read", in(time.Minute), nil, time.Minute},
			{"something overdue", in(-time.Second), nil, time.Millisecond},
			{"a first failure", in(time.Minute), failure, firstRetry},
			{"a second", time.Time{}, failure, 2 * firstRetry},
			{"a wait for the limiter", time.Time{}, errBusy, 0},
			{"a third, after that wait", in(time.Minute), failure, 4 * firstRetry},
			{"a renewal that is due before the retry", in(time.Second), failure, time.Second},
			{"a success", in(time.Minute), nil, time.Minute},
			{"a failure after it", in(time.Minute), failure, firstRetry},
			{"a pause, which leaves half of the time", in(8 * time.Second), throttled, 4 * time.Second},
		} {
			if got := r.requeue(t.Context(), request("db"), step.next, step.failure).RequeueAfter; got != step.want {
				t.Errorf("%s: requeued after %s, want %s", step.name, got, step.want)
			}
		}
	})
}

// term is one of 30 minutes, which is due when 10 are left.
func term(left time.Duration) vault.Term {
	return vault.Term{Seconds: 1800, Expires: time.Now().Add(left)}
}

func leased(left time.Duration) *credential { return &credential{Lease: vault.Lease{Term: term(left)}} }

func TestNextReconcile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const minute = time.Minute
		now := time.Now()
		vs := &v1alpha1.VaultSecret{Spec: v1alpha1.VaultSecretSpec{
			RefreshInterval: &metav1.Duration{Duration: time.Hour}, RevokeDelay: &metav1.Duration{Duration: 5 * minute},
		}}
		replaced := func(ago time.Duration) record { return record{Retired: []*retired{{Since: now.Add(-ago)}}} }
		for name, c := range map[string]struct {
			record record
			token  vault.Term
			failed bool
			last   lastSync
			want   time.Duration
		}{
			"the refresh interval":              {want: time.Hour},
			"the rest of that interval":         {last: lastSync{inputs: inputsOf(vs, nil), until: now.Add(minute)}, want: minute},
			"not that of other inputs":          {last: lastSync{inputs: inputs{generation: 7}, until: now.Add(minute)}, want: time.Hour},
			"the session's token":               {token: term(12 * minute), want: 2 * minute},
			"the end of a token that is due":    {token: term(3 * minute), want: 3 * minute},
			"not a read that has just failed":   {last: lastSync{inputs: inputsOf(vs, nil), until: now.Add(-minute)}, want: time.Hour},
			"the lease":                         {record: record{Current: leased(30 * minute)}, want: 20 * minute},
			"the lease's token":                 {record: record{Current: &credential{Lease: vault.Lease{Token: vault.Token{Term: term(13 * minute)}}}}, want: 3 * minute},
			"the end of a lease that is due":    {record: record{Current: leased(4 * minute)}, want: 4 * minute},
			"a revocation":                      {record: record{Retired: []*retired{{Delivered: now.Add(-minute)}}}, want: 4 * minute},
			"a Delivery, soon at first":         {record: replaced(0), want: firstRetry},
			"a Delivery, later less often":      {record: replaced(20 * time.Second), want: 5 * time.Second},
			"a Delivery, at the longest":        {record: replaced(time.Hour), want: schedule.MaxBackoff},
			"no Delivery of an outdated Secret": {record: replaced(0), failed: true, want: time.Hour},
		} {
			a := &attempt{Reconciler: &Reconciler{clock: clock.RealClock{}}, began: now, vs: vs, record: &c.record}
			a.lastSyncs.Store(vs.Name, c.last)
			if got := a.nextReconcile(vault.Token{Term: c.token}, !c.failed).Sub(now); got != c.want {
				t.Errorf("%s: next in %s, want %s", name, got, c.want)
			}
		}
	})
}
