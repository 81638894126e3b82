package cli

import (
	"context"
	"errors"
	"net/url"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/find"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/plan"
	"github.com/allotment-dev/allotment/pkg/internal/cli/cmd/report"
)

// exitStatus turns what a command returned into an exit code and a message, which may be empty.
func exitStatus(cmd *cobra.Command, err error) (code int, message string) {
	switch {
	case err == nil:
		return 0, ""
	case errors.Is(err, plan.ErrDiffers), errors.Is(err, find.ErrFound):
		return 1, ""
	case errors.Is(err, report.ErrFailsOn):
		return 1, err.Error()
	case cmd.Name() == "plan", cmd.Name() == "find", cmd.Name() == "report":
		return 2, errorMessage(cmd, err)
	default:
		return 1, errorMessage(cmd, err)
	}
}

// errorMessage adds advice to the errors that any command may meet when it talks to a cluster. The commands that are in
// no group of the help page, such as run, word their own errors.
func errorMessage(cmd *cobra.Command, err error) string {
	_, isNetwork := errors.AsType[*url.Error](err)
	switch {
	case cmd.GroupID == "":
		return err.Error()
	case errors.Is(err, context.Canceled):
		return "interrupted; the command can be run again"
	case apierrors.IsForbidden(err):
		return "permission denied: " + err.Error()
	case apierrors.IsUnauthorized(err):
		return "the cluster refuses the login; renew the credential in the kubeconfig"
	case isNetwork:
		return "cannot reach the cluster; check --kubeconfig and --context: " + err.Error()
	default:
		return err.Error()
	}
}
