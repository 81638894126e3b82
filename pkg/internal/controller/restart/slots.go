package restart

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// slots hands out a cluster's restart slots to the namespaces that have waited longest. A namespace with a rollout
// under way holds a slot, and the cached workloads show which those are. So the line admits a namespace only for as
// long as its patch is on its way.
//
// The methods take the rolling namespaces as a function, and call it with the lock held. Otherwise a namespace could
// finish its patch in between, and count neither as admitted nor as rolling.
type slots struct {
	rules *settings.Rules
	lock  sync.Mutex
	line  schedule.WaitingLine[string]
}

// take says whether a namespace may begin a restart. If not, the namespace joins the line or keeps its position.
func (s *slots) take(namespace string, rolling func() sets.Set[string]) bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.line.Join(namespace)
	if taken := rolling(); !taken.Has(namespace) && !slices.Contains(s.withRoom(taken), namespace) {
		return false
	}
	s.line.Admit(namespace)
	return true
}

// leave is for a namespace that has made its patch, or has none to make.
func (s *slots) leave(namespace string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.line.Leave(namespace)
}

// next returns the waiting namespaces for which there is room.
func (s *slots) next(rolling func() sets.Set[string]) []string {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.line.NumWaiting() == 0 {
		return nil
	}
	return s.withRoom(rolling())
}

func (s *slots) withRoom(rolling sets.Set[string]) []string {
	taken := rolling.Clone().Insert(s.line.Admitted()...)
	return s.line.Next(s.rules.MaxConcurrentRestarts-taken.Len(), func(namespace string, ahead []string) bool {
		return rotation.HasFreeSlot(s.rules, taken.Insert(ahead...), namespace)
	})
}
