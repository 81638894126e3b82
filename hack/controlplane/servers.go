package controlplane

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// StartEtcd starts etcd. After KillEtcd, it comes back with the same data and address.
func (p *Plane) StartEtcd(ctx context.Context) (err error) {
	p.etcd, err = p.run("etcd",
		"--data-dir="+p.path("etcd"),
		"--listen-client-urls="+p.EtcdURL, "--advertise-client-urls="+p.EtcdURL,
		"--listen-peer-urls="+p.peerURL, "--initial-advertise-peer-urls="+p.peerURL,
		"--initial-cluster=default="+p.peerURL,
		"--unsafe-no-fsync="+strconv.FormatBool(!p.options.Fsync),
		"--quota-backend-bytes=8589934592",
	)
	if err != nil {
		return err
	}
	return p.etcd.Await(ctx, answers(http.DefaultClient, p.EtcdURL+"/health"))
}

// StartAPIServer starts kube-apiserver. After KillAPIServer, it comes back on the same address.
func (p *Plane) StartAPIServer(ctx context.Context) error {
	host, port, err := net.SplitHostPort(p.apiAddress)
	if err != nil {
		return err
	}
	p.apiServer, err = p.run("kube-apiserver", append([]string{
		"--etcd-servers=" + p.EtcdURL,
		"--bind-address=" + host, "--advertise-address=" + host, "--secure-port=" + port,
		// The default reconciler refuses to advertise a loopback address.
		"--endpoint-reconciler-type=none",
		"--service-cluster-ip-range=10.0.0.0/24",
		"--authorization-mode=RBAC",
		"--client-ca-file=" + p.path("ca.crt"),
		"--tls-cert-file=" + p.path("server.crt"), "--tls-private-key-file=" + p.path("server.key"),
		"--service-account-issuer=https://kubernetes.default.svc",
		"--service-account-key-file=" + p.path("token.key"),
		"--service-account-signing-key-file=" + p.path("token.key"),
	}, p.options.APIServerFlags...)...)
	if err != nil {
		return err
	}
	return p.apiServer.Await(ctx, answers(p.http, p.Config.Host+"/readyz"))
}

// KillEtcd ends etcd as a crash would.
func (p *Plane) KillEtcd() { p.etcd.Kill() }

// KillAPIServer ends kube-apiserver as a crash would.
func (p *Plane) KillAPIServer() { p.apiServer.Kill() }

// APIServer returns kube-apiserver's current process.
func (p *Plane) APIServer() *Process { return p.apiServer }

// KillManager ends kube-controller-manager as a crash would. RestartManager brings it back.
func (p *Plane) KillManager() { p.manager.Kill() }

// QuotaController is the controller that puts ResourceQuotas in force, for Options.Controllers.
const QuotaController = "resourcequota-controller"

// RestartManager replaces kube-controller-manager with one that reads the cluster anew.
func (p *Plane) RestartManager(ctx context.Context) error {
	p.manager.Kill()
	return p.startManager(ctx)
}

func (p *Plane) startManager(ctx context.Context) (err error) {
	// The token controller fills in a ServiceAccount's token Secret, which a plane needs in order to be another's
	// member.
	controllers := append([]string{
		"garbage-collector-controller", "namespace-controller",
		"serviceaccount-controller", "serviceaccount-token-controller", "clusterrole-aggregation-controller",
	}, p.options.Controllers...)
	p.manager, err = p.run("kube-controller-manager",
		"--kubeconfig="+p.Kubeconfig,
		"--controllers="+strings.Join(controllers, ","),
		// As in a real cluster, RBAC and admission policies then apply to the garbage collector.
		"--use-service-account-credentials",
		"--service-account-private-key-file="+p.path("token.key"),
		"--secure-port=0", "--leader-elect=false",
		"--kube-api-qps=500", "--kube-api-burst=1000",
	)
	if err != nil {
		return err
	}
	return p.manager.Await(ctx, p.managerHasWorked)
}

// managerHasWorked passes once kube-controller-manager has created its ServiceAccounts and aggregated the ClusterRoles.
func (p *Plane) managerHasWorked(ctx context.Context) error {
	for _, name := range []string{"default", "generic-garbage-collector", "namespace-controller"} {
		if err := p.Client.Get(ctx, client.ObjectKey{Namespace: "kube-system", Name: name}, &corev1.ServiceAccount{}); err != nil {
			return err
		}
	}
	// The ClusterRole admin aggregates edit, which aggregates view. Only view has pods/log, so that rule shows that
	// both steps are done.
	var admin rbacv1.ClusterRole
	if err := p.Client.Get(ctx, client.ObjectKey{Name: "admin"}, &admin); err != nil {
		return err
	}
	if !strings.Contains(admin.String(), "pods/log") {
		return errors.New("the ClusterRole admin is not aggregated")
	}
	return nil
}

func (p *Plane) run(program string, args ...string) (*Process, error) {
	cmd := exec.Command(filepath.Join(p.Bin, program), args...)
	if p.options.Frugal {
		cmd = frugal(cmd)
	}
	return StartProcess(cmd, p.path(program+".log"))
}

// frugal runs a Go program on one thread, and has it collect garbage less often. It also lets Linux delay the program's timers by up
// to 100 ms, so that several fire at once: an idle server spends most of its CPU time on waking up. Only a process itself may set that
// slack, so a shell sets it and then becomes the program.
func frugal(cmd *exec.Cmd) *exec.Cmd {
	const script = `echo 100000000 >/proc/self/timerslack_ns; GOMAXPROCS=1 GOGC=200 exec "$@"`
	return exec.Command("sh", append([]string{"-c", script, "sh"}, cmd.Args...)...)
}
