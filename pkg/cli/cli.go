// Package cli is the allotment command.
package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/process"
)

// Main runs the command that the process's arguments name, and returns its exit code.
func Main() int { return process.Run(invoked(os.Args), exitStatus) }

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
