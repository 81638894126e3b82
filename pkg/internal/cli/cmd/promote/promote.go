package promote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

func (o options) run(ctx context.Context, s *session.Session, arg string) error {
	kind, key, err := s.Hub.ResolveSource(arg)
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
		// The open waves run well, so the promotion only cuts the soak short.
		o.consent.Yes = true
	}
	done, err := o.consent.CarryOut(ctx, s.Console, fmt.Sprintf("Open wave %d all the same?", upTo), func(ctx context.Context) error {
		// The annotation names the revision that was shown, so it does nothing if the content has changed since.
		return retry.RetryOnConflict(bulk.ConflictBackoff, func() error {
			live, err := s.Hub.Deliveries.Get(ctx, shown.Namespace, shown.Name)
			if err != nil {
				return err
			} else if live.Status.Wave == nil || live.Status.Wave.Revision != waves.Revision {
				return fmt.Errorf("%s has a new value, which was not promoted", label)
			}
			_, err = s.Hub.Deliveries.PatchMetadata(ctx, live.ObjectMeta, func(meta object.Metadata) {
				meta.Annotations[v1alpha1.AnnotationPromoted] = rotation.Promotion(waves, max(upTo, rotation.OpenOrPromoted(live)))
			})
			return err
		})
	})
	if done {
		s.Say(console.Plain, "Promoted %s to wave %d of %d; `%s` follows it.", label, upTo, waves.Total, s.Hub.WaitCommand(arg))
	}
	return err
}

// presentDelivery returns a Delivery that has waves. It gives the controller a moment to report on a change that was just made.
func presentDelivery(ctx context.Context, s *session.Session, kind kinds.Kind, key object.Key) (delivery *v1alpha1.Delivery, err error) {
	const every, longest = 100 * time.Millisecond, 5 * time.Second
	label := snapshot.Label(kind, key)
	err = wait.PollUntilContextTimeout(ctx, every, longest, true, func(context.Context) (bool, error) {
		live, err := s.Hub.GetMetadata(ctx, kind.Resource(), key.Namespace, key.Name)
		if err != nil {
			return false, s.Hub.ExplainNotFound(ctx, err, kind, key)
		}
		delivery, err = s.Hub.DeliveryOf(ctx, kind, key)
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
