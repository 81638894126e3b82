package cache

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	// The server ends each watch after watchTimeout, so a watch that lasts longer has stalled.
	watchTimeout = 15 * time.Second
	// trialTimeout is for the first watch after a failure. It is short, so that we soon learn whether watches work
	// again.
	trialTimeout = 3 * time.Second
	// watchGrace is how long after its time-out a silent watch may end before it counts as stalled.
	watchGrace = 3 * time.Second
)

// The ways in which a watch fails without an error from the server.
var (
	ErrStalled = errors.New("the watch has stalled")
	ErrCut     = errors.New("the watch ended early")
)

// Run fills the store and keeps it current until ctx ends.
func (s *Store[T, V]) Run(ctx context.Context) {
	log := logr.FromContextOrDiscard(ctx).WithValues("resource", s.Client.GroupResource().String())
	go s.runRelists(ctx)
	if s.Limit != nil {
		go s.runRefills(ctx)
	}
	if s.Urgent != nil {
		go s.runRechecks(ctx)
	}
	for pause := schedule.ReadBackoff(); ; {
		wasSteady, err := s.listAndWatch(ctx)
		if ctx.Err() != nil {
			return
		}
		log.Info("A list or watch has failed, and will be tried again", "cause", err.Error())
		if wasSteady {
			pause = schedule.ReadBackoff()
		}
		if !schedule.Sleep(ctx, pause.Step()) {
			return
		}
	}
}

// listAndWatch makes one list, and then one watch after another until a watch is interrupted. Behind a load
// balancer, an interruption is the only sign that the server was restored from a backup, so the store never goes on
// watching without a list. wasSteady says that at least one watch has run for its whole time.
func (s *Store[T, V]) listAndWatch(ctx context.Context) (wasSteady bool, err error) {
	if s.IsListed() && !s.Refetch {
		err = s.catchUp(ctx)
	} else {
		err = s.trackList(ctx, func() error { return s.reload(ctx, reloadScope{everything: true}) })
	}
	for err == nil {
		timeout := watchTimeout
		if s.Health().WatchErr != nil {
			timeout = trialTimeout
		}
		var lastHeard time.Time
		lastHeard, err = s.watch(ctx, timeout)
		switch {
		case err == nil:
			wasSteady = wasSteady || timeout == watchTimeout
			s.noteWatch(time.Time{}, nil)
		case errors.Is(err, ErrStalled):
			s.noteWatch(lastHeard, err)
		default:
			s.noteWatch(time.Now(), err)
		}
	}
	return wasSteady, err
}

// watch applies the events of one watch. It fails unless the server ends the watch at its time-out.
func (s *Store[T, V]) watch(ctx context.Context, timeout time.Duration) (lastHeard time.Time, err error) {
	options := metav1.ListOptions{LabelSelector: s.Selector, TimeoutSeconds: new(int64(timeout.Seconds())), AllowWatchBookmarks: true}
	var restores int
	s.Lock.Read(func() { options.ResourceVersion, restores = s.lastVersion, s.restores })

	watching, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(timeout+watchGrace, func() { cancel(ErrStalled) })
	defer silence.Stop()

	began := time.Now()
	lastHeard = began
	w, err := s.Client.Watch(watching, options)
	if err != nil {
		return lastHeard, cmp.Or(context.Cause(watching), err)
	}
	context.AfterFunc(watching, w.Stop)

	heard := false
	for event := range w.ResultChan() {
		if !s.applyEvent(event, restores) {
			return lastHeard, cmp.Or(context.Cause(watching), ErrCut)
		}
		lastHeard = time.Now()
		silence.Reset(timeout + watchGrace)
		if !heard {
			heard = true
			s.noteWatch(time.Time{}, nil)
		}
	}
	switch {
	case watching.Err() != nil:
		return lastHeard, context.Cause(watching)
	case time.Since(began) < timeout-time.Second:
		return lastHeard, ErrCut
	case !heard:
		// The server sends a bookmark shortly before it ends a watch, but not to a watch on a version that it has not
		// reached. If a restore has broken no connection, that silence is the only sign of it.
		return lastHeard, s.checkNotAhead(ctx)
	default:
		return lastHeard, nil
	}
}

// checkNotAhead fails if the store has seen a version that the server has not reached.
func (s *Store[T, V]) checkNotAhead(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, watchGrace)
	defer cancel()
	var highest string
	s.Lock.Read(func() { highest = s.highestVersion })
	if recent, err := s.Client.RecentVersion(ctx); err == nil && !Newer(highest, recent) {
		return nil
	}
	list, err := s.Client.ListMetadata(ctx, metav1.ListOptions{Limit: 1})
	if err == nil && Newer(highest, list.ResourceVersion) {
		return ErrStalled
	}
	return err
}

// applyEvent returns false if the watch must end. That is the case if the event is an error, or if the store has
// noticed a restore since the watch began. restores is what Store.restores was when the watch began.
func (s *Store[T, V]) applyEvent(event watch.Event, restores int) (goOn bool) {
	obj, isObject := event.Object.(T)
	if !isObject || event.Type == watch.Error {
		return false
	}
	change, version := s.changeFor(event.Type, obj), obj.GetResourceVersion()
	s.write(func() {
		goOn = restores == s.restores
		if goOn && Newer(version, s.lastVersion) {
			change()
			s.advance(version)
		}
	})
	return goOn
}

// changeFor transforms an event's object without the lock, and returns the function that applies it under the lock.
func (s *Store[T, V]) changeFor(event watch.EventType, obj T) func() {
	switch {
	case event == watch.Bookmark:
		return func() {}
	case event == watch.Deleted || s.omits(obj):
		return func() { s.applyDeletion(KeyOf(obj), obj.GetResourceVersion()) }
	case !s.Lacks(obj):
		return func() {} // Most events only echo a write whose reply the store has had.
	}
	value, bytes := s.Transform(obj)
	cost := s.costOf(KeyOf(obj), value, bytes)
	return func() {
		if s.lacks(obj) {
			s.setWithinLimit(KeyOf(obj), value, cost)
		}
	}
}

func (s *Store[T, V]) applyDeletion(key Key, version string) {
	s.tombstones.dropDeleted(key, version)
	if have := s.versionOf(key); have == "" {
		s.retryOverflowed(key.Namespace)
	} else if !Newer(have, version) {
		s.deleteAndFreeRoom(key)
	}
}
