package base

import (
	"context"

	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// Follower tells of changes to the state. *state.State implements it.
type Follower interface {
	Follow(ctx context.Context, handle func(state.Change), types ...state.ChangeType)
}

// TenantFollower is what FollowTenants needs of the state.
type TenantFollower interface {
	Follower
	TenantNames() []string
}

// FollowTenants calls changed for every Tenant now, and again whenever that Tenant or something that its status
// depends on changes. changed may read the state and enqueue, but must not wait for anything.
func FollowTenants(ctx context.Context, observed TenantFollower, changed func(name string)) {
	allChanged := func() {
		for _, name := range observed.TenantNames() {
			changed(name)
		}
	}
	observed.Follow(ctx, func(c state.Change) {
		if c.Type == state.TenantChanged {
			changed(c.Key.Name)
		} else {
			allChanged()
		}
	}, state.TenantChanged, state.EverythingChanged, state.WatchHealthChanged)
	allChanged()
}
