package cache

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"

	"github.com/allotment-dev/allotment/pkg/internal/backoff"
	"github.com/allotment-dev/allotment/pkg/internal/wake"
)

const (
	// The server ends each watch after watchTimeout, so a watch that lasts longer has stalled.
	watchTimeout = 15 * time.Second
	// trialTimeout is for the first watch after a failure, which should soon show whether it works.
	trialTimeout = 3 * time.Second
	// slack is how much later than its time-out a silent watch may end.
	slack = 3 * time.Second
)

// The ways in which a watch fails without an error from the server.
var (
	ErrStalled = errors.New("the watch has stalled")
	ErrCut     = errors.New("the watch ended early")
	errRestart = errors.New("the reflector must list before it watches again")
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
	// The reflector's own log would repeat each failure, and would call a stopped watch one.
	quiet := logr.NewContext(ctx, logr.Discard())
	for pause := backoff.ForReads(); ; {
		r := &round[T, V]{store: s, ctx: ctx, stop: func() {}}
		reflector := toolscache.NewReflectorWithOptions(r, nil, r, toolscache.ReflectorOptions{Name: s.Client.GroupResource().String()})
		_ = reflector.ListAndWatchWithContext(quiet) // The round knows the cause better than the reflector does.
		err := r.end()
		if ctx.Err() != nil {
			return
		}
		log.Info("A list or watch has failed, and will be tried again", "cause", err.Error())
		if r.steady {
			pause = backoff.ForReads()
		}
		if !wake.After(ctx, pause.Step()) {
			return
		}
	}
}

// round is one list and the watches that follow it, up to the first interruption. It is both the
// reflector's source and its store. Behind a load balancer, an interruption is the only sign that
// the server was restored, so the next round always checks the store against a list.
type round[T Object, V any] struct {
	store *Store[T, V]
	ctx   context.Context
	// failure is why a watch could not go on, where that is known.
	failure error
	// listFailed is set on a goroutine of the reflector's, which may outlast the round.
	listFailed atomic.Pointer[error]
	// steady says that a watch has run its whole time.
	steady bool

	// The rest is about the present watch.
	watching         context.Context
	stop             func()
	silence          *time.Timer
	timeout          time.Duration
	began, lastHeard time.Time
	heard            bool
	restores         int
}

// IsWatchListSemanticsUnSupported turns streaming lists off. The reflector gathers those in a
// store of its own, which Limit could not bound.
func (*round[T, V]) IsWatchListSemanticsUnSupported() bool { return true }

// List brings the store up to date itself, for the same reason, and so has no items to hand over.
func (r *round[T, V]) List(metav1.ListOptions) (runtime.Object, error) {
	s := r.store
	var err error
	if s.IsListed() && !s.Refetch {
		err = s.catchUp(r.ctx)
	} else {
		err = s.listing(r.ctx, func() error { return s.reload(r.ctx, reload{everything: true}) })
	}
	if err != nil {
		r.listFailed.Store(&err)
	}
	return &metav1.List{}, err
}

// Watch goes on from the store's last version, if the watch before it has ended as it should.
func (r *round[T, V]) Watch(options metav1.ListOptions) (watch.Interface, error) {
	if r.failure = r.checkLastWatch(); r.failure != nil {
		return nil, errRestart
	}
	s := r.store
	r.timeout = watchTimeout
	if s.Health().WatchErr != nil {
		r.timeout = trialTimeout
	}
	s.Storage.Read(func() { options.ResourceVersion, r.restores = s.lastVersion, s.restores })
	options.LabelSelector, options.TimeoutSeconds = s.Selector, new(int64(r.timeout.Seconds()))

	r.stop()
	ctx, cancel := context.WithCancelCause(r.ctx)
	silence := time.AfterFunc(r.timeout+slack, func() { cancel(ErrStalled) })
	r.watching, r.silence, r.stop = ctx, silence, func() { silence.Stop(); cancel(ErrCut) }
	r.began, r.lastHeard, r.heard = time.Now(), time.Now(), false
	w, err := s.Client.Watch(ctx, options)
	if err != nil {
		r.failure = cmp.Or(context.Cause(ctx), err)
		return nil, errRestart
	}
	return w, nil
}

