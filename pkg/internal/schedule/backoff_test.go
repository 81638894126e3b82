package schedule

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestEachItemsDelayDoublesUpToMax(t *testing.T) {
	policy := ItemBackoff[string]()
	want := 50 * time.Millisecond
	for try := range 100 {
		if got := policy.When("failing"); got != want {
			t.Fatalf("try %d waits %s, want %s", try, got, want)
		}
		want = min(2*want, MaxBackoff)
	}
	if got := policy.When("other"); got != 50*time.Millisecond {
		t.Errorf("another item's first retry waits %s", got)
	}
}

func TestRetrySlowsDownButStaysBelowTenSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tries, last := 0, time.Now()
		worked := Retry(t.Context(), "Cannot read", func(context.Context) error {
			pause := time.Since(last)
			tooLate := pause >= 10*time.Second || (tries == 0 && pause > 0)
			tooEarly := tries > 10 && pause < 5*time.Second
			if tooLate || tooEarly {
				t.Errorf("try %d came after %s", tries, pause)
			}
			tries++
			last = time.Now()
			if tries < 100 {
				return errors.New("refused")
			}
			return nil
		})
		if !worked || tries != 100 {
			t.Errorf("got %t after %d tries, want true after 100", worked, tries)
		}
	})
}

func TestRetryEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		began := time.Now()
		if Retry(ctx, "Cannot read", func(context.Context) error { return errors.New("refused") }) || time.Since(began) != time.Minute {
			t.Errorf("want false after a minute; it returned after %s", time.Since(began))
		}
	})
}
