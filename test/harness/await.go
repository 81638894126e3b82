package harness

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

const (
	// LongestTimer is the longest that the controller waits before it tries something again.
	LongestTimer = 30 * time.Second
	// ordinaryWait is how long a wait lasts by default. It is shorter than LongestTimer, so that a controller which misses a change
	// fails the story, even though a retry would have repaired things later.
	ordinaryWait = 25 * time.Second
	// Patience is the timeout for steps that cannot reveal a missed change, such as a command or a shutdown. It is far above what
	// they need, so that a busy machine fails no test.
	Patience = 90 * time.Second
)

// These are the usual arguments of Allow and Allowing, besides LongestTimer.
const (
	// GarbageCollection is the time for Kubernetes to empty a namespace, or to learn of a new CRD and collect its objects.
	GarbageCollection = time.Minute
	// BulkWork is the time for hundreds of writes, with the race detector on a busy machine.
	BulkWork = time.Minute
)

// Allowing returns a copy of the cluster whose waits last longer. Use it for a step that depends on a timer or on slow work.
func (c *Cluster) Allowing(more time.Duration) *Cluster {
	patient := *c
	patient.Allow(more)
	return &patient
}

// Allow gives all of the story's waits from here on more time. Prefer Allowing.
func (c *Cluster) Allow(more time.Duration) { c.extraWait += more }

// Await polls check until it returns nil. If the time runs out first, the test ends with the last error.
func (c *Cluster) Await(what string, check func() error) {
	c.T.Helper()
	deadline := time.Now().Add(ordinaryWait + c.extraWait)
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			c.T.Fatalf("waiting for %s: %v", what, err)
		}
		time.Sleep(pause)
	}
}

// AwaitTrue polls check until it returns true.
func (c *Cluster) AwaitTrue(what string, check func() bool) {
	c.T.Helper()
	c.Await(what, func() error {
		if !check() {
			return errors.New("it did not happen")
		}
		return nil
	})
}

// AwaitAged waits until the duration by has passed after since. Kubernetes rounds a pod's times down to seconds, so a pod is
// certainly older than a change only if a second lies between them.
func (c *Cluster) AwaitAged(since time.Time, by time.Duration) {
	c.T.Helper()
	c.Allowing(by).AwaitTrue(fmt.Sprint(by, " to pass"), func() bool { return time.Since(since) > by })
}

// AwaitObject reads object again and again until it exists and check returns true.
func (c *Cluster) AwaitObject(object client.Object, what string, check func() bool) {
	c.T.Helper()
	c.Await(describe(object)+" "+what, func() error {
		if err := c.read(object); err != nil {
			return err
		}
		if !check() {
			object.SetManagedFields(nil)
			return fmt.Errorf("it is %+v", object)
		}
		return nil
	})
}

// AwaitPresent waits until the objects exist, and reads them.
func (c *Cluster) AwaitPresent(objects ...client.Object) {
	c.T.Helper()
	for _, object := range objects {
		c.Await(describe(object), func() error { return c.read(object) })
	}
}

// AwaitGone waits until the objects no longer exist. The wait for a namespace is longer by GarbageCollection.
func (c *Cluster) AwaitGone(objects ...client.Object) {
	c.T.Helper()
	for _, object := range objects {
		waiter := c
		if _, ok := object.(*corev1.Namespace); ok {
			waiter = c.Allowing(GarbageCollection)
		}
		waiter.AwaitTrue(describe(object)+" to go", func() bool { return !c.Exists(object.DeepCopyObject().(client.Object)) })
	}
}

// AwaitNamespaceDeleted waits until a tenant's namespace is terminating or gone.
func (c *Cluster) AwaitNamespaceDeleted(tenant string) {
	c.T.Helper()
	namespace := Namespace(NamespaceOf(tenant))
	c.AwaitTrue(namespace.Name+" to be deleted", func() bool { return !c.Exists(namespace) || namespace.DeletionTimestamp != nil })
}

// AwaitReason waits until a Tenant's Ready condition has the reason for its
// current generation, and returns the condition's message.
func (c *Cluster) AwaitReason(name, reason string) string {
	c.T.Helper()
	tenant := Tenant(name)
	var ready metav1.Condition
	c.AwaitObject(tenant, "to be "+reason, func() bool {
		ready = ReadyCondition(tenant.Status.Conditions)
		return ready.Reason == reason && tenant.Status.ObservedGeneration == tenant.Generation
	})
	if (ready.Status == metav1.ConditionTrue) != (reason == v1alpha1.ReasonSynced) || ready.ObservedGeneration != tenant.Generation {
		c.T.Errorf("Tenant %s at generation %d has the condition %+v", name, tenant.Generation, ready)
	}
	return ready.Message
}

// AwaitReady waits until the Tenants are Ready.
func (c *Cluster) AwaitReady(tenants ...string) {
	c.T.Helper()
	for _, name := range tenants {
		c.AwaitReason(name, v1alpha1.ReasonSynced)
	}
}

// AwaitDelivery waits until a Delivery, such as "secret.registry", has the reason, and returns it.
func (c *Cluster) AwaitDelivery(namespace, name, reason string) *v1alpha1.Delivery {
	c.T.Helper()
	delivery := Delivery(namespace, name)
	c.AwaitObject(delivery, "to be "+reason, func() bool {
		ready := ReadyCondition(delivery.Status.Conditions)
		return ready.Reason == reason
	})
	return delivery
}

// AwaitCopies waits until a tenant's copied Secrets are exactly those named.
func (c *Cluster) AwaitCopies(tenant string, names ...string) {
	c.T.Helper()
	c.AwaitCopiesIn(NamespaceOf(tenant), names...)
}

// AwaitCopiesIn waits until a namespace exists and its copied Secrets are exactly those named.
func (c *Cluster) AwaitCopiesIn(namespace string, names ...string) {
	c.T.Helper()
	c.AwaitPresent(Namespace(namespace))
	want := slices.Sorted(slices.Values(names))
	c.Await(fmt.Sprintf("the copies %v in %s", want, namespace), func() error {
		if got := c.CopiesIn(namespace); !slices.Equal(got, want) {
			return fmt.Errorf("there are %v", got)
		}
		return nil
	})
}

// CopiesIn returns the sorted names of the copied Secrets in a namespace.
func (c *Cluster) CopiesIn(namespace string) []string {
	c.T.Helper()
	var secrets corev1.SecretList
	c.List(&secrets, client.InNamespace(namespace), client.MatchingLabels{v1alpha1.LabelCopy: "true"})
	var names []string
	for _, secret := range secrets.Items {
		names = append(names, secret.Name)
	}
	slices.Sort(names)
	return names
}

// AwaitCurrent waits until each tenant's copy has the data and type that source
// had when it was last read or written.
func (c *Cluster) AwaitCurrent(source *corev1.Secret, tenants ...string) {
	c.T.Helper()
	for _, tenant := range tenants {
		copied := CopyOf(source, tenant)
		c.AwaitObject(copied, "to match its source", func() bool {
			return copied.Type == source.Type && maps.EqualFunc(copied.Data, source.Data, slices.Equal)
		})
	}
}

// AwaitData waits until a Secret has exactly the data, written as "key=value", and returns it.
func (c *Cluster) AwaitData(namespace, name string, data ...string) *corev1.Secret {
	c.T.Helper()
	secret, want := Secret(namespace, name), Secret(namespace, name, data...).Data
	c.AwaitObject(secret, fmt.Sprint("to hold ", data), func() bool { return maps.EqualFunc(secret.Data, want, slices.Equal) })
	return secret
}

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
