package cli

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
)

//go:generate go test -run TestReferenceIsCurrent . -update

var update = flag.Bool("update", false, "Write docs/reference/commands.md")

const preface = `<!-- Generated from the commands' help by "go generate ./pkg/cli". -->
# Commands

The commands decide with the controller's own planner, and read its settings from the ConfigMap ~kube-public/allotment-settings~.
Without that they use defaults and flags, and say so. Answers go to standard output, and notes and progress to standard error.
Colour is for terminals only, and ~NO_COLOR~ turns it off. No command prints a Secret's value.

A command reads a member from your machine, with the member's kubeconfig from the garden. Where it cannot, it says so.
~member:namespace~ names a namespace in a member.

~~~sh
ln -s "$(command -v allotment)" ~/bin/kubectl-allotment             # kubectl allotment tree
ln -s "$(command -v allotment)" ~/bin/kubectl_complete-allotment    # its completion
source <(allotment completion bash)                                 # or zsh, fish, powershell
~~~

`

func reference(root *cobra.Command) string {
	var b strings.Builder
	b.WriteString(strings.NewReplacer("~/", "~/", "~", "`").Replace(preface))
	all := slices.Clone(root.Commands())
	group := func(cmd *cobra.Command) string { return cmp.Or(cmd.GroupID, "other") }
	slices.SortStableFunc(all, func(a, b *cobra.Command) int { return cmp.Compare(group(a), group(b)) })
	b.WriteString("| Command | Purpose |\n|---|---|\n")
	for _, cmd := range all {
		fmt.Fprintf(&b, "| [`%s`](#%[1]s) | %s |\n", cmd.Name(), cmd.Short)
	}
	for _, cmd := range all {
		fmt.Fprintf(&b, "\n## %s\n\n`%s`\n\n%s\n\n```sh\n%s\n```\n", cmd.Name(), cmd.UseLine(), cmp.Or(cmd.Long, cmd.Short+"."),
			strings.ReplaceAll(strings.TrimSpace(cmd.Example), "\n  ", "\n"))
		writeFlags(&b, help.Flags(cmd, help.OwnFlags))
	}
	for _, set := range []string{help.ConnectionFlags, help.SettingsFlags} {
		fmt.Fprintf(&b, "\n## %s\n\nEvery command that reads a cluster takes these, except `run`.\n", set)
		writeFlags(&b, help.Flags(all[0], set))
	}
	return b.String()
}

func writeFlags(b *strings.Builder, flags *pflag.FlagSet) {
	if flags.HasFlags() {
		b.WriteString("\n| Flag | Default | Meaning |\n|---|---|---|\n")
	}
	flags.VisitAll(func(f *pflag.Flag) {
		name, value := "`--"+f.Name+"`", strings.Trim(f.DefValue, "[]")
		if f.Shorthand != "" {
			name += ", `-" + f.Shorthand + "`"
		}
		if value == "false" {
			value = ""
		} else if value != "" {
			value = "`" + value + "`"
		}
		fmt.Fprintf(b, "| %s | %s | %s |\n", name, value, strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "\n", " ").Replace(f.Usage))
	})
}

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/reference/commands.md"
	want := reference(newRoot())
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if have, err := os.ReadFile(path); err != nil || string(have) != want {
		t.Errorf("%s is out of date; run `go generate ./pkg/cli` (%v)", path, err)
	}
}
