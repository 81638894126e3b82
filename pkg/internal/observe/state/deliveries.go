package state

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

func (s *State) newDeliveryStore(client *kube.Client) *cache.Store[*v1alpha1.Delivery, *v1alpha1.Delivery] {
	return cache.New(cache.Config[*v1alpha1.Delivery, *v1alpha1.Delivery]{
		Client: client.Deliveries,
		Transform: func(d *v1alpha1.Delivery) (*v1alpha1.Delivery, int) {
			d.ManagedFields = nil
			return d, 0
		},
		Version: (*v1alpha1.Delivery).GetResourceVersion,
		Changed: func(key cache.Key) {
			s.changes.Publish(Change{Type: DeliveryChanged, Key: keyIn(kinds.Deliveries, key)})
		},
	})
}

// readRemembered reads, from the Deliveries, which annotations each source had under earlier leaders. A source that has
// lost such an annotation since then is held.
func (s *State) readRemembered(ctx context.Context) error {
	remembered := map[cache.Key][]string{}
	_, err := s.Hub.Client.Deliveries.Each(ctx, metav1.NamespaceAll, "", func(d *v1alpha1.Delivery) {
		if names := source.RememberedBy(d); len(names) > 0 {
			remembered[cache.KeyOf(d)] = names
		}
	})
	if err != nil {
		return err
	}
	s.guard.Write(func() {
		s.world.LoadRemembered(remembered)
		for _, key := range s.live.Gates.SourcesInWaves() {
			s.live.Gates.Reapply(key)
		}
	})
	return nil
}

// Forget drops the remembered annotations of a source that has gone for good, so that a new source with the same name
// starts afresh.
func (s *State) Forget(delivery cache.Key, src object.Key) {
	s.guard.Write(func() {
		if s.world.Sources.ByKey[src] == nil {
			delete(s.world.Remembered, delivery)
		}
	})
}
