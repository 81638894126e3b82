package chaos

import (
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

// replica is one of the two controllers. It has a proxy of its own, and is
// started again whenever it ends, as a kubelet would.
type replica struct {
	name            string
	proxy           *harness.Proxy
	kubeconfig      string
	health, metrics string
	process         *controlplane.Process
	started         time.Time
}

func (r *run) newReplica(name string) *replica {
	p := &replica{name: name, proxy: harness.NewProxy(r.T, r.As(controllerUser).Config)}
	p.kubeconfig = r.Through(p.proxy.Config).Kubeconfig
	var err error
	p.health, err = controlplane.FreeAddress()
	r.Must(err)
	p.metrics, err = controlplane.FreeAddress()
	r.Must(err)
	r.launch(p)
	r.T.Cleanup(func() {
		p.process.Kill()
		if r.T.Failed() {
			r.T.Logf("the end of the log of %s:\n%s", name, controlplane.Tail(p.process.Log(), 15))
		}
	})
	return p
}

func (r *run) launch(p *replica) {
	cmd := exec.Command(r.binary, "run", "--leader-elect", "--restart-workloads", "--restart-delay="+restartDelay.String(), "--prune-delay=1s", "--skip-metadata="+writeNumberKey, "--zap-log-level=debug",
		"--kinds="+sharedKinds,
		"--kubeconfig="+p.kubeconfig, "--health-probe-bind-address="+p.health, "--metrics-bind-address="+p.metrics)
	cmd.Env = r.env
	process, err := controlplane.StartProcess(cmd, filepath.Join(r.T.TempDir(), "allotment.log"))
	r.Must(err)
	p.process = process
	p.started = time.Now()
}

func (r *run) reviveReplicas() {
	for _, p := range r.replicas {
		select {
		case <-p.process.Exited():
			if time.Since(p.started) > time.Second {
				r.logStep("%s ended (%v) and is started again: %.200s", p.name, p.process.Wait(), strings.TrimSpace(controlplane.Tail(p.process.Log(), 1)))
				r.stopAndJudgeLog(p)
				r.launch(p)
			}
		default:
		}
	}
}

// stopAndJudgeLog ends a replica's process, and checks all that it has logged.
func (r *run) stopAndJudgeLog(p *replica) {
	p.process.Kill()
	log := p.process.Log()
	r.expiredWatches += strings.Count(log, "too old")
	r.judgeOutput(p.name, log)
}

func (r *run) judgeOutput(program, log string) {
	if leak := findLeak(log); leak != "" {
		r.monitor.report(ruleNoLeak, "%s logged %s", program, leak)
	}
	for _, sign := range []string{"DATA RACE", "panic: ", "Observed a panic", "fatal error: "} {
		if _, rest, found := strings.Cut(log, sign); found {
			r.monitor.report(ruleNoCrash, "%s logged %s%.6000s", program, sign, rest)
		}
	}
}

func (r *run) judgeMetrics(p *replica) {
	// A replica that has lost its Lease may end at any moment, and then serves nothing.
	if body, err := controlplane.Get(r.Context(), http.DefaultClient, "http://"+p.metrics+"/metrics"); err == nil {
		r.monitor.count("scrapes of metrics")
		if leak := findLeak(string(body)); leak != "" {
			r.monitor.report(ruleNoLeak, "the metrics of %s have %s", p.name, leak)
		}
	}
}

// leader returns the replica that wrote the Lease last.
func (r *run) leader() *replica {
	leader, latest := r.replicas[0], time.Time{}
	for _, p := range r.replicas {
		if writes := p.leaseWrites(); len(writes) > 0 && writes[len(writes)-1].Time.After(latest) {
			leader, latest = p, writes[len(writes)-1].Time
		}
	}
	return leader
}

func (p *replica) leaseWrites() harness.Requests {
	return slices.DeleteFunc(p.proxy.Requests(harness.Match{Resource: "leases"}), func(request harness.Request) bool {
		return request.Verb == "get" || request.Status/100 != 2
	})
}

func (r *run) checkReplicasReady() error {
	for _, p := range r.replicas {
		if _, err := controlplane.Get(r.Context(), http.DefaultClient, "http://"+p.health+"/readyz"); err != nil {
			return fmt.Errorf("%s is not ready: %w", p.name, err)
		}
	}
	return nil
}

// checkNoWritesSince fails if the controller has written to either cluster since the time.
func (r *run) checkNoWritesSince(since time.Time) error {
	for name, proxy := range map[string]*harness.Proxy{r.replicas[0].name: r.replicas[0].proxy, r.replicas[1].name: r.replicas[1].proxy, "the hub": r.toMember} {
		writes := proxy.Requests(harness.Match{Verb: harness.Write})
		if len(writes) > 0 && writes[len(writes)-1].Time.After(since) {
			return fmt.Errorf("%s still writes:\n%s", name, writes[max(0, len(writes)-10):])
		}
	}
	return nil
}
