// Package decide has what the packages below it share. Each of those makes one kind of decision from a world.World,
// and returns it as a value that carries its reason. None has a client, a clock or a lock.
package decide
