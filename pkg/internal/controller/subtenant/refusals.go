package subtenant

import (
	"strings"
	"sync"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// refusals has the Subtenants that wait for room under their team's spec.maxSubtenants.
type refusals struct {
	lock   sync.Mutex
	teams  map[cache.Key]string
	byTeam index.Sets[string, cache.Key]
}

// note remembers or forgets a Subtenant, as its plan says. The caller holds the lock.
func (r *refusals) note(key cache.Key, step provision.SubtenantStep) {
	if r.teams == nil {
		r.teams, r.byTeam = map[cache.Key]string{}, index.Sets[string, cache.Key]{}
	}
	r.byTeam.Delete(r.teams[key], key)
	delete(r.teams, key)
	if step.Problem.Reason == v1alpha1.ReasonLimitReached {
		r.teams[key] = tenancy.TeamOf(step.Parent.Name)
		r.byTeam.Insert(r.teams[key], key)
	}
}

// of returns the refused Subtenants of the team that a self-made namespace is named after, whatever its prefix.
func (r *refusals) of(namespace string) (keys []cache.Key) {
	r.lock.Lock()
	defer r.lock.Unlock()
	for team, refused := range r.byTeam {
		if strings.Contains(namespace, team+tenancy.SelfMadeSeparator) {
			keys = append(keys, refused.UnsortedList()...)
		}
	}
	return keys
}

// mayFitAfter returns the refused Subtenants for which a change to a namespace may have made room.
func (r *Reconciler) mayFitAfter(namespace string) []cache.Key {
	// A namespace counts towards the limit for as long as it exists and is labelled for a self-made tenant.
	if !tenancy.SelfMade(namespace) || r.state.IsSelfMadeNamespace(namespace) {
		return nil
	}
	return r.refused.of(namespace)
}
