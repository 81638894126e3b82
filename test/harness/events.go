package harness

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Events returns the Events, in any namespace, about objects with that name.
func (c *Cluster) Events(name string) []corev1.Event {
	c.T.Helper()
	var events corev1.EventList
	c.List(&events, client.MatchingFields{"involvedObject.name": name})
	return events.Items
}

// AwaitEvent waits for an Event with the reason about an object with that name.
func (c *Cluster) AwaitEvent(name, reason string) corev1.Event {
	c.T.Helper()
	var found corev1.Event
	c.Await(fmt.Sprintf("the Event %s about %s", reason, name), func() error {
		var reasons []string
		for _, found = range c.Events(name) {
			if found.Reason == reason {
				return nil
			}
			reasons = append(reasons, found.Reason)
		}
		return fmt.Errorf("there are %v", reasons)
	})
	return found
}
