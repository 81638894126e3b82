// Package process runs a command as a whole process: it handles signals, prints the error and chooses the exit code.
package process

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // A kubeconfig's auth-provider then works as it does in kubectl.

	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// NewRoot returns a root command that leaves the printing of errors to Run.
func NewRoot(short string) *cobra.Command {
	root := &cobra.Command{
		Use: "allotment", Short: short,
		SilenceUsage: true, SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	return root
}

// Run runs the command that the process's arguments name, and returns its exit code. exitStatus turns what the
// command returned into that code and a message, which may be empty.
func Run(root *cobra.Command, exitStatus func(*cobra.Command, error) (code int, message string)) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	cmd, err := execute(ctx, root, os.Args[1:])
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
