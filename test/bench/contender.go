package main

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
)

const (
	baselineName  = "baseline"
	allotmentName = "allotment"
	gardenerName  = "gardener"
	accurateName  = "accurate"
)

var contenderNames = []string{baselineName, allotmentName, gardenerName, accurateName}

func isPeer(name string) bool { return name == gardenerName || name == accurateName }

// contender adapts a program that copies Secrets to the benchmark.
type contender interface {
	marks() marks
	// manifests are files to create before it starts.
	manifests() ([]string, error)
	command(ctx context.Context, r *run, kubeconfig string) (*exec.Cmd, error)
	// started passes once a new process has read the cluster.
	started(ctx context.Context, r *run) error
	// enrol asks for tenants in the contender's own way.
	enrol(ctx context.Context, r *run, tenants span) error
	// tell says what a change calls for. Only the baseline listens.
	tell(order) error
	// finished passes once the contender reports no more work in hand.
	finished(ctx context.Context, r *run) error
}

// marks are how a contender knows the garden and its sources, and what it puts before a tenant's name.
type marks struct {
	garden, labels, annotations map[string]string
	prefix                      string
}

func newContender(name string) contender {
	switch name {
	case baselineName:
		return &baseline{}
	case gardenerName:
		return gardener{}
	case accurateName:
		return accurate{}
	default:
		return &allotment{}
	}
}

// plain has the methods that most contenders do not need.
type plain struct{}

func (plain) manifests() ([]string, error)         { return nil, nil }
func (plain) tell(order) error                     { return nil }
func (plain) finished(context.Context, *run) error { return nil }

func logSays(r *run, line string, times int) error {
	if n := strings.Count(r.program.Log(), line); n < times {
		return fmt.Errorf("the log says %q %d times, not %d", line, n, times)
	}
	return nil
}
