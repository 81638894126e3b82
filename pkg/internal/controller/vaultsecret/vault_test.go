package vaultsecret

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
)

func TestRequeue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, failure := &Reconciler{retries: newRetries()}, errors.New("sealed")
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
