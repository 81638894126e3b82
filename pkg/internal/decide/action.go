package decide

// Action is what a step does to a copy, a namespace or a Tenant.
type Action int

const (
	// None means that all is as it should be.
	None Action = iota
	// Create writes a new copy.
	Create
	// Update rewrites a copy, or takes over a foreign object.
	Update
	// Replace deletes and creates, where the API forbids the change.
	Replace
	// Delete removes a copy, and empties it if a finalizer keeps it.
	Delete
	// Release takes our marks off a retained copy.
	Release
	// Protect adds the mark of protection to a copy that is otherwise held; Step.Why says why it is.
	Protect
	// Hold leaves things as they are; Step.Why says why.
	Hold
	// Conflict leaves a foreign object in the copy's way; Step.Why says why.
	Conflict
)

// Writes says whether the action changes the cluster.
func (a Action) Writes() bool { return a >= Create && a <= Protect }

// Stores says whether the action sends Step.Want to the cluster.
func (a Action) Stores() bool { return a >= Create && a <= Replace }

// Removes says whether the action takes a copy away.
func (a Action) Removes() bool { return a == Delete || a == Release }

func (a Action) String() string {
	return [...]string{"none", "create", "update", "replace", "delete", "release", "protect", "hold", "conflict"}[a]
}
