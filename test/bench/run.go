package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
)

// run takes one contender through a scenario, on control planes of its own.
type run struct {
	options
	scenario
	contenderName  string
	contender      contender
	program        program
	hub            *cluster
	memberClusters []*cluster
	// clustersWithCopies are the clusters in which a phase waits for the copies.
	clustersWithCopies []*cluster

	// tenants counts the numbered tenants that have been asked for.
	tenants int
	sources []source
	// withdrawn counts the sources that the phase revoke has deleted.
	withdrawn int
	// extraSources counts the sources that teams have, or that are for a team.
	extraSources atomic.Int64
	bystander    *bystander
	// versions holds each source's resourceVersion, by name.
	versions sync.Map
	// condition is what is unusual about the cluster just now, such as a dead member.
	condition string
	// phaseFlags are the flags that Allotment needs for that condition.
	phaseFlags []string
	// node is nil unless the scenario runs pods.
	node *standin.Node
	// quotas is nil unless the scenario has a budget.
	quotas *quotaWatcher

	// lastTraffic is what the API server had counted when the last phase ended.
	lastTraffic traffic
	samples     []sample
}

func measureRun(ctx context.Context, o options, s scenario, contenderName string) (*result, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &run{options: o, scenario: s, contenderName: contenderName, contender: newContender(contenderName)}
	if s.existing {
		r.contender, r.phaseFlags = &allotment{}, adoptFlags
	}
	defer r.tearDown()
	began := time.Now()
	if err := r.setUp(ctx); err != nil {
		return nil, r.withLogTail(err)
	}
	fmt.Fprintf(os.Stderr, "  %-36s %7.2f s\n", "set-up", time.Since(began).Seconds())
	for _, step := range s.steps {
		if err := phaseCalled(step)(r, ctx); err != nil {
			return nil, r.withLogTail(fmt.Errorf("%s: %w", step, err))
		}
	}
	return r.result()
}

func (r *run) setUp(ctx context.Context) error {
	manifests, err := r.contender.manifests()
	if err != nil {
		return err
	}
	options := controlplane.Options{Manifests: manifests}
	if r.pods {
		options.Controllers = standin.Controllers
		r.phaseFlags = []string{"--restart-workloads"}
	}
	if r.budget {
		options.Controllers = []string{controlplane.QuotaController}
	}
	if r.hub, err = startCluster(ctx, options); err != nil {
		return err
	}
	if r.budget {
		if r.quotas, err = startQuotaWatcher(ctx, r.hub); err != nil {
			return err
		}
	}
	if r.pods {
		if r.node, err = standin.Start(ctx, r.hub.Config, 0); err != nil {
			return err
		}
	}
	r.clustersWithCopies = []*cluster{r.hub}
	if r.members {
		err = r.startMembers(ctx, memberCount)
	} else if r.spread {
		err = r.startMembers(ctx, spreadMembers)
	}
	if err != nil {
		return err
	}
	if err := r.hub.Client.Create(ctx, newNamespace(garden, r.contender.conventions().garden)); err != nil {
		return err
	}
	for i := range r.size.Sources {
		if i == 0 || !r.narrow {
			r.sources = append(r.sources, r.numberedSource(i))
		}
	}
	r.sources[0].Required = r.spread
	if r.audited {
		r.certifySome()
	}
	if err := errors.Join(r.writeSources(ctx, r.sources), r.launch(ctx)); err != nil {
		return err
	}
	return r.prepareForPhase(ctx)
}

// prepareForPhase waits for work that is not measured, so that the next phase does not count it.
func (r *run) prepareForPhase(ctx context.Context) (err error) {
	if _, err = r.settle(ctx); err == nil {
		r.lastTraffic, err = r.hub.traffic(ctx)
	}
	return err
}

func (r *run) tearDown() {
	r.program.Kill()
	for _, c := range append(r.memberClusters, r.hub) {
		if c != nil {
			c.Stop()
		}
	}
}

func (r *run) withLogTail(err error) error {
	if r.program.Process == nil {
		return err
	}
	return fmt.Errorf("%w\nThe end of its log:\n%s", err, controlplane.Tail(r.program.Log(), 15))
}

