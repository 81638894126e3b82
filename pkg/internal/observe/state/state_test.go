package state

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

// synctest fails a test that leaves a goroutine behind.
func TestStateThatStopsBeforeItHasLoadedLeavesNoGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		stop()
		if err := New(idleClient(t), sourcetest.Rules(t, nil)).Start(ctx); err != nil {
			t.Error(err)
		}
	})
}
