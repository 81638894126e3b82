package wait

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/cli/search"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

// readValue reads the value that is to be revoked, if --value-file names one.
func (w *waiter) readValue(cmd *cobra.Command, flag input.ValueFlag) error {
	// An empty name is what a script passes when its variable is not set, and must not turn the search off.
	if len(flag) == 0 {
		return nil
	}
	if !w.Unused {
		return errors.New("--value-file needs --unused; to only search for a value, run `allotment find`")
	}
	file, err := flag.Read(cmd.InOrStdin())
	if err == nil && file.Doubt != "" {
		session.ConsoleOf(cmd).Note("note: %s", file.Doubt)
	}
	w.Search.Value = file.Value
	return err
}

// checkUnusedAndAbsent is checkUnused, and also looks for the value itself. It searches first, so that checkUnused sees a
// change of the source that was made during the search.
func (w *waiter) checkUnusedAndAbsent(ctx context.Context, report *Report) error {
	if w.Search.Value == nil {
		return w.checkUnused(ctx, report)
	}
	result, err := w.Search.Run(ctx)
	// From here on, the progress line says what we are waiting for.
	w.Search.Progress = func(int, int, string) {}
	if err != nil {
		return err
	}
	if err := w.checkUnused(ctx, report); err != nil || !report.Delivered {
		return err
	}
	report.Search = result
	if result.Nowhere() {
		return nil
	}
	if *report.Unused {
		report.Message = result.Summary()
	}
	report.Unused = new(false)
	report.stuck = report.stuck || slices.ContainsFunc(result.Unread, func(gap search.Gap) bool { return gap.Forbidden })
	return nil
}

// masked returns a report in which no name or message has the value. The search has masked its own result.
func (w *waiter) masked(r Report) Report {
	if w.Search.Value == nil {
		return r
	}
	mask := w.Search.Value.Mask
	maskTargets := func(targets []v1alpha1.DeliveryTarget) (masked []v1alpha1.DeliveryTarget) {
		for _, t := range targets {
			t.Member, t.Namespace, t.Message = mask(t.Member), mask(t.Namespace), mask(t.Message)
			masked = append(masked, t)
		}
		return masked
	}
	r.Source, r.Message, r.Unchecked, r.Pending = mask(r.Source), mask(r.Message), mask(r.Unchecked), maskTargets(r.Pending)
	if r.Wave != nil {
		r.Wave = r.Wave.DeepCopy()
		r.Wave.Ignored = maskTargets(r.Wave.Ignored)
	}
	return r
}

// maskErrors keeps the value out of every error of a command, including those of connecting.
func (w *waiter) maskErrors(cmd *cobra.Command) {
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		if w.Search.Value == nil {
			return err
		}
		return w.Search.Value.MaskError(err)
	}
}
