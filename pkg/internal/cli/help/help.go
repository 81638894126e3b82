// Package help lays out the help pages: the groups of commands, and the sets of flags that commands share.
package help

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The sets of flags that the commands share. OwnFlags are all the others.
const (
	OwnFlags        = ""
	ConnectionFlags = "Connection flags, as in kubectl"
	SettingsFlags   = "Flags that override the controller's published settings"
)

const flagSetKey = "set"

// AddSharedFlags gives a command some flags, and marks them as belonging to one of the shared sets.
func AddSharedFlags(cmd *cobra.Command, set string, flags *pflag.FlagSet) {
	flags.VisitAll(func(f *pflag.Flag) { _ = flags.SetAnnotation(f.Name, flagSetKey, []string{set}) })
	cmd.Flags().AddFlagSet(flags)
}

// Flags returns one set of a command's flags.
func Flags(cmd *cobra.Command, set string) *pflag.FlagSet {
	flags := pflag.NewFlagSet(set, pflag.ContinueOnError)
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if strings.Join(f.Annotations[flagSetKey], "") == set {
			flags.AddFlag(f)
		}
	})
	return flags
}

// Usage prints the help of a command's own flags. It lists the shared flags by name only, because there are many of them.
func Usage(cmd *cobra.Command) error {
	const width = 100
	var b strings.Builder
	fmt.Fprintf(&b, "Usage:\n  %s\n\nExamples:\n%s\n\nFlags:\n%s", cmd.UseLine(), cmd.Example, Flags(cmd, OwnFlags).FlagUsagesWrapped(width))
	for _, set := range []string{ConnectionFlags, SettingsFlags} {
		line := " "
		fmt.Fprintf(&b, "\n%s:\n", set)
		Flags(cmd, set).VisitAll(func(f *pflag.Flag) {
			name := " --" + f.Name
			if f.Shorthand != "" {
				name += " (-" + f.Shorthand + ")"
			}
			if len(line+name) > width {
				b.WriteString(line + "\n")
				line = " "
			}
			line += name
		})
		b.WriteString(line + "\n")
	}
	_, err := fmt.Fprint(cmd.OutOrStderr(), b.String())
	return err
}

// The groups in which the help page lists the commands.
const (
	Ask    = "ask"
	Change = "change"
)

// Groups returns the headings of the help page.
func Groups() []*cobra.Group {
	return []*cobra.Group{{ID: Ask, Title: "Ask:"}, {ID: Change, Title: "Change:"}}
}
