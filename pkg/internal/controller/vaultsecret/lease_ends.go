package vaultsecret

import (
	"sync/atomic"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/decide/age"
)

// leaseEnds tells the reconciler of Deliveries when the credential in each Secret ends.
type leaseEnds struct {
	ends     byName[time.Time]
	listener atomic.Pointer[func(secret string)]
}

// LeaseOf returns what is known of the lease of a Secret in the garden.
func (l *leaseEnds) LeaseOf(secret string) age.Lease {
	end, known := l.ends.Load(secret)
	return age.Lease{Known: known, End: end}
}

// OnLeaseChange has listener called whenever a lease gets another end. It must only enqueue.
func (l *leaseEnds) OnLeaseChange(listener func(secret string)) { l.listener.Store(&listener) }

func (l *leaseEnds) setLeaseEnd(secret string, end time.Time) {
	before, known := l.ends.Load(secret)
	l.ends.Store(secret, end)
	if listener := l.listener.Load(); listener != nil && (!known || !before.Equal(end)) {
		(*listener)(secret)
	}
}
