package vault

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

const laneWidth = 8

// lanes bound the work under way for each name, so that one name's backlog is no other's.
type lanes struct {
	mu   sync.Mutex
	open map[string]*lane
}

type lane struct {
	slots *semaphore.Weighted
	users int
}

func (ls *lanes) run(ctx context.Context, name string, work func() error) error {
	l := ls.join(name)
	defer ls.leave(name)
	if err := l.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer l.slots.Release(1)
	return work()
}

func (ls *lanes) join(name string) *lane {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if ls.open == nil {
		ls.open = map[string]*lane{}
	}
	if ls.open[name] == nil {
		ls.open[name] = &lane{slots: semaphore.NewWeighted(laneWidth)}
	}
	ls.open[name].users++
	return ls.open[name]
}

func (ls *lanes) leave(name string) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if ls.open[name].users--; ls.open[name].users == 0 {
		delete(ls.open, name)
	}
}
