package deliverystatus

// Action is what the controller does about a Delivery.
type Action int

const (
	// Write means that the Delivery should exist, and say what Next returns.
	Write Action = iota
	// Wait means that a list or a count is outstanding. Its end enqueues the Delivery again.
	Wait
	// Delete means that the Delivery has no source, no held copies and nothing to remember.
	Delete
	// Forget means that there is no Delivery, and that none is needed.
	Forget
)

// Decide says what to do about a Delivery. exists says whether it is stored.
func Decide(f Facts, exists bool) Action {
	switch {
	case f.Source == nil && !exists && f.RemovalHeld == 0:
		return Forget
	case f.WatchHealth.Problem.IsSet():
		return Write // The status must say that the source cannot be seen.
	case f.WatchHealth.Loading, f.Source != nil && !f.Counted:
		return Wait
	case f.Source != nil, f.holdsRemovals(), f.Absence.MayReturn(), f.Absence.isDormant():
		return Write
	default:
		return Delete
	}
}