func (r *run) launch(ctx context.Context) error {
	kubeconfig, err := r.hub.WriteKubeconfig(r.hub.account)
	if err != nil {
		return err
	}
	cmd, err := r.contender.command(ctx, r, kubeconfig)
	if err != nil {
		return err
	}
	cmd.Env = append(os.Environ(), "KUBECONFIG="+kubeconfig, "POD_NAMESPACE="+accountNamespace)
	if err := r.program.start(cmd, r.hub.Dir); err != nil {
		return err
	}
	return r.poll(ctx, func() error { return r.contender.checkStarted(ctx, r) })
}

func (r *run) relaunch(ctx context.Context) error {
	if err := r.program.stop(); err != nil {
		return err
	}
	return r.launch(ctx)
}

// writeSources creates sources at version 0 and updates later ones, in one request each.
func (r *run) writeSources(ctx context.Context, sources []source) error {
	secrets, conventions := r.hub.core.Secrets(garden), r.contender.conventions()
	return inParallel(ctx, benchmarkWriters, len(sources), func(ctx context.Context, i int) (err error) {
		secret := newSecret(garden, sources[i].name(), sources[i].content())
		secret.Labels, secret.Annotations = conventions.labels, sources[i].annotations(conventions.annotations)
		if sources[i].Version == 0 {
			secret, err = secrets.Create(ctx, secret, metav1.CreateOptions{})
		} else {
			secret, err = secrets.Update(ctx, secret, metav1.UpdateOptions{})
		}
		if err == nil {
			r.versions.Store(secret.Name, secret.ResourceVersion)
		}
		return err
	})
}

func (r *run) allTenants() tenantRange { return tenantRange{0, r.tenants} }

// copiesPerSource counts a source's copies in all clusters.
func (r *run) copiesPerSource() int {
	if r.narrow {
		return min(1, r.tenants)
	}
	if r.spread {
		return r.tenants
	}
	return r.tenants * len(r.clustersWithCopies)
}

func (r *run) copiesOf(sources []source, tenants tenantRange) copies {
	want, names := copies{}, tenants.names()
	for _, s := range sources {
		name, data := s.name(), s.content()
		content := digestOf(data)
		for _, tenant := range s.recipients(names) {
			if s.Token {
				content = digestOf(bytes.ReplaceAll(data, []byte(token), []byte(tenant)))
			}
			want[types.NamespacedName{Namespace: r.contender.conventions().prefix + tenant, Name: name}] = content
		}
	}
	return want
}

func (r *run) result() (*result, error) {
	used, err := r.program.usage()
	if err != nil {
		return nil, err
	}
	server, err := discovery.NewDiscoveryClientForConfig(r.hub.Config)
	if err != nil {
		return nil, err
	}
	version, err := server.ServerVersion()
	if err != nil {
		return nil, err
	}
	machine, err := describeMachine()
	fmt.Fprintf(os.Stderr, "  whole run: %.2f s of CPU, peak %.1f MiB, of which files %.1f\n", used.cpu, used.peak, used.mapped)
	res := &result{
		Scenario: r.name, Contender: r.contenderName, Size: r.size, Phases: r.steps,
		Kubernetes: version.Major + "." + version.Minor, Machine: machine, Taken: time.Now().UTC().Truncate(time.Second),
		Runs: []runResult{{CPU: used.cpu, PeakMiB: used.peak, MappedMiB: used.mapped, Samples: r.samples}},
	}
	switch r.contenderName {
	case baselineName, withStatusName:
		res.Setting = r.concurrency.String()
		if r.existing {
			res.Setting = fmt.Sprint(adoptWriters, " writers, beside Allotment's controller")
		}
	case allotmentName:
		res.Setting = strings.Join(r.flags, " ")
		if r.profile != "" {
			res.Setting = strings.TrimSpace(res.Setting + " --pprof-bind-address")
		}
	}
	return res, err
}

// restartWith starts the controller again with other flags, and gives the later samples the condition.
func (r *run) restartWith(ctx context.Context, condition string, flags ...string) error {
	r.condition = condition
	r.phaseFlags = flags
	return r.restart(ctx)
}
