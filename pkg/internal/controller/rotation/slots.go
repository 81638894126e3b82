package rotation

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// slots hands out a cluster's slots for rolling restarts, to the namespaces that have waited longest. Which slots
// are taken follows from the workloads themselves, so only the patches that are on their way are noted here.
type slots struct {
	rules    *settings.Rules
	lock     sync.Mutex
	starting sets.Set[string]
	waiting  []string
}

// take says whether a namespace may begin a restart. If not, it joins the line.
func (p *slots) take(namespace string, rolling func() sets.Set[string]) bool {
	p.lock.Lock()
	defer p.lock.Unlock()
	if !slices.Contains(p.waiting, namespace) {
		p.waiting = append(p.waiting, namespace)
	}
	if taken := rolling(); !taken.Has(namespace) && !slices.Contains(p.admitted(taken), namespace) {
		return false
	}
	p.waiting = slices.DeleteFunc(p.waiting, func(other string) bool { return other == namespace })
	p.starting.Insert(namespace)
	return true
}

// leave is for a namespace that has made its patch, or has none to make.
func (p *slots) leave(namespace string) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.starting.Delete(namespace)
	p.waiting = slices.DeleteFunc(p.waiting, func(other string) bool { return other == namespace })
}

// next returns the waiting namespaces for which there is room.
func (p *slots) next(rolling func() sets.Set[string]) []string {
	p.lock.Lock()
	defer p.lock.Unlock()
	if len(p.waiting) == 0 {
		return nil
	}
	return p.admitted(rolling())
}

func (p *slots) admitted(rolling sets.Set[string]) (namespaces []string) {
	taken := rolling.Union(p.starting)
	for _, namespace := range p.waiting {
		if taken.Len() >= p.rules.MaxConcurrentRestarts {
			break
		}
		if rotation.HasRoom(p.rules, taken, namespace) {
			namespaces = append(namespaces, namespace)
			taken.Insert(namespace)
		}
	}
	return namespaces
}
