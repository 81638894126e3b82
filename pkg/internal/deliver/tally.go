package deliver

import (
	"cmp"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// state is how one slot stands, as seen from a source.
type state uint8

const (
	current state = iota
	pending
	// unknown is in a member that has not been reached yet.
	unknown
	held
	shadowed
	conflicted
	failed
)

// Counts is how the slots of one source stand. Beside the wanted copies,
// they cover removals that are outstanding, and imagePullSecrets.
type Counts struct {
	Wanted, Current, Pending, Unknown, Held, Shadowed, Conflicted, Failed int
}

func (c *Counts) add(e entry, n int) {
	*[...]*int{&c.Current, &c.Pending, &c.Unknown, &c.Held, &c.Shadowed, &c.Conflicted, &c.Failed}[e.state] += n
	if e.wanted {
		c.Wanted += n
	}
}

func (c Counts) plus(o Counts) Counts {
	return Counts{
		c.Wanted + o.Wanted, c.Current + o.Current, c.Pending + o.Pending, c.Unknown + o.Unknown,
		c.Held + o.Held, c.Shadowed + o.Shadowed, c.Conflicted + o.Conflicted, c.Failed + o.Failed,
	}
}

type tally struct {
	source plan.Ref
	Counts
}

// entry is what one slot adds to a tally. Keeping it lets a namespace be counted again on its own.
type entry struct {
	tally   *tally
	problem *plan.Problem
	state   state
	wanted  bool
}

func (d *Deliverer) count(source plan.Ref, st state, wanted bool, problem plan.Problem) entry {
	e := entry{tally: d.tallies[source], state: st, wanted: wanted}
	if e.tally == nil {
		e.tally = &tally{source: source}
		d.tallies[source] = e.tally
	}
	if problem.Exists() {
		e.problem = new(problem)
	}
	e.tally.add(e, 1)
	return e
}

func (d *Deliverer) uncount(entries []entry) {
	for _, e := range entries {
		if e.tally.add(e, -1); e.tally.Counts == (Counts{}) {
			delete(d.tallies, e.tally.source)
		}
	}
}

// counts returns the counts of each source. They describe exactly the version that they come with.
func (d *Deliverer) counts() map[*plan.Source]Counts {
	d.surveying.Lock()
	defer d.surveying.Unlock()
	d.surveyDirty(d.view.Read)
	all := map[*plan.Source]Counts{}
	d.view.Read(func(w *plan.World) {
		d.surveyDirty(func(f func(*plan.World)) { f(w) })
		for ref, source := range w.Sources {
			all[source] = cmp.Or(d.tallies[ref], &tally{}).Counts
		}
	})
	return all
}

// Stragglers are the places where a source's copies are not as they should be, sorted.
type Stragglers struct {
	Failing, Pending, Held, Shadowed []v1alpha1.DeliveryTarget
}

func (d *Deliverer) addStragglers(source plan.Ref, s *Stragglers) {
	d.surveying.Lock()
	defer d.surveying.Unlock()
	t := d.tallies[source]
	lists := [...]*[]v1alpha1.DeliveryTarget{nil, &s.Pending, &s.Pending, &s.Held, &s.Shadowed, &s.Failing, &s.Failing}
	for namespace, r := range d.reports {
		for _, e := range r.entries {
			if e.tally != t || e.state == current {
				continue
			}
			target := v1alpha1.DeliveryTarget{Member: d.member, Namespace: namespace}
			if e.problem != nil {
				target.Reason, target.Message = e.problem.Reason, e.problem.Message
			}
			*lists[e.state] = keepFirst(*lists[e.state], target)
		}
	}
}

// keepFirst inserts a target in order, and keeps only a few.
func keepFirst(list []v1alpha1.DeliveryTarget, target v1alpha1.DeliveryTarget) []v1alpha1.DeliveryTarget {
	const few = 5
	i, found := slices.BinarySearchFunc(list, target, func(a, b v1alpha1.DeliveryTarget) int {
		return cmp.Or(cmp.Compare(a.Member, b.Member), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Message, b.Message))
	})
	if found || i >= few {
		return list
	}
	return slices.Insert(list[:min(len(list), few-1)], i, target)
}
