package wave

import (
	"cmp"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/progress"
)

// State is how a workload stands with the copies of one source. The later a state comes, the more attention it needs.
type State uint8

const (
	// Reloads reads its files again by itself.
	Reloads State = iota
	// Current needs no restart, or has finished it.
	Current
	// Skipped is never restarted.
	Skipped
	// Waiting is still to be restarted.
	Waiting
	// Rolling has not finished its rollout.
	Rolling
	// Failed could not be restarted, or has passed its progress deadline.
	Failed
)

// User is a labelled workload that uses a copy of a source.
type User struct {
	Member, Namespace string
	// Name is as in Deployment "api".
	Name  string
	State State
	// Why words a state that needs attention. It follows the name.
	Why string
	// UnwellSince is zero while the workload has enough available pods.
	UnwellSince time.Time
	// RestartedForCopy is the stamp of its copy, if it has been restarted for that.
	RestartedForCopy time.Time
	// Wave is for the caller of Advance to fill in.
	Wave int
}

func (u User) target(why string) v1alpha1.DeliveryTarget {
	return v1alpha1.DeliveryTarget{Member: u.Member, Namespace: u.Namespace, Message: u.Name + " " + why}
}

func (u User) String() string { return firstOf([]v1alpha1.DeliveryTarget{u.target(u.Why)}) }

// Count returns a Delivery's status.workloads, which is nil if no workload is restarted for the source.
func Count(users []User) *v1alpha1.DeliveryWorkloads {
	counts := map[State]int32{}
	for _, u := range users {
		counts[u.State]++
	}
	wanted := counts[Current] + counts[Waiting] + counts[Rolling] + counts[Failed]
	if wanted == 0 {
		return nil
	}
	return &v1alpha1.DeliveryWorkloads{Wanted: wanted, Current: counts[Current], Failed: counts[Failed]}
}

// Copy is a wanted copy that is not current.
type Copy struct {
	Member, Namespace string
	progress.Entry
}

// Observation is all that the opening of a wave depends on.
type Observation struct {
	Copies []Copy
	Users  []User
	// Workloads says whether all users can be seen.
	Workloads plan.Visibility
}

// health is how the open waves stand.
type health struct {
	failed, lagging, ignored []v1alpha1.DeliveryTarget
	// proven says that a workload in the last open wave runs with the new value.
	proven bool
	// anyClosed says that a later wave has a copy that may lack the new value.
	anyClosed bool
}

const whyUnproven = "no workload in it was restarted with the new value"

func (h health) butUnproven() string {
	if h.proven {
		return ""
	}
	return ", but proved nothing (" + whyUnproven + ")"
}

// health judges the waves up to open, for a rotation that began at a time.
func (o Observation) health(open int, began time.Time) (h health) {
	for _, c := range o.Copies {
		target := v1alpha1.DeliveryTarget{Member: c.Member, Namespace: c.Namespace, Reason: c.Problem.Reason, Message: c.Problem.Message}
		switch {
		case int(c.Wave) > open:
			// A copy that is being made gets the new value anyway.
			h.anyClosed = h.anyClosed || (c.State != progress.Pending && c.State != progress.Conflicted)
		// An object that is in a copy's way has been there before, and says nothing of the new value.
		case c.State == progress.Held, c.State == progress.Conflicted:
			target.Message = cmp.Or(target.Message, "the copy is held")
			h.ignored = append(h.ignored, target)
		case c.State == progress.Failed:
			h.failed = append(h.failed, target)
		default:
			target.Message = "the copy is still to be written"
			h.lagging = append(h.lagging, target)
		}
	}
	for _, u := range o.Users {
		if u.Wave <= open {
			h.addUser(u, u.Wave == open, began)
		}
	}
	return h
}

func (h *health) addUser(u User, inLastWave bool, began time.Time) {
	// A source that was deleted and made again with the value that had failed starts a new rotation, but leaves the
	// copy as it is. A new leader does not know when the first rotation began, so the copy's stamp stands in for that.
	if u.State >= Rolling && !u.RestartedForCopy.IsZero() && u.RestartedForCopy.Before(began) {
		began = u.RestartedForCopy.Truncate(time.Second)
	}
	switch unwell := !u.UnwellSince.IsZero(); {
	case u.State == Skipped:
		h.ignored = append(h.ignored, u.target(u.Why))
	// The start is rounded down to seconds, as a Deployment's own times are.
	case unwell && u.UnwellSince.Before(began.Add(time.Second)):
		h.ignored = append(h.ignored, u.target("was unhealthy before the change"))
	case u.State == Failed:
		h.failed = append(h.failed, u.target(u.Why))
	case u.State == Waiting, u.State == Rolling:
		h.lagging = append(h.lagging, u.target(u.Why))
	case unwell:
		h.lagging = append(h.lagging, u.target("has too few available pods"))
	case u.State == Current && inLastWave:
		h.proven = true
	}
}

// few returns the first targets in a fixed order, so that a status which shows them is not rewritten.
func few(targets []v1alpha1.DeliveryTarget) []v1alpha1.DeliveryTarget {
	slices.SortFunc(targets, func(a, b v1alpha1.DeliveryTarget) int {
		return cmp.Or(cmp.Compare(a.Member, b.Member), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Message, b.Message))
	})
	return slices.Clone(targets[:min(len(targets), 5)])
}

func firstOf(targets []v1alpha1.DeliveryTarget) string {
	return progress.FirstOf(few(targets), len(targets))
}
