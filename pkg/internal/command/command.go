// Package command holds the commands that ask about a cluster or change it.
// Each reads a snapshot, and leaves the deciding to the controller's planner.
package command

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// Groups returns the headings of the help page.
func Groups() []*cobra.Group {
	return []*cobra.Group{{ID: asking, Title: "Ask:"}, {ID: changing, Title: "Change:"}}
}

const (
	asking   = "ask"
	changing = "change"
)

// All returns the commands, each with its own flags.
func All() []*cobra.Command {
	return []*cobra.Command{
		newTree(), newExplain(), newWho(), newWait(), newPlan(), newRender(),
		newShare(), newRenew(), newPromote(), newRestart(), newAdopt(), newDelete(), newPrune(), newRelease(), newJoin(), newLeave(), newMemberRBAC(),
	}
}

// errDiffers ends `plan` with 1 and no message, as `kubectl diff` ends.
var errDiffers = errors.New("there are differences")

// Outcome turns what a command returned into an exit code and a message, which may be empty.
func Outcome(cmd *cobra.Command, err error) (code int, message string) {
	switch {
	case err == nil:
		return 0, ""
	case errors.Is(err, errDiffers):
		return 1, ""
	case cmd.Name() == "plan":
		return 2, word(cmd, err)
	default:
		return 1, word(cmd, err)
	}
}

func word(cmd *cobra.Command, err error) string {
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

// takes checks the number of arguments, and shows the usage line if it is wrong.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("wrong number of arguments; the usage is `%s`", cmd.UseLine())
		}
		return nil
	}
}

func checkTimeout(timeout time.Duration) error {
	if timeout < 0 {
		return fmt.Errorf("--timeout %s is negative; use 0 or more", timeout)
	}
	return nil
}

// tenantName also takes a Tenant as `kubectl get -o name` prints it.
func tenantName(arg string) string { return nameOf(arg, "tenant", "tenants", "tenant.allotment.dev") }

func nameOf(arg string, spellings ...string) string {
	arg = strings.TrimSpace(arg)
	if kind, name, ok := strings.Cut(arg, "/"); ok && slices.Contains(spellings, strings.ToLower(kind)) {
		return name
	}
	return arg
}

// listed drops the spaces and empty items that typing leaves in a list.
func listed(items []string) []string { return strings.Fields(strings.Join(items, " ")) }
