package command

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// This file makes sure that a removal is complete. A finalizer can keep a deleted copy, and a controller can put one back.

// finalizerGrace is how long operators get to take their finalizers off the copies that cannot be emptied.
const finalizerGrace = 5 * time.Second

func (s *session) nameOf(r removal) string {
	return s.hub.Kinds[r.Key.Kind].GVK.Kind + " " + snapshot.Place(r.cluster.ID, r.Key.Path())
}

// stillKept returns a deleted copy if it is still there with its content, and else nil.
func (s *session) stillKept(ctx context.Context, r removal) (kinds.Object, error) {
	kind := s.hub.Kinds[r.Key.Kind]
	obj, err := r.cluster.Client.For(kind).Get(ctx, r.Key.Namespace, r.Key.Name)
	if err != nil || obj.GetUID() != r.Have.UID || kind.RemainsOf(obj) == kinds.Emptied {
		return nil, client.IgnoreNotFound(err)
	}
	return obj, nil
}

// emptyIfKept is for a copy that has just been deleted.
func (s *session) emptyIfKept(ctx context.Context, r removal) error {
	kind := s.hub.Kinds[r.Key.Kind]
	kept, err := s.stillKept(ctx, r)
	if kept != nil && kind.RemainsOf(kept) == kinds.Emptiable {
		if _, err := r.cluster.Client.Empty(ctx, kind, kept); err != nil {
			return fmt.Errorf("%s: %w", s.nameOf(r), err)
		}
	}
	return err
}

// awaitFinalizers fails unless all of some deleted copies are gone or empty soon.
func (s *session) awaitFinalizers(ctx context.Context, removals []removal) error {
	lingering := slices.DeleteFunc(slices.Clone(removals), func(r removal) bool { return r.Action != decide.Delete || !r.Have.MayLinger() })
	deadline := time.Now().Add(finalizerGrace)
	return forAll(ctx, s, lingering, "finalizers awaited", func(r removal) error {
		return wait.PollUntilContextCancel(ctx, 200*time.Millisecond, true, func(ctx context.Context) (bool, error) {
			kept, err := s.stillKept(ctx, r)
			if kept != nil && time.Now().After(deadline) {
				err = fmt.Errorf("%s %w", s.nameOf(r), world.ReadObject(s.hub.Kinds[r.Key.Kind], kept).WhyKept())
			}
			return kept == nil, err
		})
	})
}

// withoutEmptied drops the copies that have been removed already, and of which a finalizer keeps only the name.
func (s *session) withoutEmptied(ctx context.Context, removals []removal) []removal {
	return slices.DeleteFunc(removals, func(r removal) bool {
		if !r.Have.Terminating {
			return false
		}
		// A copy that cannot be read stays in the list, and its removal reports the error.
		kept, err := s.stillKept(ctx, r)
		return kept == nil && err == nil
	})
}

// removeAll removes what find returns until a fresh read shows nothing, because a controller that lags puts copies back.
// It adds the names to removed. It fails if anything is left, which includes the steps that are a Conflict.
func (s *session) removeAll(ctx context.Context, removed sets.Set[string], find func() ([]removal, error)) error {
	const rounds = 5
	for round := 0; ; round++ {
		found, err := find()
		if err != nil {
			return err
		}
		going, disputed := splitDisputed(s.withoutEmptied(ctx, found))
		if len(going) == 0 {
			return s.refuseDisputed(disputed)
		}
		if round == rounds {
			return fmt.Errorf("%s keeps coming back or changing; see what shares or edits it, and run the command again", s.nameOf(going[0]))
		}
		for _, r := range going {
			if !kube.IsDryRun(ctx) {
				removed.Insert(s.nameOf(r))
			}
		}
		if err := s.remove(ctx, going); !apierrors.IsConflict(err) && (err != nil || kube.IsDryRun(ctx)) {
			return errors.Join(err, s.refuseDisputed(disputed))
		}
	}
}

func splitDisputed(all []removal) (going, disputed []removal) {
	for _, r := range all {
		if r.Action == decide.Conflict {
			disputed = append(disputed, r)
		} else {
			going = append(going, r)
		}
	}
	return going, disputed
}

func (s *session) refuseDisputed(disputed []removal) (err error) {
	for _, r := range disputed {
		err = errors.Join(err, fmt.Errorf("%s was retained from %s and may still hold the value, but is now a source or another controller's; delete it, or remove its annotation %s if it has a value of its own",
			s.nameOf(r), r.Source.Path(), v1alpha1.AnnotationRetainedFrom))
	}
	return err
}
