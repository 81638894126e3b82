// Package bulk makes many requests at once, within a limit.
package bulk

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
)

// concurrency is how many requests a command has under way at once.
const concurrency = 16

// ConflictBackoff is for retrying a write after a conflict. It allows many tries, because all of a command's concurrent
// writes, and the controller, may be changing the same object.
var ConflictBackoff = wait.Backoff{Steps: 2 * concurrency, Duration: 10 * time.Millisecond, Jitter: 1}

// ForAll calls do for each item, several at once, and shows a progress bar that is labelled with words. One failure
// stops no other item.
func ForAll[T any](ctx context.Context, c *console.Console, items []T, words string, do func(T) error) error {
	failure := "failed, and the command can be run again for those"
	if kube.IsDryRun(ctx) {
		words, failure = "checked", "would fail"
	}
	progress := c.Progress()
	defer progress.End()
	var group errgroup.Group
	group.SetLimit(concurrency)
	var lock sync.Mutex
	done, failed := 0, 0
	for _, item := range items {
		if ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			err := do(item)
			lock.Lock()
			defer lock.Unlock()
			if err != nil {
				failed++
				return err
			}
			done++
			if len(items) > concurrency {
				progress.Show(done, len(items), words)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil && len(items) == 1 {
		return err
	} else if err != nil {
		return fmt.Errorf("%d of %d %s; the first: %w", failed, len(items), failure, err)
	}
	return ctx.Err()
}

// Ask asks a cluster about many items. If several fail, it returns the error of the first in the list.
func Ask[T any](items []T, ask func(T) error) error {
	var group errgroup.Group
	group.SetLimit(concurrency)
	errs := make([]error, len(items))
	for i, item := range items {
		group.Go(func() error { errs[i] = ask(item); return nil })
	}
	_ = group.Wait()
	return cmp.Or(errs...)
}
