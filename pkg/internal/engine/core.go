package engine

import (
	"context"
	"errors"

	"github.com/go-logr/logr"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/controller/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/controller/secondcontroller"
	"github.com/allotment-dev/allotment/pkg/internal/controller/settingswriter"
	"github.com/allotment-dev/allotment/pkg/internal/controller/stalledstart"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/audit"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/syncer"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/observe/workloads"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// core has the parts of the controller that the reconcilers share.
type core struct {
	client *kube.Client
	rules  *settings.Rules
	clock  clock.RealClock

	state     *state.State
	workloads *workloads.Cache
	progress  *progress.Tracker
	syncer    *syncer.Syncer
	events    *base.Recorder
	history   *history.Keeper
	audit     *audit.Log

	secondController secondcontroller.Detector
	settingsWriter   *settingswriter.Writer
	// rotations is a reconciler too. It is here because the syncer must not start before it has loaded its records.
	rotations *rotation.Reconciler
}

func newCore(client *kube.Client, rules *settings.Rules, config Config) *core {
	c := &core{client: client, rules: rules, state: state.New(client, rules), progress: progress.NewTracker(), history: history.NewKeeper(client, rules)}
	c.workloads = workloads.New(c.state, c.clock)
	// The recorder and the syncer need each other, so the recorder looks the syncer up only when it is used.
	c.events = base.NewRecorder(client, rules, func() bool { return c.syncer.Busy() })
	c.audit = audit.New(config.AuditLog.WithName("audit"), c.state, c.progress, c.events.Note)
	c.syncer = syncer.New(c.state, c.progress, c.audit, c.history, config.Writers)
	c.secondController = secondcontroller.Detector{Deliveries: client.Deliveries, Garden: rules.Garden, Clock: c.clock}
	c.settingsWriter = settingswriter.New(settingswriter.Config{Settings: rules.Settings, ConfigMaps: client.ConfigMaps, SecondController: c.secondController})
	c.rotations = rotation.New(rotation.Config{
		Client: client, State: c.state, Deliveries: c.state.Deliveries, Progress: c.progress, Workloads: c.workloads, Events: c.events, Clock: c.clock,
	})
	return c
}

func (c *core) addTo(mgr manager.Manager) error {
	log := mgr.GetLogger().WithName("allotment")
	return errors.Join(
		// A standby observes too, so that its cache is warm when it takes over.
		mgr.Add(runnable{log: log, start: c.observe}),
		mgr.Add(runnable{log: log, start: c.events.Start}),
		mgr.AddReadyzCheck("allotment", c.state.CheckReady),

		// A new leader goes through these in order: each waits for the one before it.
		mgr.Add(runnable{log: log, leaderOnly: true, start: c.settingsWriter.Start}),
		mgr.Add(runnable{log: log, leaderOnly: true, start: c.deliver}),
		mgr.Add(runnable{log: log, leaderOnly: true, start: c.watchWorkloads}),
	)
}

func (c *core) observe(ctx context.Context) error {
	metrics.Serve(ctx, func(gauge metrics.Gauge) {
		for watched, d := range c.state.UnobservedFor() {
			gauge(metrics.Unobserved, d.Seconds(), watched.Cluster.MemberName(), string(watched.Resource))
		}
	}, metrics.Unobserved)
	return c.state.Start(ctx)
}

// deliver writes the copies, once the check for a second controller is over.
func (c *core) deliver(ctx context.Context) error {
	if !schedule.Await(ctx, c.settingsWriter.Cleared()) {
		return nil
	}
	logr.FromContextOrDiscard(ctx).Info("Delivering", "garden", c.rules.Garden, "kinds", c.rules.Kinds)
	go stalledstart.Report(ctx, c.client, c.state.StartProblem, c.syncer.Started())
	c.rotations.LoadRecords(ctx)
	return c.syncer.Start(ctx)
}

func (c *core) watchWorkloads(ctx context.Context) error {
	if schedule.Await(ctx, c.syncer.Started()) {
		c.workloads.Run(ctx)
	}
	return nil
}

// runnable is a part of the controller that the manager starts, and that is not a reconciler.
type runnable struct {
	log        logr.Logger
	leaderOnly bool
	start      func(context.Context) error
}

func (r runnable) Start(ctx context.Context) error { return r.start(logr.NewContext(ctx, r.log)) }

func (r runnable) NeedLeaderElection() bool { return r.leaderOnly }
