package schedule

import (
	"context"
	"math"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
)

// MaxBackoff is the longest that any retry waits.
const MaxBackoff = 30 * time.Second

const firstBackoff = 50 * time.Millisecond

// ItemBackoff returns the policy for writes and reconciles. Each item's delay doubles from 50 ms up to MaxBackoff.
func ItemBackoff[T comparable]() workqueue.TypedRateLimiter[T] {
	return workqueue.NewTypedItemExponentialFailureRateLimiter[T](firstBackoff, MaxBackoff)
}

// ReadBackoff returns the policy for lists and watches. All other work depends on them, so the delay stays below 10 s.
// It has jitter, so that replicas and kinds do not all return to a struggling server at once.
func ReadBackoff() wait.Backoff {
	return wait.Backoff{Duration: firstBackoff, Factor: 2, Jitter: 0.5, Steps: math.MaxInt, Cap: 6 * time.Second}
}

// Retry calls read until it succeeds, and logs each failure with the message. It returns false if ctx ends first.
func Retry(ctx context.Context, message string, read func(context.Context) error) bool {
	return ReadBackoff().DelayFunc().Until(ctx, true, true, func(ctx context.Context) (bool, error) {
		err := read(ctx)
		if err != nil && ctx.Err() == nil {
			logr.FromContextOrDiscard(ctx).Error(err, message)
		}
		return err == nil, nil
	}) == nil
}
