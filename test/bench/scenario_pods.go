package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/prometheus/procfs"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
)

const (
	startPods    = "start-pods"
	askAboutPods = "ask"

	podsPerTenant  = 20
	kubectlCommand = "kubectl get pods"
	whoCommand     = "who"
	unusedCommand  = "wait --unused"
)

var podPhases = map[string]phase{startPods: (*run).startPods, askAboutPods: (*run).askAboutPods}

// startPods makes pods without an owner, which is the most work for the commands: each has a line of its own.
func (r *run) startPods(ctx context.Context) error {
	return r.startPodsUsing(ctx, podsPerTenant, func(int) source { return r.sources[0] })
}

// startPodsUsing numbers the pods from 0, and deals them out to the tenants in turn.
func (r *run) startPodsUsing(ctx context.Context, perTenant int, sourceOf func(pod int) source) error {
	// The commands cannot tell which value a pod has if it started just after the copy was written. `wait --unused`
	// would then fail.
	time.Sleep(restartDelay/2 + time.Second)
	err := inParallel(ctx, benchmarkWriters, r.tenants*perTenant, func(ctx context.Context, n int) error {
		template := standin.Template("app", sourceOf(n).name())
		pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
		pod.Name, pod.Spec.NodeName = fmt.Sprint("app-", n), standin.Name
		_, err := r.hub.core.Pods(namespaceOf(tenantName(n%r.tenants))).Create(ctx, pod, metav1.CreateOptions{})
		return err
	})
	return errors.Join(err, r.prepareForPhase(ctx))
}

func (r *run) askAboutPods(ctx context.Context) error {
	source := "secret/" + r.sources[0].name()
	pods := fmt.Sprint(r.tenants * podsPerTenant)
	for _, c := range []struct {
		name, want string
		line       []string
	}{
		{kubectlCommand, "pod/app-0\n", []string{filepath.Join(r.hub.Bin, "kubectl"), "get", "pods", "-A", "-o", "name", "--cache-dir=" + r.hub.Dir}},
		{whoCommand, pods + " current", []string{r.commands, "who", source}},
		{unusedCommand, pods + " workloads checked", []string{r.commands, "wait", source, "--unused"}},
	} {
		cmd := exec.CommandContext(ctx, c.line[0], append(c.line[1:], "--kubeconfig="+r.hub.Kubeconfig)...)
		s, output, err := timeCommand(cmd)
		if err != nil || !strings.Contains(output, c.want) {
			return fmt.Errorf("%s has not printed %q: %w\n%s", c.name, c.want, err, controlplane.Tail(output, 5))
		}
		s.Phase, s.Condition = askAboutPods, c.name
		r.addSample(s)
	}
	return nil
}

// timeCommand runs a command, and returns its time and its peak memory. It reads the peak from /proc while the command
// runs. The figure from getrusage would start at the size of this process, which is larger.
func timeCommand(cmd *exec.Cmd) (s sample, output string, err error) {
	var printed strings.Builder
	cmd.Stdout, cmd.Stderr = &printed, &printed
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return s, "", err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	proc, procErr := procfs.NewProc(cmd.Process.Pid)
	for {
		select {
		case err := <-ended:
			s.Seconds = time.Since(began).Seconds()
			return s, printed.String(), errors.Join(err, procErr)
		case <-time.After(5 * time.Millisecond):
			if status, err := proc.NewStatus(); err == nil {
				s.PeakMiB = max(s.PeakMiB, float64(status.VmHWM)/(1<<20))
			}
		}
	}
}

// commandInto returns a command whose standard output goes straight into a file, so that no reader slows it.
func commandInto(ctx context.Context, file string, line ...string) *exec.Cmd {
	return exec.CommandContext(ctx, "sh", append([]string{"-c", `exec "$@" >"$0"`, file}, line...)...)
}
