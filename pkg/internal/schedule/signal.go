package schedule

import (
	"context"
	"time"
)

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
func (s Signal) Await(ctx context.Context) bool { return Await(ctx, s) }

// Await waits until a channel has a value or is closed. It returns false if ctx ends first.
func Await[T any](ctx context.Context, channel <-chan T) bool {
	select {
	case <-ctx.Done():
		return false
	case <-channel:
		return ctx.Err() == nil
	}
}

// Sleep returns false if ctx ends before the time is up.
func Sleep(ctx context.Context, d time.Duration) bool { return Await(ctx, time.After(d)) }
