package observe

import (
	"context"
	"time"

	"github.com/go-logr/logr"
)

// MaxBackoff is the longest that any retry waits.
const MaxBackoff = 30 * time.Second

// Backoff counts failures in a row.
type Backoff int

// Delay doubles with each failure, from 50 ms up to MaxBackoff.
func (b Backoff) Delay() time.Duration { return min(50*time.Millisecond<<min(b, 10), MaxBackoff) }

// Wait counts a failure and sits out its delay, of a few seconds at most: it
// is for reads, on which all else waits. It returns false if ctx ends first.
func (b *Backoff) Wait(ctx context.Context) bool {
	const longest = 3 * time.Second
	delay := min(b.Delay(), longest)
	*b++
	return Sleep(ctx, delay)
}

// Sleep returns false if ctx ends before the time is up.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// Signal wakes one goroutine. Signals that are sent while it is busy count as one.
type Signal chan struct{}

// NewSignal returns a signal that has not been sent.
func NewSignal() Signal { return make(Signal, 1) }

// Send never blocks.
func (s Signal) Send() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Await returns false if ctx ends before the signal is sent.
func (s Signal) Await(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-s:
		return true
	}
}

// Retry logs each failure of a read and tries again. It returns false if ctx ends first.
func Retry(ctx context.Context, complaint string, try func() error) bool {
	for pause := Backoff(0); ; {
		err := try()
		if err == nil || ctx.Err() != nil {
			return ctx.Err() == nil
		}
		logr.FromContextOrDiscard(ctx).Error(err, complaint)
		if !pause.Wait(ctx) {
			return false
		}
	}
}
