package state

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// A writer plans its object once more just before it writes, with the methods in this file. They belong to one
// connection, and return no step once the member has gone offline or has been connected again.

// CopyStep plans a copy from the cache.
func (c *Connection) CopyStep(key object.Key) copies.Step {
	v := c.view()
	defer v.close()
	return v.copyStep(key, v.contents.Lookup(key))
}

// CopyStepAfterRead plans a copy from what a read has just shown. seen is nil if there is no such object.
func (c *Connection) CopyStepAfterRead(key object.Key, seen *world.Object) (copies.Step, condition.Condition) {
	v := c.view()
	defer v.close()
	step := v.copyStep(key, seen)
	return step, copies.ProblemOf(v.World, step)
}

func (v view) copyStep(key object.Key, have *world.Object) copies.Step {
	t := v.target(key.Namespace)
	if !v.online() || !t.Writable() {
		return copies.Step{}
	}
	return v.Decide(t, key.Local(), have)
}

// AccountStep plans the imagePullSecrets of a ServiceAccount.
func (c *Connection) AccountStep(namespace, name string) AccountPlan {
	v := c.view()
	defer v.close()
	if !v.online() {
		return AccountPlan{Name: name}
	}
	return v.planAccount(v.target(namespace), name)
}

// MemberNamespaceStep plans a tenant's namespace in a member.
func (c *Connection) MemberNamespaceStep(name string) provision.NamespaceStep {
	v := c.view()
	defer v.close()
	if !v.online() {
		return provision.NamespaceStep{Name: name}
	}
	return provision.MemberNamespace(v.World, v.target(name))
}

// Describe names an object as messages do: Secret "registry".
func (c *Connection) Describe(name object.Name) string {
	c.state.guard.RLock()
	defer c.state.guard.RUnlock()
	return c.state.world.Describe(name)
}

// AcceptDefaults records that the server adds defaults to a step's copy, so that a copy with the digest stored counts
// as current in this cluster.
func (c *Connection) AcceptDefaults(step copies.Step, stored kinds.Sum) {
	withWorld{c}.Write(func() { copies.AcceptDefaults(c.state.world, c.contents, step, stored) })
}
