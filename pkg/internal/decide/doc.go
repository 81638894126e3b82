// Package decide has Action, which the packages below it share. Each of those makes one kind of decision from a
// world.World, and returns it as a value that carries its reason. None has a client, a clock or a lock.
//
// Start reading at package audience, which says who is entitled to a source, and then at copies, which says what to
// write. The tests in this folder check audience, copies and provision together, on random trees of tenants.
package decide
