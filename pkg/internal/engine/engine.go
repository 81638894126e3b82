// Package engine puts the controller together: the observed state, the syncer,
// and the reconcilers.
package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-logr/logr"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/controller/delivery"
	"github.com/allotment-dev/allotment/pkg/internal/controller/epochhistory"
	"github.com/allotment-dev/allotment/pkg/internal/controller/member"
	"github.com/allotment-dev/allotment/pkg/internal/controller/quota"
	"github.com/allotment-dev/allotment/pkg/internal/controller/restart"
	rotationcontroller "github.com/allotment-dev/allotment/pkg/internal/controller/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/controller/secondcontroller"
	"github.com/allotment-dev/allotment/pkg/internal/controller/settingswriter"
	"github.com/allotment-dev/allotment/pkg/internal/controller/subtenant"
	"github.com/allotment-dev/allotment/pkg/internal/controller/tenant"
	"github.com/allotment-dev/allotment/pkg/internal/controller/tenantfinalizer"
	"github.com/allotment-dev/allotment/pkg/internal/controller/vaultsecret"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/audit"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/syncer"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/observe/workloads"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// DefaultWriters is the default of --max-concurrent-writes.
const DefaultWriters = 48

// Config is all that the controller can be told.
type Config struct {
	settings.Settings
	Writers                int
	AllowUnsafeKubeconfigs bool
	// Unset names the flags that have been left out on purpose.
	Unset []string
	// AuditLog gets the record of grants and revocations. The zero value stands for the manager's logger.
	AuditLog logr.Logger
}

// Compile checks the configuration, without asking the cluster.
func (c Config) Compile() (*settings.Rules, error) {
	const most = 1024
	if c.Writers < 1 || c.Writers > most {
		return nil, fmt.Errorf("--max-concurrent-writes %d is out of range; use 1 to %d", c.Writers, most)
	}
	return settings.NewRules(c.Settings)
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
	if err := refuseDroppedFlags(ctx, client, rules, parse.UnsetOf(config.Unset...)); err != nil {
		return err
	}
	observed, tracker := state.New(client, rules), progress.NewTracker()
	log := mgr.GetLogger().WithName("allotment")
	detector := secondcontroller.Detector{Deliveries: client.Deliveries, Garden: rules.Garden, Clock: clock.RealClock{}}
	published := settingswriter.New(settingswriter.Config{Settings: rules.Settings, ConfigMaps: client.ConfigMaps, SecondController: detector})
	if config.AuditLog.IsZero() {
		config.AuditLog = mgr.GetLogger()
	}
	var copies *syncer.Syncer
	events := base.NewRecorder(client, rules, func() bool { return copies.Busy() })
	past := history.NewKeeper(client, rules)
	copies = syncer.New(observed, tracker, audit.New(config.AuditLog.WithName("audit"), observed, tracker, events.Note), past, config.Writers)
	labelled := workloads.New(observed, clock.RealClock{})
	rotations := rotationcontroller.New(rotationcontroller.Config{
		Client: client, State: observed, Deliveries: observed.Deliveries, Progress: tracker, Workloads: labelled, Events: events, Clock: clock.RealClock{},
	})
	quotas := quota.New(quota.Config{State: observed, Tenants: client.Tenants, Clock: clock.RealClock{}})
	return errors.Join(
		rotations.AddTo(mgr, copies.Started()), quotas.AddTo(mgr, copies.Started()),
		// A standby observes too, so that its cache is warm when it takes over.
		mgr.Add(runnable{log, false, func(ctx context.Context) error { return observe(ctx, observed) }}),
		mgr.Add(runnable{log, false, events.Start}),
		mgr.AddReadyzCheck("allotment", observed.CheckReady),

		mgr.Add(runnable{log, true, published.Start}),
		mgr.Add(runnable{log, true, func(ctx context.Context) error {
			if !schedule.Await(ctx, published.Cleared()) {
				return nil
			}
			log.Info("Delivering", "garden", rules.Garden, "kinds", rules.Kinds)
			rotations.LoadRecords(ctx)
			return copies.Start(ctx)
		}}),
		tenant.New(tenant.Config{
			State: observed, Tenants: client.Tenants, Syncer: copies, Progress: tracker, Quotas: quotas, Events: events, Clock: clock.RealClock{},
			SuspectSecondController: published.Recheck,
		}).AddTo(mgr, copies.Started()),
		subtenant.New(subtenant.Config{Client: client, State: observed, Hub: observed.Hub, Events: events, Clock: clock.RealClock{}}).AddTo(mgr, copies.Started()),
		epochhistory.New(epochhistory.Config{State: observed, Store: epochhistory.GardenStore{Hub: client, Rules: rules}}).AddTo(mgr, copies.Started()),
		delivery.New(delivery.Config{
			State: observed, Cache: observed.Deliveries, Deliveries: client.Deliveries, Metadata: client.Metadata, Progress: tracker,
			Rotations: rotations, History: past, Events: events, Clock: clock.RealClock{}, Busy: copies.Busy,
			Probe: detector.Probe(), SuspectSecondController: published.Recheck,
		}).AddTo(mgr, copies.Started()),
		member.New(member.Config{
			State: observed, Members: client.Members, History: past, Events: events,
			Dialer: member.GardenDialer{Hub: client, Garden: rules.Garden, AllowUnsafe: config.AllowUnsafeKubeconfigs},
		}).AddTo(mgr, copies.Started()),
		tenantfinalizer.New(tenantfinalizer.Config{
			State: observed, Tenants: client.Tenants, HubNamespaces: client.Namespaces, CRDs: client, Member: tenantfinalizer.OnlineMembers(observed),
		}).AddTo(mgr, copies.Started()),
		vaultsecret.New(vaultsecret.Config{Client: client, State: observed, Hub: observed.Hub, Events: events, Clock: clock.RealClock{}}).AddTo(mgr, published.Cleared()),
		restart.New(restart.Config{State: observed, Workloads: labelled, Progress: tracker, Events: events, Clock: clock.RealClock{}}).AddTo(mgr, copies.Started()),
		mgr.Add(runnable{log, true, func(ctx context.Context) error {
			if schedule.Await(ctx, copies.Started()) {
				labelled.Run(ctx)
			}
			return nil
		}}),
	)
}

func observe(ctx context.Context, observed *state.State) error {
	metrics.Serve(ctx, func(gauge metrics.Gauge) {
		for watched, d := range observed.UnobservedFor() {
			gauge(metrics.Unobserved, d.Seconds(), watched.Cluster.MemberName(), string(watched.Resource))
		}
	}, metrics.Unobserved)
	return observed.Start(ctx)
}

// runnable is a part of the controller that is no reconciler.
type runnable struct {
	log        logr.Logger
	leaderOnly bool
	start      func(context.Context) error
}

func (r runnable) Start(ctx context.Context) error { return r.start(logr.NewContext(ctx, r.log)) }

func (r runnable) NeedLeaderElection() bool { return r.leaderOnly }
