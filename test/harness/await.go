package harness

import (
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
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
