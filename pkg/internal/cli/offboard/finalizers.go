package offboard

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// finalizerGrace is how long operators get to take their finalizers off the copies that cannot be emptied.
const finalizerGrace = 5 * time.Second

// stillKept returns a deleted copy if it is still there with its content, and else nil.
func stillKept(ctx context.Context, s *session.Session, r Removal) (kinds.Object, error) {
	kind := s.Hub.Kinds[r.Key.Kind]
	obj, err := r.Cluster.Client.For(kind).Get(ctx, r.Key.Namespace, r.Key.Name)
	if err != nil || obj.GetUID() != r.Have.UID || kind.RemainsOf(obj) == kinds.Emptied {
		return nil, client.IgnoreNotFound(err)
	}
	return obj, nil
}

// emptyIfKept takes the content out of a copy that has just been deleted, if a finalizer keeps the object.
func emptyIfKept(ctx context.Context, s *session.Session, r Removal) error {
	kind := s.Hub.Kinds[r.Key.Kind]
	kept, err := stillKept(ctx, s, r)
	if kept != nil && kind.RemainsOf(kept) == kinds.Emptiable {
		if _, err := r.Cluster.Client.Empty(ctx, kind, kept); err != nil {
			return fmt.Errorf("%s: %w", r.Name(s.Hub), err)
		}
	}
	return err
}

// awaitFinalizers waits until each deleted copy is gone or empty, and fails if that takes longer than finalizerGrace.
func awaitFinalizers(ctx context.Context, s *session.Session, removals []Removal) error {
	lingering := slices.DeleteFunc(slices.Clone(removals), func(r Removal) bool { return r.Action != decide.Delete || !r.Have.MayLinger() })
	deadline := time.Now().Add(finalizerGrace)
	return bulk.ForAll(ctx, s.Console, lingering, "finalizers awaited", func(r Removal) error {
		return wait.PollUntilContextCancel(ctx, 200*time.Millisecond, true, func(ctx context.Context) (bool, error) {
			kept, err := stillKept(ctx, s, r)
			if kept != nil && time.Now().After(deadline) {
				err = fmt.Errorf("%s %w", r.Name(s.Hub), world.ReadObject(s.Hub.Kinds[r.Key.Kind], kept).WhyKept())
			}
			return kept == nil, err
		})
	})
}

// WithoutEmptied drops the copies that have been removed already, and of which a finalizer keeps only the name.
func WithoutEmptied(ctx context.Context, s *session.Session, removals []Removal) []Removal {
	return slices.DeleteFunc(removals, func(r Removal) bool {
		if !r.Have.Terminating {
			return false
		}
		// A copy that cannot be read stays in the list, and its removal reports the error.
		kept, err := stillKept(ctx, s, r)
		return kept == nil && err == nil
	})
}
