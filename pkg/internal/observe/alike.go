package observe

import (
	"sync"
	"time"
	"unique"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// readCopy digests a copy. Those of one source share their name, labels and
// annotations, which would otherwise be most of the controller's memory.
func readCopy(kind kinds.Kind, obj kinds.Object) (plan.Ref, *plan.Object) {
	slot := plan.Ref{Kind: kind.ID, Namespace: obj.GetNamespace(), Name: unique.Make(obj.GetName()).Value()}
	o := plan.ReadObject(kind, obj)
	o.Metadata = alike.share(slot.Local(), o.Metadata)
	return slot, o
}

var alike sharedMetadata

type sharedMetadata struct {
	lock  sync.Mutex
	last  map[plan.Name]*plan.Metadata
	since time.Time
}

func (s *sharedMetadata) share(name plan.Name, meta *plan.Metadata) *plan.Metadata {
	s.lock.Lock()
	defer s.lock.Unlock()
	if last := s.last[name]; last != nil && last.Equal(*meta) {
		return last
	}
	// Names come and go, and starting over only costs some sharing.
	if time.Since(s.since) > time.Minute {
		s.last, s.since = map[plan.Name]*plan.Metadata{}, time.Now()
	}
	s.last[name] = meta
	return meta
}
