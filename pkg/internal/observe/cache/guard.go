package cache

import "sync"

// Guard is a Lock that collects the changes made under it, and reports them after it is released. The function that
// gets the reports may therefore take any lock, and blocks no reader if it is slow.
type Guard[C any] struct {
	lock    sync.RWMutex
	changes []C
	report  func(C)
}

// NewGuard returns a guard that calls report for each change.
func NewGuard[C any](report func(C)) *Guard[C] { return &Guard[C]{report: report} }

// Read calls f while nothing is written.
func (g *Guard[C]) Read(f func()) {
	g.lock.RLock()
	defer g.lock.RUnlock()
	f()
}

// Write calls f while nothing else is read or written, and then reports what f has emitted.
func (g *Guard[C]) Write(f func()) {
	for _, change := range g.WriteSilently(f) {
		g.report(change)
	}
}

// WriteSilently is like Write, but returns the changes instead of reporting them. It is for a caller that holds another
// lock, and must release that first.
func (g *Guard[C]) WriteSilently(f func()) (changes []C) {
	g.lock.Lock()
	defer g.lock.Unlock()
	f()
	changes, g.changes = g.changes, nil
	return changes
}

// Emit notes a change. It must be called within Write.
func (g *Guard[C]) Emit(change C) { g.changes = append(g.changes, change) }

// RLock locks for reading, for a caller to which Read's closure is inconvenient. The caller must call RUnlock.
func (g *Guard[C]) RLock() { g.lock.RLock() }

// RUnlock ends an RLock.
func (g *Guard[C]) RUnlock() { g.lock.RUnlock() }
