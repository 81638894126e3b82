// Package report is `allotment report`. It answers an audit: how old each source is, when it ends, and who has it.
package report

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/complete"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory/page"
	"github.com/allotment-dev/allotment/pkg/internal/cli/output"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
)

// ErrFailsOn says that the report has what --fail-on names.
var ErrFailsOn = errors.New("the report has what --fail-on names")

var formats = []string{"table", "json", "csv", "html"}

type options struct {
	inventory.Query
	format format
	failOn []inventory.Concern
}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "report", GroupID: help.Ask, Args: argument.Between(0, 0),
		Short: "Show each source's age, expiry, recipients and readers, also as a page",
		Long: `Starts with what needs attention: overdue, expiring, halted, held and not ready. Then it has every source
with its age, its expiry, its copies, who may read them, and the workloads that may still have an old value.
An age reads "at least" where Allotment met the content already made. The table counts; json and csv have
every copy. html is one file that opens from disk and loads nothing. None holds a value, or a digest of one.
It reads with your own rights, and names what it could not see.
Exits with 1 if it finds what --fail-on names, and with 2 on an error, or if --fail-on cannot be decided.`,
		Example: `  allotment report
  allotment report --older-than 90d -o csv > old.csv
  allotment report --tenant payments -o html > payments.html
  allotment report --fail-on=overdue,expiring`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	o := options{format: "table"}
	output.AddFlag(cmd, &o.format, "Print a table, json, csv or html", formats...)
	flags := cmd.Flags()
	flags.Func("tenant", "Show only what this tenant and those below it hold", o.setTenant)
	flags.Func("older-than", "Show only the sources whose content is at least this old, as in 90d", func(value string) (err error) {
		o.OlderThan, err = parse.Age(value)
		return err
	})
	flags.Func("fail-on", "Exit with 1 for these, separated by commas: overdue, expiring", o.addFailOn)
	conn := session.Attach(cmd, func(ctx context.Context, s *session.Session, _ []string) error { return o.run(ctx, s) })
	_ = cmd.RegisterFlagCompletionFunc("tenant", complete.ByPosition(complete.Tenants(conn)))
	_ = cmd.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions([]string{"overdue", "expiring", "overdue,expiring"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// setTenant refuses an empty name, as from a variable that is not set. A team would otherwise be sent everybody's report.
func (o *options) setTenant(value string) error {
	if o.Tenant = argument.Tenant(value); o.Tenant == "" {
		return errors.New("name a Tenant, or leave the flag out")
	}
	return nil
}

func (o *options) addFailOn(value string) error {
	words, err := parse.EitherOrBoth(value, string(inventory.Overdue), string(inventory.Expiring))
	for _, word := range words {
		o.failOn = append(o.failOn, inventory.Concern(word))
	}
	return err
}

func (o *options) run(ctx context.Context, s *session.Session) error {
	if namespace := s.Hub.Kubeconfig.NamespaceFlag(); namespace != "" {
		return errors.New("-n does not narrow a report; use --tenant")
	}
	r, err := inventory.Read(ctx, s.Hub, o.Query)
	if err != nil {
		return err
	}
	if err := o.format.print(s.Console, r); err != nil {
		return err
	}
	if i := slices.IndexFunc(o.failOn, r.Has); i >= 0 {
		return fmt.Errorf("%w: %s", ErrFailsOn, o.failOn[i])
	}
	for _, concern := range o.failOn {
		if why := r.Doubt(concern); why != "" {
			return fmt.Errorf("--fail-on=%s cannot be decided, since %s", concern, why)
		}
	}
	return nil
}

// format is the value of -o.
type format string

func (f *format) String() string { return string(*f) }

// Type implements pflag.Value.
func (*format) Type() string { return "format" }

// Set implements pflag.Value.
func (f *format) Set(value string) error {
	word, err := parse.Word(value, formats...)
	*f = format(word)
	return err
}

func (f *format) print(c *console.Console, r *inventory.Report) error {
	if *f == "table" {
		// The buffer keeps the first error, as that of a full disk.
		buffered, out := *c, bufio.NewWriter(c.Out)
		buffered.Out = out
		printTable(&buffered, r)
		return out.Flush()
	}
	// The output goes into a file, and its maker should know what it lacks before it is passed on.
	for _, gap := range r.Unseen {
		c.Note("note: %s: %s", clusterName(gap.Cluster), gap.Message)
	}
	switch *f {
	case "csv":
		return writeCSV(c.Out, r)
	case "html":
		return page.Write(c.Out, r)
	default:
		return writeJSON(c.Out, r)
	}
}
