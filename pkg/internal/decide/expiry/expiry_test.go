package expiry

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

var noon = time.Date(2030, 1, 31, 12, 0, 0, 0, time.UTC)

func TestTTLIsBoundedByTheNearestMaximum(t *testing.T) {
	hours := func(n time.Duration) *metav1.Duration {
		if n == 0 {
			return nil
		}
		return &metav1.Duration{Duration: n * time.Hour}
	}
	for _, c := range []struct{ own, near, far, want time.Duration }{{0, 0, 0, 0}, {5, 0, 0, 5}, {0, 0, 9, 9}, {5, 0, 9, 5}, {50, 20, 9, 20}} {
		var chain tenancy.Chain
		for _, most := range []time.Duration{c.near, c.far} {
			chain = append(chain, &tenancy.Tenant{Tenant: &v1alpha1.Tenant{Spec: v1alpha1.TenantSpec{MaxSubtenantTTL: hours(most)}}})
		}
		if got := TTL(chain, &v1alpha1.Subtenant{Spec: v1alpha1.SubtenantSpec{TTL: hours(c.own)}}); got != c.want*time.Hour {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

// live follows a tenant second by second. It returns how long before its end it was last warned, and when it ended. at
// may change the clock, the start or the TTL. While at returns false, the controller is down.
func live(ttl time.Duration, at func(elapsed time.Duration, now, start *time.Time, ttl *time.Duration) bool) (notice, end time.Duration) {
	now, start := noon, noon
	var warned *Warning
	for elapsed := time.Duration(0); elapsed < 200*time.Hour; elapsed, now = elapsed+time.Second, now.Add(time.Second) {
		if warned != nil {
			warned.Age += time.Second
		}
		if !at(elapsed, &now, &start, &ttl) {
			continue
		}
		verdict := Decide(start, ttl, warned, now)
		warned = verdict.Warning
		if verdict.Action == Expire {
			return warned.Age.Truncate(time.Minute), elapsed.Round(time.Minute)
		}
	}
	return 0, 0
}

func TestNothingExpiresWithoutTheFullNotice(t *testing.T) {
	const h = time.Hour
	type clock = func(elapsed time.Duration, now, start *time.Time, ttl *time.Duration) bool
	jump := func(when, by time.Duration) clock {
		return func(elapsed time.Duration, now, _ *time.Time, _ *time.Duration) bool {
			if elapsed == when {
				*now = now.Add(by)
			}
			return true
		}
	}
	for name, c := range map[string]struct {
		ttl         time.Duration
		at          clock
		notice, end time.Duration
	}{
		"a tenth":                {5 * h, jump(0, 0), h / 2, 5 * h},
		"at most an hour":        {72 * h, jump(0, 0), h, 72 * h},
		"a jump before the word": {72 * h, jump(h, 1000*h), h, 2 * h},
		"a jump after it":        {72 * h, jump(71*h+time.Minute, 1000*h), h, 72 * h},
		"a jump back after it":   {72 * h, jump(71*h+time.Minute, -10*h), h, 82 * h},
		"an outage":              {5 * h, func(elapsed time.Duration, _, _ *time.Time, _ *time.Duration) bool { return elapsed >= 50*h }, h / 2, 50*h + h/2},
		"a lowered maximum": {72 * h, func(elapsed time.Duration, _, _ *time.Time, ttl *time.Duration) bool {
			if elapsed == 30*h {
				*ttl = 20 * h
			}
			return true
		}, h, 31 * h},
		"renewed every hour": {2 * h, func(elapsed time.Duration, now, start *time.Time, _ *time.Duration) bool {
			if elapsed%h == 0 {
				*start = *now
			}
			return true
		}, 0, 0},
	} {
		if notice, end := live(c.ttl, c.at); notice != c.notice || end != c.end {
			t.Errorf("%s: expired after %s with a notice of %s, want %s and %s", name, end, notice, c.end, c.notice)
		}
	}
}
