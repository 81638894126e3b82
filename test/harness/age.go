package harness

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// AwaitLifetime waits until the Delivery of a Secret describes the source as it was last read or written, with nothing
// left to write. It returns what the Delivery says of its age and end.
func (c *Cluster) AwaitLifetime(source *corev1.Secret) v1alpha1.DeliveryLifetime {
	c.T.Helper()
	d := DeliveryOf(source)
	c.AwaitObject(d, "to describe the source's version", func() bool {
		return d.Status.SourceVersion == source.ResourceVersion && ReadyCondition(d.Status.Conditions).Reason != v1alpha1.ReasonInProgress
	})
	return d.Status.DeliveryLifetime
}

// Backdate makes managedFields say that an object was last written some time ago, and returns that moment.
func (c *Cluster) Backdate(object client.Object, by time.Duration) metav1.Time {
	c.T.Helper()
	then := metav1.NewTime(time.Now().Add(-by).Truncate(time.Second))
	c.Edit(object, func() {
		entries := object.GetManagedFields()
		for i := range entries {
			// The server ignores an update that changes only the time.
			entries[i].Manager, entries[i].Time = "earlier-"+entries[i].Manager, &then
		}
		object.SetManagedFields(entries)
	})
	return then
}
