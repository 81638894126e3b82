package harness

import (
	"encoding/json"
	"net/http"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Fault is something that a Proxy does to matching requests until it is lifted.
type Fault struct {
	match     Match
	status    int
	loseReply bool
	delay     time.Duration
	stall     bool
	before    func(Request)
	limit     int

	proxy  *Proxy
	hits   int
	lift   sync.Once
	lifted chan struct{}
}

// Fail answers matching requests with an HTTP status, and does not pass them on.
func (p *Proxy) Fail(match Match, status int) *Fault {
	return p.add(&Fault{match: match, status: status})
}

// FailOnce is Fail for the next matching request only.
func (p *Proxy) FailOnce(match Match, status int) *Fault {
	return p.add(&Fault{match: match, status: status, limit: 1})
}

// LoseReplies lets matching requests take effect, and then breaks their connections.
func (p *Proxy) LoseReplies(match Match) *Fault {
	return p.add(&Fault{match: match, loseReply: true})
}

// Delay holds each matching request, and each part of a matching watch, for a time.
func (p *Proxy) Delay(match Match, delay time.Duration) *Fault {
	return p.add(&Fault{match: match, delay: delay})
}

// Stall holds matching requests, and what matching watches send, until it is lifted.
func (p *Proxy) Stall(match Match) *Fault {
	return p.add(&Fault{match: match, stall: true})
}

// Before calls do before each matching request is passed on. The call is made on the proxy's goroutine.
func (p *Proxy) Before(match Match, do func(Request)) *Fault {
	return p.add(&Fault{match: match, before: do})
}

// Lift ends the fault, and releases the requests that it holds.
func (f *Fault) Lift() {
	f.proxy.mu.Lock()
	defer f.proxy.mu.Unlock()
	f.proxy.faults = slices.DeleteFunc(f.proxy.faults, func(other *Fault) bool { return other == f })
	f.lift.Do(func() { close(f.lifted) })
}

// Hits counts the requests to which the fault has been applied.
func (f *Fault) Hits() int {
	f.proxy.mu.Lock()
	defer f.proxy.mu.Unlock()
	return f.hits
}

// AwaitHits waits until the fault has been applied to at least n requests.
func (c *Cluster) AwaitHits(fault *Fault, n int) {
	c.T.Helper()
	c.AwaitTrue("requests to meet the fault", func() bool { return fault.Hits() >= n })
}

func (p *Proxy) add(fault *Fault) *Fault {
	p.mu.Lock()
	defer p.mu.Unlock()
	fault.proxy, fault.lifted = p, make(chan struct{})
	p.faults = append(p.faults, fault)
	return fault
}

func (p *Proxy) faultsFor(e *exchange) []*Fault {
	p.mu.Lock()
	defer p.mu.Unlock()
	var met []*Fault
	for _, fault := range p.faults {
		usedUp := fault.limit > 0 && fault.hits >= fault.limit
		if fault.match.matches(e.Request) && !usedUp {
			fault.hits++
			met = append(met, fault)
		}
	}
	return met
}

func (f *Fault) hold(e *exchange) {
	if f.before != nil {
		f.before(e.Request)
	}
	f.wait(e)
}

func (f *Fault) wait(e *exchange) {
	var elapsed <-chan time.Time
	if !f.stall {
		elapsed = time.After(f.delay)
	}
	select {
	case <-elapsed:
	case <-f.lifted:
	case <-e.done:
	}
}

func refuse(w http.ResponseWriter, code int) {
	status := apierrors.NewGenericServerResponse(code, "", schema.GroupResource{}, "", "", 0, false).Status()
	status.Kind, status.APIVersion, status.Message = "Status", "v1", "refused by the test"
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(status) // The client may have gone.
}
