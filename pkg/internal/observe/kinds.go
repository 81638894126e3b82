package observe

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
)

// kindPatience is how long the other kinds wait for one whose first list is slow.
const kindPatience = 5 * time.Second

var errSlow = errors.New("the list is taking long")

// loadKinds tries every kind once, and goes on trying those that failed in the background.
func (s *Site) loadKinds(ctx context.Context, running *sync.WaitGroup) error {
	first := s.loadMissingKinds(ctx, running)
	running.Go(func() {
		said := ""
		for err, pause := first, Backoff(4); err != nil && ctx.Err() == nil; pause++ {
			if err.Error() != said {
				said = err.Error()
				logr.FromContextOrDiscard(ctx).Error(err, "A kind is not copied until it can be read")
			}
			if Sleep(ctx, min(pause.Delay(), MaxBackoff/3)) {
				err = s.loadMissingKinds(ctx, running)
			}
		}
	})
	return first
}

func (s *Site) loadMissingKinds(ctx context.Context, running *sync.WaitGroup) error {
	catalog, err := s.Client.Catalog()
	if err != nil {
		return fmt.Errorf("discovering kinds: %w", err)
	}
	found, errs := catalog.Kinds(s.view.Rules().Kinds, s.view.Rules().TenantKinds)
	failures := make(chan error, len(found))
	for _, kind := range found {
		go func() { failures <- s.awaitKind(ctx, kind, running) }()
	}
	for range found {
		errs = append(errs, <-failures)
	}
	return errors.Join(errs...)
}

// awaitKind has a kind read, if it is not yet. A custom kind's list may hang on a
// conversion webhook, so only the kinds that every cluster serves are waited for without end.
func (s *Site) awaitKind(ctx context.Context, kind kinds.Kind, running *sync.WaitGroup) error {
	slow := fmt.Errorf("%s: %w", kind.ID, errSlow)
	if _, begun := s.begun.LoadOrStore(kind.ID, true); begun {
		if s.Copies(kind.ID) == nil {
			return slow
		}
		return nil
	}
	done := make(chan error, 1)
	running.Go(func() {
		err := s.loadKind(ctx, kind, running)
		if err != nil {
			s.begun.Delete(kind.ID)
		}
		done <- err
	})
	if kind.ID.HasKeys() || kind.ID == kinds.RoleBindings {
		return <-done
	}
	select {
	case err := <-done:
		return err
	case <-time.After(kindPatience):
		return slow
	}
}

func (s *Site) loadKind(ctx context.Context, kind kinds.Kind, running *sync.WaitGroup) error {
	resource := s.Client.For(kind)
	copies := &Copies{Kind: kind, Resource: resource, site: s}
	copies.feed = &feed[kinds.Object]{table: s.copyTable(kind), resource: resource, selector: v1alpha1.LabelCopy, lock: &s.view.lock}
	if err := copies.feed.load(ctx); err != nil {
		return err
	}
	if s == s.view.Hub {
		if err := s.view.gate.addKind(ctx, kind, resource, running); err != nil {
			return err
		}
	}
	running.Go(func() { copies.feed.run(ctx) })
	s.view.lock.Lock()
	defer s.view.lock.Unlock()
	s.copies[kind.ID] = copies
	s.view.emit(Change{What: OfferChanged})
	return nil
}
