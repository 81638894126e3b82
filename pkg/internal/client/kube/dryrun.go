package kube

import "context"

type dryRunKey struct{}

// WithDryRun returns a context under which every write of a Resource, in any cluster, is a server-side dry run.
// The server checks rights, validation and admission as usual, and stores nothing.
func WithDryRun(ctx context.Context) context.Context {
	return context.WithValue(ctx, dryRunKey{}, true)
}

// IsDryRun says whether the context comes from WithDryRun.
func IsDryRun(ctx context.Context) bool { return ctx.Value(dryRunKey{}) != nil }
