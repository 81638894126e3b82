package plan

// DecideUnread is Decide for an object from ReadMetadata. It takes a copy's
// content to be right, so a write in the answer is one that the metadata calls for.
func (w *World) DecideUnread(t Target, name Name, have *Object) Step {
	step := w.Decide(t, name, have)
	if step.Want == nil || !have.IsCopy(t.Cluster.Hub) {
		return step
	}
	assumed, rest := *have, have.rest()
	rest.PullSecrets = step.Want.PullSecrets
	assumed.Sum, assumed.Rest = step.Want.Sum, &rest
	return w.Decide(t, name, &assumed)
}
