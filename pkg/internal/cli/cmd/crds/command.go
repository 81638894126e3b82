// Package crds is `allotment crds`. It prints the CRDs and their guard.
package crds

import (
	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/manifests"
)

// New returns the command.
func New() *cobra.Command {
	return &cobra.Command{
		Use: "crds", Short: "Print the CRDs, and the guard that protects them", Args: cobra.NoArgs,
		Example: "  allotment crds | kubectl apply -f -",
		RunE:    func(cmd *cobra.Command, _ []string) error { return manifests.Write(cmd.OutOrStdout()) },
	}
}
