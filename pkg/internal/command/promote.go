package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

type promoting struct {
	consent
	all  bool
	wave int32
}

func newPromote() *cobra.Command {
	cmd := &cobra.Command{
		Use: "promote KIND/NAME", GroupID: changing, Args: takes(1, 1),
		Short: "Open the next wave of a rotation",
		Long: `Lets the source's present content out to the next wave, without waiting for the soak. It writes the
Delivery and not the source. The next value starts from the first wave again.

It asks first if the open waves have failed or are not done. In a script, give --wave or --all: running
the command twice then opens no more than running it once.`,
		Example: `  allotment promote secret/db
  allotment promote secret/db --wave 2
  allotment promote secret/db --all --yes`,
	}
	var o promoting
	o.addTo(cmd)
	cmd.Flags().BoolVar(&o.all, "all", false, "Open all waves")
	cmd.Flags().Int32Var(&o.wave, "wave", 0, "Open the waves up to this one, counted from 1")
	cmd.MarkFlagsMutuallyExclusive("all", "wave")
	s := connected(cmd, func(ctx context.Context, s *session, args []string) error {
		if cmd.Flags().Changed("wave") && o.wave < 1 {
			return fmt.Errorf("--wave %d is no wave; they are counted from 1", o.wave)
		}
		return o.run(ctx, s, args[0])
	})
	cmd.ValidArgsFunction = byPosition(s.completeSources)
	return cmd
}

func (o promoting) run(ctx context.Context, s *session, arg string) error {
	kind, key, err := s.source(arg)
	if err != nil {
		return err
	}
	label := snapshot.Label(kind, key)
	shown, err := presentDelivery(ctx, s, kind, key)
	if err != nil {
		return err
	}
	waves, open := shown.Status.Wave, rotation.OpenOrPromoted(shown)
	upTo := cmp.Or(o.wave, min(waves.Open+1, waves.Total))
	if o.all {
		upTo = waves.Total
	}
	switch {
	case upTo > waves.Total:
		return fmt.Errorf("--wave %d is past the last; %s has %d waves", upTo, label, waves.Total)
	case upTo <= open:
		s.Say(console.Plain, "Wave %d of %d is open already.", upTo, waves.Total)
		return nil
	case waves.WellSince == nil:
		s.Say(console.Yellow, "%s", condition.Ready(shown.Status.Conditions).Message)
	default:
		o.yes = true
	}
	done, err := o.carryOut(ctx, s, fmt.Sprintf("Open wave %d all the same?", upTo), func(ctx context.Context) error {
		// The annotation names the revision that was shown, so it does nothing if the content has changed since.
		return retry.RetryOnConflict(patiently, func() error {
			live, err := s.hub.Deliveries.Get(ctx, shown.Namespace, shown.Name)
			if err != nil {
				return err
			} else if live.Status.Wave == nil || live.Status.Wave.Revision != waves.Revision {
				return fmt.Errorf("%s has a new value, which was not promoted", label)
			}
			_, err = s.hub.Deliveries.PatchMetadata(ctx, live.ObjectMeta, func(meta object.Metadata) {
				meta.Annotations[v1alpha1.AnnotationPromoted] = rotation.Promotion(waves, max(upTo, rotation.OpenOrPromoted(live)))
			})
			return err
		})
	})
	if done {
		s.Say(console.Plain, "Promoted %s to wave %d of %d; `%s` follows it.", label, upTo, waves.Total, s.waitCommand(arg))
	}
	return err
}

// presentDelivery returns a Delivery that has waves. It gives the controller a moment to report on a change that was just made.
func presentDelivery(ctx context.Context, s *session, kind kinds.Kind, key object.Key) (delivery *v1alpha1.Delivery, err error) {
	const every, longest = 100 * time.Millisecond, 5 * time.Second
	label := snapshot.Label(kind, key)
	err = wait.PollUntilContextTimeout(ctx, every, longest, true, func(context.Context) (bool, error) {
		live, err := snapshot.Metadata(ctx, s.hub.Client, kind.Resource(), key.Namespace, key.Name)
		if err != nil {
			return false, s.hub.Missing(ctx, err, kind, key)
		}
		delivery, err = s.hub.DeliveryOf(ctx, kind, key)
		return delivery.Status.SourceVersion == live.ResourceVersion, client.IgnoreNotFound(err)
	})
	switch {
	case ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("the controller has not reported on the latest version of %s; see that it runs, and that this is a source", label)
	case err != nil:
		return nil, err
	case condition.Ready(delivery.Status.Conditions).Reason == v1alpha1.ReasonInvalidSource:
		return nil, errors.New(condition.Ready(delivery.Status.Conditions).Message)
	case delivery.Status.Wave == nil:
		return nil, fmt.Errorf("%s has no annotation %s, so a new value goes to all at once", label, v1alpha1.AnnotationWaves)
	default:
		return delivery, nil
	}
}
