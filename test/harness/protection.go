package harness

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Protected sets spec.protected on a Tenant, and returns it.
func Protected(tenant *v1alpha1.Tenant) *v1alpha1.Tenant {
	tenant.Spec.Protected = new(true)
	return tenant
}

// ProtectedSource returns a Source whose copies stay until someone confirms their removal.
func ProtectedSource(name string, annotations ...string) *corev1.Secret {
	return Annotated(Source(name), append(annotations, v1alpha1.AnnotationProtected+"=true")...)
}

// AwaitProtection waits until the Tenants' statuses, and their namespaces' labels, say that they are protected or not.
func (c *Cluster) AwaitProtection(want bool, tenants ...string) {
	c.T.Helper()
	for _, name := range tenants {
		tenant, ns := Tenant(name), Namespace(NamespaceOf(name))
		c.AwaitObject(tenant, fmt.Sprint("to be protected: ", want), func() bool { return tenant.Status.Namespace != "" && tenant.Status.Protected == want })
		c.AwaitObject(ns, fmt.Sprint("to be protected: ", want), func() bool {
			labelled := ns.Labels[v1alpha1.LabelProtected] == "true"
			if !want {
				return !labelled
			}
			return labelled && len(ns.OwnerReferences) == 0
		})
	}
}

// AwaitRemovalHeld waits until the Delivery of a Secret in the garden says that the removal of that many copies is held. It returns
// the Delivery's message.
func (c *Cluster) AwaitRemovalHeld(source string, copies int32) string {
	c.T.Helper()
	delivery := Delivery(GardenNamespace, "secret."+source)
	var ready metav1.Condition
	c.AwaitObject(delivery, fmt.Sprint("to hold the removal of ", copies), func() bool {
		ready = ReadyCondition(delivery.Status.Conditions)
		saysHeld := ready.Reason == v1alpha1.ReasonRemovalHeld && ready.Status == metav1.ConditionFalse
		return saysHeld && delivery.Status.RemovalHeld == copies
	})
	return ready.Message
}

// AssertNamespacesStay is AssertUnowned for the namespaces of tenants.
func (c *Cluster) AssertNamespacesStay(tenants ...string) {
	c.T.Helper()
	for _, name := range tenants {
		c.AssertUnowned(Namespace(NamespaceOf(name)))
	}
}
