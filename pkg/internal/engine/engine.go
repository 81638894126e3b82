// Package engine puts the controller together: one view, one fleet of
// deliverers, and the controllers that report on them.
package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/allotment-dev/allotment/pkg/internal/controller/delivery"
	"github.com/allotment-dev/allotment/pkg/internal/controller/enrolment"
	"github.com/allotment-dev/allotment/pkg/internal/controller/loop"
	"github.com/allotment-dev/allotment/pkg/internal/controller/member"
	"github.com/allotment-dev/allotment/pkg/internal/controller/subtenant"
	"github.com/allotment-dev/allotment/pkg/internal/controller/tenant"
	"github.com/allotment-dev/allotment/pkg/internal/controller/vault"
	"github.com/allotment-dev/allotment/pkg/internal/deliver"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/settings"
)

// DefaultWriters is the default of --max-concurrent-writes.
const DefaultWriters = 48

// Config is all that the controller can be told.
type Config struct {
	settings.Settings
	Writers                int
	AllowUnsafeKubeconfigs bool
}

// Compile checks the configuration, without asking the cluster.
func (c Config) Compile() (*plan.Rules, error) {
	const most = 1024
	if c.Writers < 1 || c.Writers > most {
		return nil, fmt.Errorf("--max-concurrent-writes %d is out of range; use 1 to %d", c.Writers, most)
	}
	return plan.NewRules(c.Settings)
}

// Add checks the configuration and the cluster, and has the manager run the controller.
func Add(ctx context.Context, mgr manager.Manager, config Config) error {
	rules, err := config.Compile()
	if err != nil {
		return err
	}
	client, err := kube.New(mgr.GetConfig())
	if err != nil {
		return fmt.Errorf("cannot use the kubeconfig: %w", err)
	}
	if err := preflight(ctx, client, rules); err != nil {
		return err
	}
	log := mgr.GetLogger().WithName("allotment")
	view := observe.New(client, rules)
	env := loop.Env{Client: client, View: view, Fleet: deliver.NewFleet(view, config.Writers, log)}
	return errors.Join(
		mgr.Add(observer{view, log}),
		mgr.Add(manager.RunnableFunc(func(ctx context.Context) error { return lead(logr.NewContext(ctx, log), mgr, env, config) })),
		mgr.AddReadyzCheck("allotment", func(*http.Request) error {
			select {
			case <-view.Ready():
				return nil
			default:
				return errors.New("the cluster has not been read yet")
			}
		}),
	)
}

// observer runs on a standby too, so that its cache is warm when it takes over.
type observer struct {
	view *observe.View
	log  logr.Logger
}

func (o observer) Start(ctx context.Context) error { return o.view.Start(logr.NewContext(ctx, o.log)) }

func (observer) NeedLeaderElection() bool { return false }

// lead runs all that writes.
func lead(ctx context.Context, mgr manager.Manager, env loop.Env, config Config) error {
	group, ctx := errgroup.WithContext(ctx)
	env.Events = loop.StartEvents(ctx, env.Client, env.Fleet.Busy)
	group.Go(func() error { return vault.Run(ctx, env, mgr) })
	group.Go(func() error { return env.Fleet.Start(ctx) })
	if env.Fleet.Await(ctx) {
		logr.FromContextOrDiscard(ctx).Info("Delivering", "garden", env.View.Rules().Garden, "kinds", env.View.Rules().Kinds)
		for _, run := range []func(context.Context, loop.Env) error{tenant.Run, subtenant.Run, delivery.Run, enrolment.Run, publish} {
			group.Go(func() error { return run(ctx, env) })
		}
		group.Go(func() error { return member.Run(ctx, env, config.AllowUnsafeKubeconfigs) })
	}
	return group.Wait()
}
