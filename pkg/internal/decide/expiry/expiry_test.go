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
		var home tenancy.Chain
		for _, most := range []time.Duration{c.near, c.far} {
			home = append(home, &tenancy.Tenant{Tenant: &v1alpha1.Tenant{Spec: v1alpha1.TenantSpec{MaxSubtenantTTL: hours(most)}}})
		}
		if got := TTL(home, &v1alpha1.Subtenant{Spec: v1alpha1.SubtenantSpec{TTL: hours(c.own)}}); got != c.want*time.Hour {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestRenewalCountsOnceAndNeverMovesBack(t *testing.T) {
	sub := &v1alpha1.Subtenant{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.NewTime(noon)}}
	for i, c := range []struct {
		value      string
		want       string
		unreadable bool
	}{
		{"", "12:00", false},
		{"2030-01-31T12:30:00Z", "12:30", false},
		{" 2030-01-31 14:40:00+02:00\r\n", "12:40", false},
		{"2030-01-31t12:10:00z", "12:40", false},
		{"", "12:40", false},
		{"2099-01-01T00:00:00Z", "18:00", false},
		{"2099-01-01T00:00:00Z", "18:00", false},
		{"yesterday", "20:00", true},
		{"yesterday", "20:00", false},
	} {
		sub.Annotations = map[string]string{v1alpha1.AnnotationRenewedAt: c.value}
		var readable bool
		sub.Status.Renewal, readable = Renewal(sub, noon.Add(time.Duration(i+1)*time.Hour))
		if got := Start(sub).UTC().Format("15:04"); got != c.want || readable == c.unreadable {
			t.Errorf("%d, %q: counts from %s, readable: %t", i, c.value, got, readable)
		}
	}
}

func TestEditThatPutsTheEndInThePastIsHeld(t *testing.T) {
	now := noon.Add(5 * time.Hour)
	for name, c := range map[string]struct {
		change func(*v1alpha1.Subtenant)
		held   bool
	}{
		"8m for 8h":              {func(*v1alpha1.Subtenant) {}, true},
		"it had no end":          {func(s *v1alpha1.Subtenant) { s.Status.ExpiresAt = nil }, true},
		"time is left":           {func(s *v1alpha1.Subtenant) { s.Spec.TTL.Duration = 6 * time.Hour }, false},
		"the ttl is dropped":     {func(s *v1alpha1.Subtenant) { s.Spec.TTL = nil }, false},
		"nothing was edited":     {func(s *v1alpha1.Subtenant) { s.Generation = 1 }, false},
		"it was never seen":      {func(s *v1alpha1.Subtenant) { s.Status = v1alpha1.SubtenantStatus{ObservedGeneration: -1} }, false},
		"it was ending already":  {func(s *v1alpha1.Subtenant) { s.Status.ExpiresAt.Time = now.Add(time.Second) }, false},
		"a renewal comes too":    {func(s *v1alpha1.Subtenant) { s.Annotations[v1alpha1.AnnotationRenewedAt] = "2030-01-31T17:00:00Z" }, false},
		"an old renewal returns": {func(s *v1alpha1.Subtenant) { s.Annotations[v1alpha1.AnnotationRenewedAt] = "2030-01-01T00:00:00Z" }, true},
		"it is held already": {func(s *v1alpha1.Subtenant) {
			s.Generation, s.Status.Conditions = 1, []metav1.Condition{{Type: v1alpha1.ConditionReady, Reason: v1alpha1.ReasonExpiryHeld}}
		}, true},
	} {
		sub := &v1alpha1.Subtenant{
			ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.NewTime(noon), Generation: 2, Annotations: map[string]string{}},
			Spec:       v1alpha1.SubtenantSpec{TTL: &metav1.Duration{Duration: 8 * time.Minute}},
			Status:     v1alpha1.SubtenantStatus{Namespace: "ns", ObservedGeneration: 1, ExpiresAt: new(metav1.NewTime(noon.Add(8 * time.Hour)))},
		}
		c.change(sub)
		if next, _ := WithRenewal(sub, now); Hold(next).IsSet() != c.held {
			t.Errorf("%s: held is %t", name, !c.held)
		}
	}
}

// live follows a tenant second by second, and returns for how long it was last warned before it expired, and when that was.
// at changes the clock, the start or the TTL; no verdict is asked for while it returns false.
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
		if warned = verdict.Warning; verdict.Action == Expire {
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
