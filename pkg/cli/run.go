package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"runtime/debug"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	uberzap "go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/rights"
	"github.com/allotment-dev/allotment/pkg/internal/engine"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

type runOptions struct {
	engine.Config
	kubeconfig              string
	leaderElect             bool
	metrics, probes, pprofs string
	logging                 zap.Options
}

func newRun() *cobra.Command {
	o := runOptions{Config: engine.Config{Settings: settings.Default()}}
	o.logging = zap.Options{StacktraceLevel: zapcore.PanicLevel, TimeEncoder: zapcore.RFC3339TimeEncoder}
	cmd := &cobra.Command{
		Use: "run", Short: "Run the controller", Args: cobra.NoArgs,
		Example: "  allotment run\n  allotment run --garden-namespace shared --kinds secrets,configmaps,resourcequotas",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := o.run(cmd.Context()); cmd.Context().Err() == nil {
				return err
			}
			return nil // A signal asked for this end.
		},
	}
	f := cmd.Flags()
	o.AddFlags(f)
	f.IntVar(&o.Writers, "max-concurrent-writes", engine.DefaultWriters, "How many copies are written at once in each cluster")
	f.BoolVar(&o.AllowUnsafeKubeconfigs, "allow-unsafe-kubeconfigs", false, "Let a member's kubeconfig run programs and read local files")
	f.StringSliceVar(&o.Unset, "unset", nil, "The flags that the last run had and that are left out on purpose, such as require-audience")
	f.StringVar(&o.kubeconfig, "kubeconfig", "", "The kubeconfig; by default KUBECONFIG, then the pod's own, then ~/.kube/config")
	f.BoolVar(&o.leaderElect, "leader-elect", false, "Write only while holding the Lease in POD_NAMESPACE, or else in the garden")
	f.StringVar(&o.metrics, "metrics-bind-address", "127.0.0.1:8080", "Where /metrics is served; 0 turns it off")
	f.StringVar(&o.probes, "health-probe-bind-address", "127.0.0.1:8081", "Where /healthz and /readyz are served; 0 turns them off")
	f.StringVar(&o.pprofs, "pprof-bind-address", "0", "Where Go's profiles are served; 0 turns them off")
	logging := flag.NewFlagSet("", flag.ContinueOnError)
	o.logging.BindFlags(logging)
	f.AddGoFlagSet(logging)
	return cmd
}

func (o runOptions) run(ctx context.Context) error {
	o.ControllerNamespace = os.Getenv("POD_NAMESPACE")
	rules, err := o.Compile()
	if err != nil {
		return err
	}
	config, err := o.restConfig()
	if err != nil {
		return fmt.Errorf("no usable kubeconfig; pass --kubeconfig or set KUBECONFIG: %w", err)
	}
	if err := cmp.Or(checkAddress("metrics", o.metrics), checkAddress("health-probe", o.probes), checkAddress("pprof", o.pprofs)); err != nil {
		return err
	}
	// The heap is small and mostly short-lived, so collecting a little sooner costs little.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(65)
	}
	logger := o.logger()
	log.SetLogger(logger)
	klog.SetLogger(logger)
	if logger.Enabled() {
		o.AuditLog = o.unsampledLogger()
	}

	leaseNamespace := cmp.Or(o.ControllerNamespace, rules.Garden)
	mgr, err := manager.New(config, manager.Options{
		Logger: logger, Metrics: server.Options{BindAddress: o.metrics}, HealthProbeBindAddress: o.probes, PprofBindAddress: o.pprofs,
		LeaderElection: o.leaderElect, LeaderElectionID: rights.LeaseName, LeaderElectionNamespace: leaseNamespace,
		// The leader writes the Lease once in each retry period, so a shorter one would burden an idle cluster. A leader
		// that cannot write it exits after the period and the deadline, which is 2 s before a standby may take over.
		LeaseDuration: new(12 * time.Second), RenewDeadline: new(8 * time.Second), RetryPeriod: new(2 * time.Second),
		LeaderElectionReleaseOnCancel: true,
	})
	if err != nil {
		return fmt.Errorf("cannot start; check the kubeconfig: %w", err)
	}
	if err := errors.Join(mgr.AddHealthzCheck("ping", healthz.Ping), engine.Add(ctx, mgr, o.Config)); err != nil {
		return err
	}
	if o.leaderElect {
		if err := checkLease(ctx, config, leaseNamespace); err != nil {
			return fmt.Errorf("--leader-elect needs a Lease in namespace %q, which POD_NAMESPACE can change: %w", leaseNamespace, err)
		}
	}
	return mgr.Start(ctx)
}

// checkAddress listens once, since the manager would fail only after all else has started.
func checkAddress(name, address string) error {
	if address == "0" || address == "" {
		return nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("cannot use --%s-bind-address; give a free host:port, or 0 for none: %w", name, err)
	}
	return listener.Close()
}

func checkLease(ctx context.Context, config *rest.Config, namespace string) error {
	client, err := kube.New(config)
	if err == nil {
		_, err = client.Namespaces.Get(ctx, "", namespace)
	}
	if err != nil {
		return err
	}
	return rights.Check(ctx, client, namespace, rights.Lease(rights.LeaseName))
}

func (o runOptions) restConfig() (*rest.Config, error) {
	if o.kubeconfig == "" && os.Getenv(clientcmd.RecommendedConfigPathEnvVar) == "" {
		if config, err := rest.InClusterConfig(); err == nil {
			return config, nil
		}
	}
	loading := clientcmd.NewDefaultClientConfigLoadingRules()
	loading.ExplicitPath = o.kubeconfig
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(loading, nil).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("none was found")
	}
	return config, err
}

func (o runOptions) logger() logr.Logger {
	// From level 8 on, client-go logs the bodies of requests, and so the content of Secrets.
	const mostVerbose = zapcore.Level(-7)
	if o.logging.Level != nil && o.logging.Level.Enabled(mostVerbose) {
		o.logging.Level = uberzap.NewAtomicLevelAt(mostVerbose)
	}
	return zap.New(zap.UseFlagOptions(&o.logging))
}

// unsampledLogger is for the record, which must lose no line. The library drops lines in a burst, unless it is this verbose.
func (o runOptions) unsampledLogger() logr.Logger {
	o.logging.Level = zapcore.Level(-2)
	return o.logger()
}
