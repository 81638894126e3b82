// Package schedule has the parts that decide when work runs. It knows nothing of Allotment's objects.
//
// The files do not depend on each other much, so start with the one that you need: signal.go wakes a goroutine, feed.go
// passes changes to listeners, fair.go and workqueue.go let groups take turns, and backoff.go spaces retries.
package schedule
