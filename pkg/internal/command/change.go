package command

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
)

// writers is how many writes a command has under way at once.
const writers = 16

// patiently is for retrying a conflict on an object that every writer, and the controller, may be changing.
var patiently = wait.Backoff{Steps: 2 * writers, Duration: 10 * time.Millisecond, Jitter: 1}

// dryRun is a boolean flag that also takes kubectl's words.
type dryRun bool

func (d *dryRun) String() string { return strconv.FormatBool(bool(*d)) }

func (*dryRun) Type() string { return "bool" }

func (d *dryRun) Set(value string) error {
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

func (d *dryRun) addTo(cmd *cobra.Command) {
	cmd.Flags().VarPF(d, "dry-run", "", "Show what would be done, and change nothing").NoOptDefVal = "true"
}

// consent is the flags of a command that takes something away.
type consent struct {
	dryRun dryRun
	yes    bool
}

func (c *consent) addTo(cmd *cobra.Command) {
	c.dryRun.addTo(cmd)
	cmd.Flags().BoolVarP(&c.yes, "yes", "y", false, "Do not ask")
}

// carryOut makes the writes for what has been shown, once the user has agreed, and says whether it has made them.
// A dry run calls the same function, and has the server judge each write. So it is refused whatever the real run
// would be refused, provided that write uses the context that it is given.
func (c consent) carryOut(ctx context.Context, s *session, question string, write func(context.Context) error) (done bool, err error) {
	if c.dryRun {
		if err := write(kube.WithDryRun(ctx)); err != nil {
			return false, fmt.Errorf("the dry run failed: %w", err)
		}
		s.Note("This was a dry run; nothing was changed.")
		return false, nil
	}
	if !c.yes {
		if err := s.Confirm(ctx, question); err != nil {
			return false, err
		}
	}
	err = write(ctx)
	return err == nil, err
}

// forAll works through items with a progress bar. One failure stops no other item.
func forAll[T any](ctx context.Context, s *session, items []T, words string, do func(T) error) error {
	failure := "failed, and the command can be run again for those"
	if kube.IsDryRun(ctx) {
		words, failure = "checked", "would fail"
	}
	progress := s.Progress()
	defer progress.End()
	var group errgroup.Group
	group.SetLimit(writers)
	var lock sync.Mutex
	done, failed := 0, 0
	for _, item := range items {
		if ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			err := do(item)
			lock.Lock()
			defer lock.Unlock()
			if err != nil {
				failed++
				return err
			}
			done++
			if len(items) > writers {
				progress.Show(done, len(items), words)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil && len(items) == 1 {
		return err
	} else if err != nil {
		return fmt.Errorf("%d of %d %s; the first: %w", failed, len(items), failure, err)
	}
	return ctx.Err()
}
