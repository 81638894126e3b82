package main

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// inParallel calls do for 0 to n-1, at most limit at once, and stops at the first error.
func inParallel(ctx context.Context, limit, n int, do func(ctx context.Context, i int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(limit)
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() error { return do(running, i) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// createMany creates n objects as fast as the benchmark's writers can.
func createMany[T client.Object](ctx context.Context, c *cluster, n int, object func(name string) T) error {
	batch := c.batches.Add(1)
	return inParallel(ctx, benchmarkWriters, n, func(ctx context.Context, i int) error {
		return c.Client.Create(ctx, object(fmt.Sprintf("x%d-%d", batch, i)))
	})
}

// repeat starts one call in each interval. After a slow call, the next ones start sooner to catch up.
func repeat(ctx context.Context, times int, interval time.Duration, do func(i int) error) error {
	began := time.Now()
	for i := 0; i < times && ctx.Err() == nil; i++ {
		time.Sleep(time.Until(began.Add(time.Duration(i) * interval)))
		if err := do(i); err != nil {
			return err
		}
	}
	return ctx.Err()
}
