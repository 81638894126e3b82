package harness

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

const (
	// quietPeriod is how long AwaitQuiet wants no write. It is longer than the second that a Delivery waits between writes.
	quietPeriod = 1500 * time.Millisecond
	// settledPeriod is how long AwaitSettled wants no write. It outlasts every timer in the controller, with a margin for a busy
	// machine.
	settledPeriod = LongestTimer + 3*time.Second
)

// AwaitQuiet waits until the controller has written nothing for quietPeriod. That is the only way to show that nothing happens. It
// does not show that the controller has seen a change: for that, first wait for a result of the change.
func (g *Garden) AwaitQuiet() {
	g.T.Helper()
	since := time.Now()
	g.Await("the controller to go quiet", func() error {
		writes := g.Proxy.Requests(Match{Verb: Write})
		if time.Since(latestTime(writes, since)) < quietPeriod {
			return fmt.Errorf("it keeps writing:\n%s", writes[max(0, len(writes)-10):])
		}
		return nil
	})
}

// AwaitSettled waits until the controller has written nothing for longer than its longest timer, so that a write which repeats on
// any timer is caught. Time for which the controller has already been quiet counts. If a controller from Start is still running
// when a story ends, the harness makes this check by itself. Under `go test -short`, AwaitSettled is the same as AwaitQuiet.
func (g *Garden) AwaitSettled() {
	g.T.Helper()
	g.settle()
	activeSlots.acquire(g.T)
}

// ExpectRetries declares that the story leaves a write failing on purpose. AwaitSettled then ignores the matching writes, but fails
// the test if there are more than most of them during its wait.
func (g *Garden) ExpectRetries(match Match, most int) {
	g.retries = append(g.retries, expectedRetries{match, most})
}

type expectedRetries struct {
	match Match
	most  int
}

// AlsoWritesThrough makes AwaitSettled count the writes through another proxy too, such as the one in front of a member.
func (g *Garden) AlsoWritesThrough(proxy *Proxy) { g.otherProxies = append(g.otherProxies, proxy) }

// settle does the work of AwaitSettled. It gives the story's slot to another story while it waits, and does not take it back.
func (g *Garden) settle() {
	g.T.Helper()
	began := time.Now()
	g.AwaitQuiet()
	if testing.Short() {
		return
	}
	activeSlots.release(g.T)
	quietSince := g.Controller.started
	if len(g.retries) > 0 {
		quietSince = began
	}
	for {
		writes := g.writes()
		unexpected := slices.DeleteFunc(slices.Clone(writes), g.isRetry)
		quietSince = latestTime(unexpected, quietSince)
		// A timer that was running when the story ended may still cause writes. Later ones are a loop.
		if quietSince.After(began.Add(settledPeriod)) {
			g.T.Fatalf("the controller does not settle; lift the story's fault, or call ExpectRetries:\n%s", requestsSince(unexpected, began))
		}
		left := settledPeriod - time.Since(quietSince)
		if left <= 0 {
			g.assertFewRetries(requestsSince(writes, began))
			return
		}
		select {
		case <-time.After(left):
		case <-g.Controller.Exited():
			g.T.Fatalf("the controller ended by itself, with %v", g.Controller.Wait())
		}
	}
}

func (g *Garden) writes() Requests {
	writes := g.Proxy.Requests(Match{Verb: Write})
	for _, proxy := range g.otherProxies {
		writes = append(writes, proxy.Requests(Match{Verb: Write})...)
	}
	return writes
}

func (g *Garden) isRetry(write Request) bool {
	return slices.ContainsFunc(g.retries, func(r expectedRetries) bool { return r.match.matches(write) })
}

func (g *Garden) assertFewRetries(writes Requests) {
	g.T.Helper()
	for _, expected := range g.retries {
		if made := writes.Matching(expected.match); len(made) > expected.most {
			g.T.Errorf("want at most %d retries like %+v, got %d:\n%s", expected.most, expected.match, len(made), made)
		}
	}
}

// latestTime returns the time of the last request, or earliest if that is later.
func latestTime(requests Requests, earliest time.Time) time.Time {
	for _, request := range requests {
		if request.Time.After(earliest) {
			earliest = request.Time
		}
	}
	return earliest
}

func requestsSince(requests Requests, moment time.Time) Requests {
	return slices.DeleteFunc(slices.Clone(requests), func(r Request) bool { return r.Time.Before(moment) })
}
