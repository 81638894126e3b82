package state

import (
	"sync"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// interner lets the copies of a source share their labels and annotations, which would otherwise
// be most of the controller's memory.
type interner struct {
	lock sync.Mutex
	// byName has the metadata that was last seen on a copy of each name.
	byName map[string]*object.Metadata
	since  time.Time
}

func (i *interner) intern(name string, meta *object.Metadata) *object.Metadata {
	i.lock.Lock()
	defer i.lock.Unlock()
	if last := i.byName[name]; last != nil && last.Equal(*meta) {
		return last
	}
	// Copies get renamed and deleted, so the map would grow for ever. Emptying it now and then only costs some sharing.
	const maxAge, maxNames = time.Minute, 2000
	if time.Since(i.since) > maxAge || len(i.byName) > maxNames {
		i.byName = map[string]*object.Metadata{}
		i.since = time.Now()
	}
	i.byName[name] = meta
	return meta
}
