package state

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// recall reads what earlier leaders have remembered of the sources.
func (s *State) recall(ctx context.Context) error {
	remembered := map[cache.Key][]string{}
	_, err := s.Hub.Client.Deliveries.Each(ctx, metav1.NamespaceAll, "", func(d *v1alpha1.Delivery) {
		if names := source.RememberedBy(d); len(names) > 0 {
			remembered[cache.KeyOf(d)] = names
		}
	})
	if err == nil {
		s.guard.Write(func() { s.world.TakeInRemembered(remembered) })
	}
	return err
}

// Forget drops what is remembered of a source that has gone for good, so that one which takes its name starts afresh.
func (s *State) Forget(delivery cache.Key, src object.Key) {
	s.guard.Write(func() {
		if s.world.Sources[src] == nil {
			delete(s.world.Remembered, delivery)
		}
	})
}

// keepBriefly remembers a deleted Tenant's fields for the prune delay. It must be called with the world's lock.
func (s *State) keepBriefly(t *tenancy.Tenant) {
	if t == nil || len(t.Remembered) == 0 || tenancy.SelfMade(t.Name) {
		return
	}
	s.world.JustGone[t.Name] = t
	time.AfterFunc(s.Rules().PruneDelay.Duration, func() {
		s.guard.Write(func() {
			if s.world.JustGone[t.Name] == t {
				delete(s.world.JustGone, t.Name)
			}
		})
	})
}

// SetEpochs puts the stored epochs in place. tenants are those whose entries have changed, or nil if any may have.
func (s *State) SetEpochs(epochs plan.Epochs, tenants []string) {
	s.guard.Write(func() {
		s.world.Epochs = epochs
		for _, name := range tenants {
			if t := s.world.Tenants[name]; t != nil {
				s.guard.Emit(targetChange(cluster.Hub, t.Home))
			}
		}
		for _, src := range s.world.Sources {
			if tenants == nil && src.Generates() {
				s.guard.Emit(Change{Type: SourceReread, Key: src.Key})
			}
		}
	})
}
