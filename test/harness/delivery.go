package harness

import (
	corev1 "k8s.io/api/core/v1"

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
