package harness

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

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