func (r *round[T, V]) checkLastWatch() error {
	switch {
	case r.watching == nil:
		return nil
	case r.watching.Err() != nil:
		return context.Cause(r.watching)
	case time.Since(r.began) < r.timeout-time.Second:
		return ErrCut
	}
	// The server sends a bookmark shortly before it ends a watch. It sends none to a watch on a version
	// that it has not reached, which is all that we notice if a restore has broken no connection.
	if !r.heard {
		if err := r.store.checkNotAhead(r.ctx); err != nil {
			return err
		}
	}
	r.store.noteWatch(time.Time{}, nil)
	r.steady = r.steady || r.timeout == watchTimeout
	return nil
}

// checkNotAhead fails if the store has seen a version that the server has not reached.
func (s *Store[T, V]) checkNotAhead(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, slack)
	defer cancel()
	var highest string
	s.Storage.Read(func() { highest = s.highestVersion })
	if recent, err := s.Client.RecentVersion(ctx); err == nil && !Newer(highest, recent) {
		return nil
	}
	list, err := s.Client.ListMetadata(ctx, metav1.ListOptions{Limit: 1})
	if err == nil && Newer(highest, list.ResourceVersion) {
		return ErrStalled
	}
	return err
}

// end records why the round is over.
func (r *round[T, V]) end() error {
	defer r.stop()
	if err := r.listFailed.Load(); err != nil || r.watching == nil {
		return *cmp.Or(err, &errRestart)
	}
	err, since := cmp.Or(r.failure, context.Cause(r.watching), ErrCut), time.Now()
	if errors.Is(err, ErrStalled) {
		since = r.lastHeard
	}
	r.store.noteWatch(since, err)
	return err
}

// event applies one event of the watch. change is called with the lock held, unless the store is past the event.
func (r *round[T, V]) event(version string, change func()) error {
	r.lastHeard = time.Now()
	r.silence.Reset(r.timeout + slack)
	s, outdated := r.store, false
	s.write(func() {
		if outdated = r.restores != s.restores; !outdated && Newer(version, s.lastVersion) {
			change()
			s.advance(version)
		}
	})
	if outdated {
		r.stop()
	} else if !r.heard {
		r.heard = true
		s.noteWatch(time.Time{}, nil)
	}
	return nil
}

// Add is called by the reflector. Most events only echo a write whose reply the store has had.
func (r *round[T, V]) Add(item any) error {
	s, obj := r.store, item.(T)
	if s.omits(obj) {
		return r.Delete(obj)
	}
	if !s.Lacks(obj) {
		return r.Bookmark(obj.GetResourceVersion())
	}
	value, bytes := s.Transform(obj)
	cost := s.costOf(KeyOf(obj), value, bytes)
	return r.event(obj.GetResourceVersion(), func() {
		if s.isNews(obj) {
			s.set(KeyOf(obj), value, cost)
		}
	})
}

// Update is called by the reflector.
func (r *round[T, V]) Update(item any) error { return r.Add(item) }

// Delete is called by the reflector.
func (r *round[T, V]) Delete(item any) error {
	s, obj := r.store, item.(T)
	return r.event(obj.GetResourceVersion(), func() {
		key := KeyOf(obj)
		s.forgotten.deletedAt(key, obj.GetResourceVersion())
		if have := s.Storage.Version(key); have == "" {
			s.retryOverflowed(key.Namespace)
		} else if !Newer(have, obj.GetResourceVersion()) {
			s.delete(key)
		}
	})
}

// Bookmark is called by the reflector.
func (r *round[T, V]) Bookmark(version string) error { return r.event(version, func() {}) }

// Replace has nothing to do, because List has done it.
func (*round[T, V]) Replace([]any, string) error { return nil }

// Resync is never called.
func (*round[T, V]) Resync() error { return nil }
