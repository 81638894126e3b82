// Package run is `allotment run`. It runs the controller, and is the only command that uses the engine.
package run

import (
	"flag"

	"github.com/spf13/cobra"
	"go.uber.org/zap/zapcore"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/allotment-dev/allotment/pkg/internal/engine"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

type options struct {
	engine.Config
	kubeconfig              string
	leaderElect             bool
	metrics, probes, pprofs string
	logging                 zap.Options
}

// New returns the command.
func New() *cobra.Command {
	o := options{Config: engine.Config{Settings: settings.Default()}}
	o.logging = zap.Options{StacktraceLevel: zapcore.PanicLevel, TimeEncoder: zapcore.RFC3339TimeEncoder}
	cmd := &cobra.Command{
		Use: "run", Short: "Run the controller", Args: cobra.NoArgs,
		Example: "  allotment run\n  allotment run --garden-namespace shared --kinds secrets,configmaps,resourcequotas",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := o.run(cmd.Context()); cmd.Context().Err() == nil {
				return err
			}
			return nil // The controller was stopped by a signal, which is no error.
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
