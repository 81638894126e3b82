package state

import (
	"context"
	"iter"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/deliverystatus"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// WatchDeliveries fills State.Deliveries until ctx ends. Only the leader needs them.
func (s *State) WatchDeliveries(ctx context.Context) {
	s.Hub.Watch(ctx, kinds.Deliveries, s.Deliveries)
}

// DeliveryFacts returns what the world says about the source of a Delivery. stored is nil if that Delivery does not exist.
func (s *State) DeliveryFacts(name cache.Key, stored *v1alpha1.Delivery) deliverystatus.Facts {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return deliverystatus.Gather(s.world, s.live.Health, name, stored)
}

// WithAbsence adds to a Delivery's facts what has become of its absent source.
func (s *State) WithAbsence(f deliverystatus.Facts, stored *v1alpha1.Delivery, remains deliverystatus.Remains) deliverystatus.Facts {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return deliverystatus.WithAbsence(s.world, s.live.Health, f, stored, remains)
}

// RemedyForRemovalHeld tells the user how to release a source's held copies.
func (s *State) RemedyForRemovalHeld(src object.Key) string {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return copies.RemedyForRemovalHeld(s.world, src)
}

// DeliveriesOf names the Deliveries of some sources. It leaves out the sources whose kind is not known.
func (s *State) DeliveriesOf(sources ...object.Key) []cache.Key {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.deliveriesOf(slices.Values(sources))
}

// DeliveriesOfSourcesIn names the Deliveries of the sources in a namespace, or with metav1.NamespaceAll of all sources.
func (s *State) DeliveriesOfSourcesIn(namespace string) []cache.Key {
	s.guard.RLock()
	defer s.guard.RUnlock()
	if namespace == metav1.NamespaceAll {
		return s.deliveriesOf(maps.Keys(s.world.Sources.ByKey))
	}
	return s.deliveriesOf(maps.Keys(s.world.Sources.SourcesIn(namespace)))
}

func (s *State) deliveriesOf(sources iter.Seq[object.Key]) (names []cache.Key) {
	for key := range sources {
		if _, known := s.world.Kinds[key.Kind]; known {
			names = append(names, s.world.DeliveryOf(key))
		}
	}
	return names
}

// SourceSummary sorts the sources that are in force, for the metrics.
type SourceSummary struct {
	// Unobserved has the sources that depend on a watch that fails, and Observed has the rest.
	Observed, Unobserved []object.Key
	Held                 int
}

// SummariseSources returns the summary as of now.
func (s *State) SummariseSources() (summary SourceSummary) {
	s.guard.RLock()
	defer s.guard.RUnlock()
	for key, src := range s.world.Sources.ByKey {
		if !s.world.CountsAsSource(key) {
			continue
		}
		if s.live.Health.OfSource(key.Kind, src).Problem.IsSet() {
			summary.Unobserved = append(summary.Unobserved, key)
		} else {
			summary.Observed = append(summary.Observed, key)
		}
		if s.world.SourceHold(src).IsSet() {
			summary.Held++
		}
	}
	return summary
}
