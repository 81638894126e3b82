package harness

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Result is the output and the exit code of a command.
type Result struct {
	Stdout, Stderr string
	ExitCode       int

	t       *testing.T
	command string
}

// OK ends the test unless the command exited with 0, and returns its standard output.
func (r Result) OK() string {
	r.t.Helper()
	if r.ExitCode != 0 {
		r.t.Fatalf("%s exited with %d:\n%s%s", r.command, r.ExitCode, r.Stdout, r.Stderr)
	}
	return r.Stdout
}

// Fails checks that the command failed and printed each of the texts.
func (r Result) Fails(texts ...string) {
	r.t.Helper()
	if r.ExitCode <= 0 {
		r.t.Errorf("%s exited with %d, want a failure:\n%s%s", r.command, r.ExitCode, r.Stdout, r.Stderr)
	}
	AssertContains(r.t, r.Stdout+r.Stderr, texts...)
}

// Allotment runs an allotment command as the cluster's user.
func (c *Cluster) Allotment(args ...string) Result {
	c.T.Helper()
	return c.AllotmentWithInput("", args...)
}

// AllotmentWithInput is Allotment with text on standard input.
func (c *Cluster) AllotmentWithInput(input string, args ...string) Result {
	c.T.Helper()
	return c.runAllotment(CommandBinary(c.T), input, args)
}

// AllotmentWithRaceDetector is Allotment with the build that controllers run, which has the race detector if the tests ask for it.
func (c *Cluster) AllotmentWithRaceDetector(args ...string) Result {
	c.T.Helper()
	return c.runAllotment(Binary(c.T), "", args)
}

func (c *Cluster) runAllotment(program, input string, args []string) Result {
	c.T.Helper()
	result := Run(c.T, c.Env(), input, program, args...)
	checkOutput(c.T, result.command, result.Stdout+result.Stderr)
	return result
}

// Kubectl runs kubectl as the cluster's user.
func (c *Cluster) Kubectl(args ...string) Result {
	c.T.Helper()
	return c.KubectlWithInput("", args...)
}

// KubectlWithInput is Kubectl with text on standard input.
func (c *Cluster) KubectlWithInput(input string, args ...string) Result {
	c.T.Helper()
	return Run(c.T, c.Env(), input, filepath.Join(c.Plane.Bin, "kubectl"), args...)
}

// Apply runs `kubectl apply` on YAML text.
func (c *Cluster) Apply(yaml string) Result {
	c.T.Helper()
	return c.KubectlWithInput(yaml, "apply", "-f", "-")
}

// Env is an environment in which a program can find this cluster, and no other.
func (c *Cluster) Env() []string {
	return append(Env(c.T), "KUBECONFIG="+c.Kubeconfig)
}

// Env is an environment in which a program can find no cluster, even if the tests run in a Pod or the developer has a kubeconfig.
func Env(t *testing.T) []string {
	t.Helper()
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GORACE=atexit_sleep_ms=0"}
}

// RequireProgram returns the path of a program that the test needs. If the program is missing, the test is skipped, or fails in CI.
func RequireProgram(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") != "true" {
		t.Skipf("%s is not on PATH", program)
	}
	Must(t, err)
	return path
}

// Run runs a program to its end.
func Run(t *testing.T, env []string, input, program string, args ...string) Result {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = env, strings.NewReader(input), &stdout, &stderr
	command := filepath.Base(program) + " " + strings.Join(args, " ")
	err := cmd.Run()
	_, exited := errors.AsType[*exec.ExitError](err)
	timedOut, couldNotRun := ctx.Err() != nil, err != nil && !exited
	if timedOut || couldNotRun {
		t.Fatalf("%s: %v\n%s%s", command, errors.Join(ctx.Err(), err), &stdout, &stderr)
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), ExitCode: cmd.ProcessState.ExitCode(), t: t, command: command}
}

// AllotmentOffline runs an allotment command in an environment that leads to no cluster.
func AllotmentOffline(t *testing.T, args ...string) Result {
	t.Helper()
	return Run(t, Env(t), "", CommandBinary(t), args...)
}
