package cache

import (
	"sync"
	"time"
)

// Health says whether a store can see its resource.
type Health struct {
	// Listed says that the store has been filled once.
	Listed bool
	// Since is when the store last knew that it could see. It is zero while it can.
	Since time.Time
	// ListErr and WatchErr are the last failures, until a list or a watch has worked again.
	ListErr, WatchErr error
}

type health struct {
	lock                      sync.Mutex
	listErr, watchErr         error
	listFailing, watchFailing time.Time
	listed                    chan struct{}
	listener                  func()
}

func (h *health) init() {
	h.listed, h.listFailing, h.listener = make(chan struct{}), time.Now(), func() {}
}

// OnHealthChange sets who is told when Health may have changed. It must be called before Run.
func (h *health) OnHealthChange(listener func()) { h.listener = listener }

// Listed is closed once the store has been filled.
func (h *health) Listed() <-chan struct{} { return h.listed }

// IsListed says whether Listed has been closed.
func (h *health) IsListed() bool {
	select {
	case <-h.listed:
		return true
	default:
		return false
	}
}

// Health returns the store's health.
func (h *health) Health() Health {
	h.lock.Lock()
	defer h.lock.Unlock()
	since := h.listFailing
	if since.IsZero() || (!h.watchFailing.IsZero() && h.watchFailing.Before(since)) {
		since = h.watchFailing
	}
	return Health{Listed: h.IsListed(), Since: since, ListErr: h.listErr, WatchErr: h.watchErr}
}

// noteList records how a list that began at that time has ended.
func (h *health) noteList(began time.Time, err error) { h.note(&h.listErr, &h.listFailing, began, err) }

// noteWatch records that a watch works, or that it has told us nothing since that time.
func (h *health) noteWatch(since time.Time, err error) {
	h.note(&h.watchErr, &h.watchFailing, since, err)
}

func (h *health) note(last *error, failing *time.Time, since time.Time, err error) {
	h.lock.Lock()
	changed := err != nil || !failing.IsZero()
	*last = err
	if err == nil {
		*failing = time.Time{}
	} else if failing.IsZero() {
		*failing = since
	}
	if err == nil && last == &h.listErr && !h.IsListed() {
		close(h.listed)
	}
	h.lock.Unlock()
	if changed {
		h.listener()
	}
}
