// Package tally counts a source's copies by their state, for the status of its Delivery. Start reading at Entry.
package tally

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// CopyState is the state of one copy, or of another object that a source has to change.
type CopyState uint8

const (
	// Current is a copy that matches its source.
	Current CopyState = iota
	// Pending is still to be written or removed.
	Pending
	// Unknown is in a member that has not been reached yet, or of a kind that cannot be seen.
	Unknown
	// Held is left as it is on purpose.
	Held
	// Waiting keeps the old value until its wave opens.
	Waiting
	// RemovalHeld is no longer wanted, but is protected.
	RemovalHeld
	// Shadowed has lost its name to another source.
	Shadowed
	// Conflicted has a foreign object in its way.
	Conflicted
	// Failed could not be written or removed.
	Failed
	// LeftBehind has an earlier value, in a namespace that is no longer looked after.
	LeftBehind
	// Related is not counted. It only records that the object must be planned again when the source changes.
	Related
)

// Entry is what one object adds to the counts of one source.
type Entry struct {
	// Source is the zero Key for what comes from no source, such as a namespace.
	Source object.Key
	State  CopyState
	// Wanted says that the object is one of the copies that the source should have.
	Wanted bool
	// Wave is set on a wanted copy that is not current, if the source has waves.
	Wave    uint8
	Problem condition.Condition
}

// Counts has the number of a source's objects in each state. Beside the wanted copies, these are the copies that are
// still to be removed, and the ServiceAccounts whose imagePullSecrets are still to be changed.
type Counts struct {
	Wanted, Current, Pending, Unknown, Held, Waiting, RemovalHeld, Shadowed, Conflicted, Failed, LeftBehind int
}

// Add counts an entry n times. A negative n takes it out again.
func (c *Counts) Add(e Entry, n int) {
	if e.State == Related {
		return
	}
	*[...]*int{&c.Current, &c.Pending, &c.Unknown, &c.Held, &c.Waiting, &c.RemovalHeld, &c.Shadowed, &c.Conflicted, &c.Failed, &c.LeftBehind}[e.State] += n
	if e.Wanted {
		c.Wanted += n
	}
}

// Plus returns the sum of two counts.
func (c Counts) Plus(o Counts) Counts {
	return Counts{
		c.Wanted + o.Wanted, c.Current + o.Current, c.Pending + o.Pending, c.Unknown + o.Unknown,
		c.Held + o.Held, c.Waiting + o.Waiting, c.RemovalHeld + o.RemovalHeld, c.Shadowed + o.Shadowed, c.Conflicted + o.Conflicted, c.Failed + o.Failed,
		c.LeftBehind + o.LeftBehind,
	}
}

// ListedTargets lists the first few namespaces in which a source's copies are not as they should be, sorted.
type ListedTargets struct {
	Failing, Pending, Held, RemovalHeld, Shadowed []v1alpha1.DeliveryTarget
}

// Add puts a namespace on the list for its entry's state, if that state has a list.
func (t *ListedTargets) Add(id cluster.ID, namespace string, e Entry) {
	lists := map[CopyState]*[]v1alpha1.DeliveryTarget{
		Pending: &t.Pending, Unknown: &t.Pending, Held: &t.Held, RemovalHeld: &t.RemovalHeld,
		Shadowed: &t.Shadowed, Conflicted: &t.Failing, Failed: &t.Failing,
	}
	if list := lists[e.State]; list != nil {
		*list = keepFirst(*list, v1alpha1.DeliveryTarget{Member: id.MemberName(), Namespace: namespace, Reason: e.Problem.Reason, Message: e.Problem.Message})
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

// DescribeFirst words the first of some targets for a status message. count is how many there are in all, listed or not.
func DescribeFirst(targets []v1alpha1.DeliveryTarget, count int) string {
	if len(targets) == 0 {
		return "Copies are being written"
	}
	place := fmt.Sprintf("In namespace %q", targets[0].Namespace)
	if in := cluster.Member(targets[0].Member); !in.IsHub() {
		place += fmt.Sprintf(" of member %q", in.MemberName())
	}
	if count > 1 {
		place += fmt.Sprintf(" (and %d more)", count-1)
	}
	return place + ": " + targets[0].Message
}
