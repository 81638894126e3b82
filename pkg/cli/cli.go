// Package cli is the allotment command.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // A kubeconfig's auth-provider then works as it does in kubectl.

	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// version is set by the linker in a release.
var version string

// Main runs the command that the process's arguments name, and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	cmd, err := execute(ctx, invoked(os.Args), os.Args[1:])
	code, message := exitStatus(cmd, err)
	if message != "" {
		fmt.Fprintln(os.Stderr, "error:", text.OneLine(strings.Join(strings.Fields(message), " "), 2000))
	}
	return code
}

// After a signal, a command gets commandGrace to say where it stopped. The controller gets longer, so that it can
// finish its writes and give up its Lease.
const (
	commandGrace    = 2 * time.Second
	controllerGrace = 45 * time.Second
)

// execute returns soon after ctx has ended, even if the command is computing or waits for its input.
func execute(ctx context.Context, root *cobra.Command, args []string) (*cobra.Command, error) {
	// The command is looked up before it runs, because running it changes the tree of commands while we would read it.
	// If there is no such command, Execute reports that.
	named, _, _ := root.Find(args)
	grace := commandGrace
	if named.Name() == "run" {
		grace = controllerGrace
	}
	type outcome struct {
		cmd *cobra.Command
		err error
	}
	done := make(chan outcome, 2)
	defer context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		done <- outcome{named, ctx.Err()}
	})()
	go func() {
		cmd, err := root.ExecuteContextC(ctx)
		done <- outcome{cmd, err}
	}()
	first := <-done
	return first.cmd, first.err
}

// invoked returns the command that fits the program's name. kubectl runs a plugin
// as kubectl-allotment, and asks kubectl_complete-allotment for its completions.
func invoked(argv []string) *cobra.Command {
	root, args := newRoot(), argv[1:]
	switch strings.TrimSuffix(filepath.Base(argv[0]), ".exe") {
	case "kubectl_complete-allotment":
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	case "kubectl-allotment":
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl allotment"}
	}
	root.SetArgs(args)
	return root
}
