// Command allotment-controller is `allotment run` without the other commands. It is the program in the image.
//
// A process keeps most of its program's file in memory, and the commands make that file nearly half as large again:
// the report's page needs html/template, which keeps the linker from leaving out any unused method of any library.
// This folder is under pkg because only code there may import pkg/internal.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/run"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/version"
	"github.com/allotment-dev/allotment/pkg/internal/cli/process"
)

func main() { os.Exit(process.Run(newRoot(), exitStatus)) }

func newRoot() *cobra.Command {
	root := process.NewRoot("Allotment's controller, without the other commands")
	root.CompletionOptions.DisableDefaultCmd = true
	// The root takes any arguments, so that the name of another command gets an answer that helps.
	root.Args, root.DisableFlagParsing = cobra.ArbitraryArgs, true
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || args[0] == "--help" || args[0] == "-h" {
			return cmd.Help()
		}
		return fmt.Errorf("%q is not a command here: the first argument must be run or version, and the other commands are in the program from an archive", args[0])
	}
	root.AddCommand(run.New(), version.New())
	return root
}

func exitStatus(_ *cobra.Command, err error) (code int, message string) {
	if err != nil {
		return 1, err.Error()
	}
	return 0, ""
}
