package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
)

// concurrency is how the baseline sends its writes.
type concurrency struct {
	Writers int
	HTTP2   bool
}

func (p concurrency) String() string {
	if p.HTTP2 {
		return fmt.Sprintf("%d writers, HTTP/2", p.Writers)
	}
	return fmt.Sprintf("%d writers, HTTP/1.1", p.Writers)
}

var (
	concurrencies      = []concurrency{{8, false}, {16, false}, {32, false}, {64, false}, {16, true}, {32, true}, {64, true}, {128, true}}
	defaultConcurrency = concurrency{Writers: 32}
)

type verb string

const (
	create         verb = "create"
	update         verb = "update"
	remove         verb = "delete"
	listRepeatedly verb = "look"
	patch          verb = "patch"
)

// instruction tells the baseline which writes a change calls for: one for each tenant and source.
type instruction struct {
	Verb    verb
	Tenants tenantRange
	// Member is the cluster, counted from 1. The hub is 0.
	Member int `json:",omitempty"`
	// Teams and Existing are further tenants, by name. An instruction to create makes a namespace for each of Teams,
	// but not for Existing.
	Teams, Existing []string `json:",omitempty"`
	Sources         []source
	Concurrency     concurrency
	// FirstCPUs is the first tenant's share of CPUs. If it is set, an instruction to create also makes a quota for each
	// tenant.
	FirstCPUs int `json:",omitempty"`
	// WithStatus says that an instruction to create also makes each Tenant, and writes its status once.
	WithStatus bool `json:",omitempty"`
}

const baselineReady = "Reading instructions"

// baseline is a bare client that makes only the writes that are needed. It is this program run again as a process of
// its own, which reads instructions from its standard input.
type baseline struct {
	contenderDefaults
	instructions *json.Encoder
	withStatus   bool
}

func (*baseline) conventions() conventions {
	return conventions{labels: roleLabel, prefix: tenantPrefix}
}

func (b *baseline) command(_ context.Context, r *run, kubeconfig string) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, r.contenderName, kubeconfig)
	for _, member := range r.memberClusters {
		if kubeconfig, err = member.WriteKubeconfig(member.account); err != nil {
			return nil, err
		}
		cmd.Args = append(cmd.Args, kubeconfig)
	}
	pipe, err := cmd.StdinPipe()
	b.instructions = json.NewEncoder(pipe)
	return cmd, err
}

func (*baseline) checkStarted(_ context.Context, r *run) error {
	return checkLogHas(r, baselineReady, 1)
}

func (b *baseline) createTenants(_ context.Context, r *run, tenants tenantRange) error {
	instr := instruction{Verb: create, Tenants: tenants, Sources: r.sources, Concurrency: r.concurrency, WithStatus: b.withStatus}
	if r.budget {
		instr.FirstCPUs = r.budgetCPUs() / 2
	}
	return r.instructEachCluster(instr)
}

func (b *baseline) instruct(instr instruction) error { return b.instructions.Encode(instr) }

func (b *baseline) checkFinished(ctx context.Context, r *run) error {
	if !b.withStatus {
		return nil
	}
	return tenantsAreReady(ctx, r)
}
