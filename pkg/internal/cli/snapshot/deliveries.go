package snapshot

import (
	"context"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// ReadRemembered reads from the Deliveries what the controller remembers of a namespace's sources. It is no error if
// the user may not list them.
func (s *Snapshot) ReadRemembered(ctx context.Context, namespace string) error {
	_, err := s.hub.Deliveries.Each(ctx, namespace, "", func(d *v1alpha1.Delivery) {
		s.lock.Lock()
		defer s.lock.Unlock()
		s.World.Remembered[client.ObjectKeyFromObject(d)] = source.RememberedBy(d)
	})
	if apierrors.IsForbidden(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}

// ReadDeliveries fills Deliveries, UnobservedDeliveries and HeldDeliveries. It is no error if the user may not list Deliveries.
func (s *Snapshot) ReadDeliveries(ctx context.Context) error {
	_, err := s.hub.Deliveries.Each(ctx, metav1.NamespaceAll, "", func(d *v1alpha1.Delivery) {
		s.Deliveries = append(s.Deliveries, d)
		switch condition.Ready(d.Status.Conditions).Reason {
		case v1alpha1.ReasonUnobserved:
			s.UnobservedDeliveries = append(s.UnobservedDeliveries, d)
		case v1alpha1.ReasonInvalidSource, v1alpha1.ReasonPaused:
			s.HeldDeliveries = append(s.HeldDeliveries, d)
		}
	})
	s.DeliveriesRead = err == nil
	return s.DoWithout(err, "Whether the controller can see every source is unknown")
}

// SourceOfDelivery returns the name of a Delivery's source, and whether that is of this kind.
func SourceOfDelivery(kind kinds.Kind, d *v1alpha1.Delivery) (name string, ofKind bool) {
	return strings.CutPrefix(d.Name, strings.ToLower(kind.GVK.Kind)+".")
}

// AssumeSource adds a source to the world as its Delivery describes it, with its role and audience but without content.
// It is for a user who may not read the source. The Delivery must have an audience.
func (s *Snapshot) AssumeSource(kind kinds.Kind, name string, d *v1alpha1.Delivery) kinds.Object {
	obj := source.FromDelivery(s.World.Rules, kind, name, d)
	s.World.Sources.SetSource(source.Read(s.World.Rules, kind, obj))
	return obj
}
