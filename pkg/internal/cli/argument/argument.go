// Package argument checks and tidies what the user has typed on the command line.
package argument

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// Between checks the number of arguments, and shows the usage line if it is wrong.
func Between(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("wrong number of arguments; the usage is `%s`", cmd.UseLine())
		}
		return nil
	}
}

// CheckTimeout refuses a negative --timeout.
func CheckTimeout(timeout time.Duration) error {
	if timeout < 0 {
		return fmt.Errorf("--timeout %s is negative; use 0 or more", timeout)
	}
	return nil
}

// Tenant returns the name of a Tenant, which may be given as `kubectl get -o name` prints it.
func Tenant(arg string) string { return Name(arg, "tenant", "tenants", "tenant.allotment.dev") }

// Name returns the name in an argument that is either NAME or KIND/NAME, where KIND is one of the spellings.
func Name(arg string, spellings ...string) string {
	arg = strings.TrimSpace(arg)
	if kind, name, ok := strings.Cut(arg, "/"); ok && slices.Contains(spellings, strings.ToLower(kind)) {
		return name
	}
	return arg
}

// List drops the spaces and empty items that typing leaves in a list.
func List(items []string) []string { return strings.Fields(strings.Join(items, " ")) }

// Member returns the name of a MemberCluster, which may be given as `kubectl get -o name` prints it.
func Member(arg string) string {
	return Name(arg, "membercluster", "memberclusters", "membercluster.allotment.dev")
}
