// Package version is `allotment version`. It prints the version of the program.
package version

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// New returns the command. released is the version that was linked into a release, and is empty in any other build.
func New(released string) *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		Example: "  allotment version",
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintln(cmd.OutOrStdout(), "allotment", orFromBuildInfo(released))
		},
	}
}

func orFromBuildInfo(released string) string {
	if info, ok := debug.ReadBuildInfo(); ok && released == "" {
		return info.Main.Version
	}
	return released
}
