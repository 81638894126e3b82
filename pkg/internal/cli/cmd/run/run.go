package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/rights"
	"github.com/allotment-dev/allotment/pkg/internal/engine"
)

func (o options) run(ctx context.Context) error {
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
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
	// The samples for a heap profile take more than a MiB, which is wasted if nobody can ask for them.
	if isOff(o.pprofs) {
		runtime.MemProfileRate = 0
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
		// The leader writes the Lease once in each RetryPeriod, so a shorter period would burden an idle cluster. A leader
		// that cannot write the Lease exits after RetryPeriod plus RenewDeadline, 2 s before a standby may take over.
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

func isOff(address string) bool { return address == "0" || address == "" }

// checkAddress tries to listen on an address. The manager would report a bad address only after all else has started.
func checkAddress(name, address string) error {
	if isOff(address) {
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

func (o options) restConfig() (*rest.Config, error) {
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
