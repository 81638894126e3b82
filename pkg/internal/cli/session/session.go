// Package session starts a command that needs the hub.
package session

import (
	"context"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
)

// Session is a command's terminal, and its open connection to the hub.
type Session struct {
	*console.Console
	Hub *connection.Hub
}

// Attach gives a command kubectl's flags and the controller's, and sets its RunE to open a session and call run.
// It returns the connection, for the command's shell completions.
func Attach(cmd *cobra.Command, run func(ctx context.Context, s *Session, args []string) error) *connection.Connection {
	conn := AddFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		hub, err := conn.Open(cmd.Context())
		if err != nil {
			return err
		}
		s := &Session{Console: ConsoleOf(cmd), Hub: hub}
		if !hub.HasPublishedSettings() {
			s.Note("note: the controller's settings %s, so defaults and flags are used", hub.WhySettingsGuessed)
		}
		return run(cmd.Context(), s, args)
	}
	return conn
}

// AddFlags is the part of Attach for a command that also works on a cluster without Allotment, and so opens no session.
func AddFlags(cmd *cobra.Command) *connection.Connection {
	conn := connection.New()
	help.AddSharedFlags(cmd, help.ConnectionFlags, conn.KubeconfigFlags())
	help.AddSharedFlags(cmd, help.SettingsFlags, conn.SettingsFlags)
	cmd.SetUsageFunc(help.Usage)
	_ = cmd.RegisterFlagCompletionFunc("namespace", complete.Namespaces(conn))
	return conn
}

// ConsoleOf returns a command's terminal.
func ConsoleOf(cmd *cobra.Command) *console.Console {
	return console.New(genericiooptions.IOStreams{In: cmd.InOrStdin(), Out: cmd.OutOrStdout(), ErrOut: cmd.ErrOrStderr()})
}
