package base

import (
	"context"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// Hub runs the watches of a reconciler that has a cache of its own. *state.Connection implements it.
type Hub interface {
	TeamLimit() *cache.Limit
	Watch(ctx context.Context, resource kinds.ID, store state.Store)
}
