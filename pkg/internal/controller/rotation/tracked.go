package rotation

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// trackedSource is what the reconciler remembers of a source that goes in waves. Only the source's own reconcile
// changes it.
type trackedSource struct {
	report rotation.Report
	// underWay says that a change to a copy or a workload can matter. Between rotations none does, so waves then cost nothing.
	underWay bool
	// hadRecord says that the source has had a record. If it has none now, the record has been lost.
	hadRecord bool
	pods      podScans
}

// track changes what is remembered of a source, and returns the result.
func (r *Reconciler) track(src object.Key, change func(*trackedSource)) trackedSource {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.tracked[src] == nil {
		r.tracked[src] = &trackedSource{pods: podScans{}}
	}
	change(r.tracked[src])
	return *r.tracked[src]
}

func (r *Reconciler) untrack(src object.Key) {
	r.lock.Lock()
	delete(r.tracked, src)
	r.lock.Unlock()
	r.reportChanged.Publish(src)
}

// concerns says whether a source goes in waves, or did until a change that has not been reconciled yet.
func (r *Reconciler) concerns(src object.Key) bool {
	if r.state.GoesInWaves(src) {
		return true
	}
	r.lock.RLock()
	defer r.lock.RUnlock()
	return r.tracked[src] != nil
}
