// Package schedule has the parts that decide when work runs: signals, feeds of changes, queues in which groups take
// turns, and the back-off policies. It knows nothing of Allotment's objects.
package schedule
