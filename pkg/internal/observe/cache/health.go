package cache

import (
	"sync"
	"time"
)

// Health says whether a store's lists and watches are working.
type Health struct {
	// Listed says that the store has been filled once.
	Listed bool
	// Since is when the present failure began, or the first list if that has not finished. It is zero while the store
	// is healthy, and before its first list: waiting for its turn is no failure.
	Since time.Time
	// LastItem is when the first list last brought an object, which tells a long list from one that hangs. It is zero
	// once that list has finished.
	LastItem time.Time
	// ListErr and WatchErr are the last failures, until a list or a watch has worked again.
	ListErr, WatchErr error
}

type health struct {
	lock                      sync.Mutex
	listErr, watchErr         error
	listFailing, watchFailing time.Time
	lastItem                  time.Time
	listed                    chan struct{}
	listener                  func()
}

func (h *health) init() {
	h.listed = make(chan struct{})
	h.listener = func() {}
}

// OnHealthChange sets the function to call when Health may have changed. It must be called before Run.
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
	watchFailedFirst := !h.watchFailing.IsZero() && h.watchFailing.Before(since)
	if since.IsZero() || watchFailedFirst {
		since = h.watchFailing
	}
	return Health{Listed: h.IsListed(), Since: since, LastItem: h.lastItem, ListErr: h.listErr, WatchErr: h.watchErr}
}

// noteListBegins starts the clock of the first list.
func (h *health) noteListBegins(now time.Time) {
	h.lock.Lock()
	first := !h.IsListed() && h.listFailing.IsZero()
	if first {
		h.listFailing = now
	}
	h.lock.Unlock()
	if first {
		h.listener()
	}
}

// noteItem records that a list has brought an object.
func (h *health) noteItem() {
	if h.IsListed() {
		return
	}
	h.lock.Lock()
	defer h.lock.Unlock()
	h.lastItem = time.Now()
}

// noteList records the result of a list. A failure counts from when the list began.
func (h *health) noteList(began time.Time, err error) { h.note(&h.listErr, &h.listFailing, began, err) }

// noteWatch records that the watch works if err is nil, and otherwise that it has been failing since the given time.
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
	listWorked := err == nil && last == &h.listErr
	if listWorked && !h.IsListed() {
		h.lastItem = time.Time{}
		close(h.listed)
	}
	h.lock.Unlock()
	if changed {
		h.listener()
	}
}
