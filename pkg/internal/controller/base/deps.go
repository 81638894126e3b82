package base

import (
	"context"
	"maps"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/syncer"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// Deps is what every controller works with.
type Deps struct {
	Client   *kube.Client
	State    *state.State
	Syncer   *syncer.Syncer
	Progress *progress.Tracker
	Events   Events
	History  *history.Keeper
	// SuspectRival reports a change that only another Allotment controller would make.
	SuspectRival func()
}

// Members returns every member in sorted order, whether or not it is online.
func (d Deps) Members() (members []cluster.ID) {
	d.State.Read(func(w *world.World) { members = w.MemberIDs() })
	return members
}

// ByTeamOfNamespace is the GroupOf of a namespaced kind.
func (d Deps) ByTeamOfNamespace(req reconcile.Request) string {
	return tenancy.TeamOfNamespace(d.State.Rules(), req.Namespace)
}

// WatchTenants names every Tenant, now and whenever it or something that its status depends on changes.
func (d Deps) WatchTenants(ctx context.Context, changed func(name string)) {
	all := func() {
		var names []string
		d.State.Read(func(w *world.World) { names = slices.Collect(maps.Keys(w.Tree.Tenants)) })
		for _, name := range names {
			changed(name)
		}
	}
	d.State.FollowAll(ctx, func(c state.Change) {
		switch c.Type {
		case state.TenantChanged:
			changed(c.Key.Name)
		case state.EverythingChanged, state.WatchHealthChanged:
			all()
		default:
		}
	})
	all()
}
