package harness

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// DeliveryOf returns an empty Delivery with the name of a source's Delivery, to pass to Get or a wait.
func DeliveryOf(source *corev1.Secret) *v1alpha1.Delivery {
	return Delivery(source.Namespace, "secret."+source.Name)
}

// DeliveryMessage returns the message of a Delivery's Ready condition.
func DeliveryMessage(delivery *v1alpha1.Delivery) string {
	return ReadyCondition(delivery.Status.Conditions).Message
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

// AwaitWave waits until the Delivery of a Secret in the garden describes the source as it was last read or written,
// with that many waves open and with the reason. It returns the Delivery and its message.
func (c *Cluster) AwaitWave(source *corev1.Secret, open int32, reason string) (*v1alpha1.Delivery, string) {
	c.T.Helper()
	delivery := Delivery(GardenNamespace, "secret."+source.Name)
	var ready metav1.Condition
	c.AwaitObject(delivery, fmt.Sprintf("to be %s in wave %d", reason, open), func() bool {
		ready = ReadyCondition(delivery.Status.Conditions)
		upToDate := delivery.Status.SourceVersion == source.ResourceVersion
		inWave := delivery.Status.Wave != nil && delivery.Status.Wave.Open == open
		return upToDate && inWave && ready.Reason == reason
	})
	return delivery, ready.Message
}
