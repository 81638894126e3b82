package main

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
)

const (
	baselineName = "baseline"
	// withStatusName is the baseline that also makes each Tenant and writes its status, as any operator has to.
	withStatusName = "baseline-with-status"
	allotmentName  = "allotment"
	gardenerName   = "gardener"
	accurateName   = "accurate"
)

var contenderNames = []string{baselineName, withStatusName, allotmentName, gardenerName, accurateName}

func isBaseline(name string) bool { return name == baselineName || name == withStatusName }

func isPeer(name string) bool { return name == gardenerName || name == accurateName }

// contender adapts a program that copies Secrets to the benchmark.
type contender interface {
	conventions() conventions
	// manifests returns the files to create before the program starts.
	manifests() ([]string, error)
	command(ctx context.Context, r *run, kubeconfig string) (*exec.Cmd, error)
	// checkStarted passes once a new process has read the cluster.
	checkStarted(ctx context.Context, r *run) error
	// createTenants asks for tenants in the contender's own way.
	createTenants(ctx context.Context, r *run, tenants tenantRange) error
	// instruct says which writes a change calls for. Only the baseline needs that; the others watch the cluster.
	instruct(instruction) error
	// checkFinished passes once the contender reports that it has no work left.
	checkFinished(ctx context.Context, r *run) error
}

// conventions are the metadata by which a contender knows the garden and its sources, and the prefix of its tenants'
// namespaces.
type conventions struct {
	garden, labels, annotations map[string]string
	prefix                      string
}

func newContender(name string) contender {
	switch name {
	case baselineName:
		return &baseline{}
	case withStatusName:
		return &baseline{withStatus: true}
	case gardenerName:
		return gardener{}
	case accurateName:
		return accurate{}
	default:
		return &allotment{}
	}
}

// contenderDefaults has empty versions of the methods that most contenders do not need.
type contenderDefaults struct{}

func (contenderDefaults) manifests() ([]string, error)              { return nil, nil }
func (contenderDefaults) instruct(instruction) error                { return nil }
func (contenderDefaults) checkFinished(context.Context, *run) error { return nil }

func checkLogHas(r *run, line string, times int) error {
	if n := strings.Count(r.program.Log(), line); n < times {
		return fmt.Errorf("the log says %q %d times, not %d", line, n, times)
	}
	return nil
}
