package harness

import (
	"bytes"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Finalizer is the finalizer that AddFinalizer sets.
const Finalizer = "example.com/in-use"

// AddFinalizer waits for objects, and gives each a finalizer, as another operator would.
func (c *Cluster) AddFinalizer(objects ...client.Object) {
	c.T.Helper()
	c.AwaitPresent(objects...)
	for _, object := range objects {
		c.Edit(object, func() { object.SetFinalizers([]string{Finalizer}) })
	}
}

// AwaitEmptied waits until a Secret is being deleted, is kept by Finalizer, and no longer holds any Value.
func (c *Cluster) AwaitEmptied(secret *corev1.Secret) {
	c.T.Helper()
	c.AwaitObject(secret, "to be emptied", func() bool {
		keptByFinalizer := secret.DeletionTimestamp != nil && slices.Contains(secret.Finalizers, Finalizer)
		hasValue := bytes.Contains(bytes.Join(slices.Collect(maps.Values(secret.Data)), nil), []byte(Canary))
		return keptByFinalizer && !hasValue
	})
}
