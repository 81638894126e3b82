// Package version is `allotment version`. It prints the version of the program.
package version

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// released is set by the linker in a release, and is empty in any other build.
var released string

// New returns the command.
func New() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		Example: "  allotment version",
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintln(cmd.OutOrStdout(), "allotment", current())
		},
	}
}

func current() string {
	if info, ok := debug.ReadBuildInfo(); ok && released == "" {
		return info.Main.Version
	}
	return released
}
