package delivery

import (
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/lru"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/age"
	"github.com/allotment-dev/allotment/pkg/internal/decide/deliverystatus"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

const (
	// pastContents is how many contents are remembered, over all sources, after they have been replaced or deleted.
	pastContents = 1024
	// longestWait bounds the wait for a warning. The queue keeps a waiting request even if its source is deleted, and its
	// timers do not follow a clock that is set.
	longestWait = time.Minute
)

// ages follows the content of each source while this controller leads. A Delivery is reconciled by one worker at a
// time, so the lock guards only the map.
type ages struct {
	state State

	lock    sync.Mutex
	present map[cache.Key]knownContent
	// past has the age of each pastContent, so that a revert is not taken for new. Under the name of a source that has
	// gone, it has the knownContent, since a source is often deleted and made again to change it.
	past *lru.Cache
}

type pastContent struct {
	name cache.Key
	sum  kinds.Sum
}

// knownContent is the content that a source had when it was last looked at.
type knownContent struct {
	version source.Lifetime
	status  v1alpha1.DeliveryLifetime
	// everywhere says that every copy had it, so that none can show an earlier content to have come back.
	everywhere bool
	// unsettled says that copies may yet show more about a content that was met already made. found is then the Delivery
	// as it was before this controller wrote it, or nil.
	unsettled bool
	found     *v1alpha1.Delivery
}

func newAges(state State) *ages {
	return &ages{state: state, present: map[cache.Key]knownContent{}, past: lru.New(pastContents)}
}

// lifetime returns what a Delivery should say of its source's age and end. It is nil if the content is unknown.
func (a *ages) lifetime(name cache.Key, facts deliverystatus.Facts, stored *v1alpha1.Delivery, lease age.Lease, now time.Time) *v1alpha1.DeliveryLifetime {
	src := facts.Source
	if src == nil || !src.Lifetime.IsKnown() {
		a.forget(name)
		return nil
	}
	last, known := a.lastOf(name)
	next, before, same := knownContent{version: src.Lifetime}, last.status, last.version.Sum == src.Lifetime.Sum
	next.everywhere = facts.Counted && !facts.Hold.IsSet() && facts.Current == facts.Wanted
	var since age.Age
	switch {
	case known && !same:
		a.past.Add(pastContent{name, last.version.Sum}, age.Recorded(last.status))
		since = age.OnChange(src, last.version, a.oldestCopiesIf(!last.everywhere, src), a.state.SeenAt(src.Key))
	case known && !last.unsettled:
		since = age.Recorded(last.status).Confirmed(src)
	default:
		found := stored
		if known {
			found = last.found
		}
		onRecord := age.IsOnRecord(found, src)
		since, same = age.OnFirstSight(src, found, a.oldestCopiesIf(!onRecord, src), a.state.SeenAt(src.Key))
		before = ptr.Deref(found, v1alpha1.Delivery{}).Status.DeliveryLifetime
		// An earlier look may have had better evidence. It counts unless it only repeated a record that has proved outdated.
		if !same && !last.status.ChangedAt.Equal(before.ChangedAt) {
			since = since.Or(age.Recorded(last.status))
		}
		allCopiesSeen := facts.Counted && src.Invalid == "" && facts.Pending+facts.Unknown == 0
		if next.unsettled = !onRecord && !allCopiesSeen; next.unsettled {
			next.found = found
		}
	}
	if earlier, cameBack := a.past.Get(pastContent{name, src.Lifetime.Sum}); cameBack {
		since = earlier.(age.Age).Or(since)
	}
	var replacedAt time.Time
	if !same {
		replacedAt = a.state.SeenAt(src.Key)
	}
	next.status = age.LifetimeOf(src, since, lease, before, replacedAt)

	a.lock.Lock()
	a.present[name] = next
	a.lock.Unlock()

	// While a watch fails, the source may have changed without our seeing it.
	if facts.WatchHealth.Problem.IsSet() {
		now = a.state.SeenAt(src.Key)
	}
	status := next.status
	status.ContentSeenAt = new(metav1.NewMicroTime(now.Truncate(time.Microsecond)))
	return &status
}

func (a *ages) lastOf(name cache.Key) (knownContent, bool) {
	a.lock.Lock()
	defer a.lock.Unlock()
	if last, known := a.present[name]; known {
		return last, true
	}
	last, known := a.past.Get(name)
	if !known {
		return knownContent{}, false
	}
	a.past.Remove(name)
	return last.(knownContent), true
}

// oldestCopiesIf looks at the copies only if that is needed, since it takes a pass over all namespaces.
func (a *ages) oldestCopiesIf(needed bool, src *source.Source) age.OldestCopies {
	if !needed {
		return age.OldestCopies{}
	}
	return a.state.OldestCopies(src)
}

// forget is for a source that has gone.
func (a *ages) forget(name cache.Key) {
	a.lock.Lock()
	defer a.lock.Unlock()
	if last, known := a.present[name]; known {
		a.past.Add(name, last)
		delete(a.present, name)
	}
}

// count says how many sources are overdue, and how many are expiring.
func (a *ages) count(now time.Time) (overdue, expiring float64) {
	a.lock.Lock()
	defer a.lock.Unlock()
	for _, known := range a.present {
		overdue += metrics.OneIf(age.Overdue(known.status, now).IsSet())
		expiring += metrics.OneIf(age.Expiring(known.status, now).IsSet())
	}
	return overdue, expiring
}
