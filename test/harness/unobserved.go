package harness

import (
	"fmt"
	"net/http"
)

// Blind refuses lists and watches of a resource, as if the rights to them had been taken away, and ends the watches that are open.
// The resource then becomes unobserved. Calling lift ends the fault.
func (p *Proxy) Blind(resource string) (lift func()) {
	watch := Match{Verb: "watch", Resource: resource}
	lists, watches := p.Fail(Match{Verb: "list", Resource: resource}, http.StatusForbidden), p.Fail(watch, http.StatusForbidden)
	p.Cut(watch)
	return func() {
		lists.Lift()
		watches.Lift()
	}
}

// Unobserved returns the sum of allotment_unobserved_seconds over the series with the labels.
func (c *Controller) Unobserved(labels ...string) float64 {
	c.t.Helper()
	return c.Metrics().Sum("allotment_unobserved_seconds", labels...)
}

// AwaitUnobservedGrows waits until Controller.Unobserved is above 0, and then until it is higher still.
func (c *Cluster) AwaitUnobservedGrows(controller *Controller, labels ...string) {
	c.T.Helper()
	var last float64
	for range 2 {
		floor := last
		c.AwaitTrue(fmt.Sprintf("allotment_unobserved_seconds%v to pass %g", labels, floor), func() bool {
			last = controller.Unobserved(labels...)
			return last > floor
		})
	}
}
