// Package plan is `allotment plan`. It applies manifests to a simulation of the hub, and shows what the controller
// would do about them.
package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/help"
	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
)

type options struct {
	request
	output                  reviewFormat
	paths                   []string
	selector                string
	recursive, all, showNew bool
	// failOn is empty if every difference counts.
	failOn []string
}

// ErrDiffers ends the command with the exit code 1 and no message, as `kubectl diff` ends.
var ErrDiffers = errors.New("there are differences")

// risks are the words that --fail-on takes.
var risks = map[string]func(simulate.Result) bool{"loss": simulate.Result.Loses, "widening": simulate.Result.Widens}

// New returns the command.
func New() *cobra.Command {
	cmd := &cobra.Command{
		Use: "plan -f FILE", GroupID: help.Ask, Args: argument.Between(0, 0),
		Short: "Show what applying manifests would add, change, remove or collide with",
		Long: `Merges the manifests into the live objects, and plays the controller's answer through, in the hub and
in members. Losses and widenings come first, with old and new values; a Secret's are never shown.
Tenants, Subtenants, Namespaces, MemberClusters, VaultSecrets and the copied kinds are judged, and so
is an ExternalSecret or a cert-manager Certificate whose Secret is a source. All else in the files is
listed as not judged, and so are values that are in a store, not issued yet, or encrypted with SOPS.

With --prune, an object that was applied earlier and is missing from the files counts as deleted.
As in kubectl, that needs -l or --all.

Nothing is written. Where you may write an object, the server checks it in a dry run, and its warnings
are shown. Copies are read in full, to compare them. The exit code is 0 without differences, 1 with,
and 2 on an error. With --fail-on, only the differences that it names give 1.`,
		Example: `  allotment plan -f tenants.yaml
  allotment plan -R -f clusters/prod/ --prune --all
  kustomize build . | allotment plan -f - --prune -l repo=platform -o markdown --fail-on=loss,widening`,
	}
	var o options
	o.output.AddTo(cmd)
	flags := cmd.Flags()
	flags.StringSliceVarP(&o.paths, "filename", "f", nil, "A file, a folder, or - for standard input")
	flags.BoolVarP(&o.recursive, "recursive", "R", false, "Read the folders within folders too")
	flags.BoolVar(&o.Prune, "prune", false, "Also show the deletion of what is missing from the files")
	flags.StringVarP(&o.selector, "selector", "l", "", "With --prune: the files stand for the objects with these labels")
	flags.BoolVar(&o.all, "all", false, "With --prune: the files stand for all objects that were applied")
	flags.BoolVar(&o.showNew, "show-new", false, "List each new object of the files with its fields, instead of counting them")
	flags.Func("fail-on", "Exit with 1 only for these, separated by commas: loss, widening", o.addFailOn)
	_ = cmd.MarkFlagFilename("filename", "yaml", "yml", "json")
	_ = cmd.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions([]string{"loss", "widening", "loss,widening"}, cobra.ShellCompDirectiveNoFileComp))
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		if len(o.paths) == 0 {
			return fmt.Errorf("there is nothing to plan; the usage is `%s`", cmd.UseLine())
		}
		if err := o.readScope(); err != nil {
			return err
		}
		o.Files, err = input.Read(o.paths, o.recursive, cmd.InOrStdin())
		return err
	}
	session.Attach(cmd, o.run)
	return cmd
}

func (o *options) addFailOn(value string) error {
	words, err := parse.EitherOrBoth(value, "loss", "widening")
	o.failOn = append(o.failOn, words...)
	return err
}

func (o *options) readScope() (err error) {
	switch selector := parse.JoinTerms(o.selector); {
	case !o.Prune && (o.all || selector != ""):
		return errors.New("-l and --all say what may be pruned; add --prune, or leave them out")
	case o.all && selector != "":
		return errors.New("pass -l or --all, but not both")
	case o.Prune && !o.all && selector == "":
		return errors.New("--prune needs to know what the files stand for; pass -l SELECTOR or --all")
	case selector != "":
		if o.Selector, err = labels.Parse(selector); err != nil {
			return fmt.Errorf("-l %q is not a label selector such as repo=platform: %w", o.selector, err)
		}
	}
	return nil
}

func (o *options) run(ctx context.Context, s *session.Session, _ []string) error {
	namespace, explicit, err := s.Hub.Kubeconfig.Namespace()
	if err != nil {
		return err
	}
	for _, m := range o.Manifests {
		if own := m.GetNamespace(); explicit && own != "" && own != namespace {
			return fmt.Errorf("%s: its namespace is %q, not %q; leave out -n", m.Where, own, namespace)
		}
	}
	o.Namespace = namespace
	result, err := forecast(ctx, s.Hub, o.request)
	if err != nil {
		return err
	}
	result.ShowNew = o.showNew
	if o.output.Format == markdown {
		err = writeMarkdown(s.Out, result)
	} else {
		err = o.output.Print(s.Console, result)
	}
	if err == nil && o.fails(result) {
		return ErrDiffers
	}
	return err
}

func (o *options) fails(result simulate.Result) bool {
	if len(o.failOn) == 0 {
		return result.Differs()
	}
	return slices.ContainsFunc(o.failOn, func(risk string) bool { return risks[risk](result) })
}
