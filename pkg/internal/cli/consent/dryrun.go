package consent

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"
)

// DryRun is the flag --dry-run. It is a boolean that also takes kubectl's values.
type DryRun bool

func (d *DryRun) String() string { return strconv.FormatBool(bool(*d)) }

// Type implements pflag.Value.
func (*DryRun) Type() string { return "bool" }

// Set implements pflag.Value.
func (d *DryRun) Set(value string) error {
	switch value {
	case "true", "client", "server":
		*d = true
	case "false", "none":
		*d = false
	default:
		return errors.New("use --dry-run alone, or with server, client or none")
	}
	return nil
}

// AddTo gives a command the flag.
func (d *DryRun) AddTo(cmd *cobra.Command) {
	cmd.Flags().VarPF(d, "dry-run", "", "Show what would be done, and change nothing").NoOptDefVal = "true"
}
