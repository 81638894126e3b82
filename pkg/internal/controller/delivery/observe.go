package delivery

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/deliverystatus"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// observe gathers all facts but the workloads and the targets. Those are costly, and only a write needs them.
func (r *Reconciler) observe(name cache.Key, stored *v1alpha1.Delivery) deliverystatus.Facts {
	facts := r.State.DeliveryFacts(name, stored)
	src := facts.Source
	if src == nil {
		return r.observeAbsent(name, facts, stored)
	}
	facts.Counts, facts.Counted = r.Progress.Counts(src, facts.Members)
	// If a newer version has come meanwhile, the counts may be partly of that version.
	if r.State.Source(src.Key) != src {
		facts.Counted = false
	}
	if facts.RemovalHeld > 0 {
		facts.Remedy = r.State.RemedyForRemovalHeld(src.Key)
	}
	if src.Invalid == "" {
		facts.AddRotation(r.Rotations.ReportOn(src))
	} else {
		facts.KeepRotation(stored)
	}
	return facts
}

func (r *Reconciler) observeAbsent(name cache.Key, facts deliverystatus.Facts, stored *v1alpha1.Delivery) deliverystatus.Facts {
	var remains deliverystatus.Remains
	if facts.Kind.ID != "" {
		facts.Key = deliverystatus.KeyOfAbsent(facts.Kind, name, r.Progress.Sources())
		counts, unread := r.Progress.Remains(facts.Key, facts.Members)
		remains = deliverystatus.Remains{RemovalHeld: counts.RemovalHeld, Unread: unread, HasObjects: r.Progress.HasObjects(facts.Key)}
	}
	return r.State.WithAbsence(facts, stored, remains)
}
