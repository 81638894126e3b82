package state

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// WaveFacts are what the next wave of a source depends on, apart from its copies and workloads.
type WaveFacts struct {
	// Superseded says that the source has got another version, or has gone.
	Superseded bool
	// Held says that the source is held, for example because it is paused.
	Held bool
	// Health is that of the watches which the source's copies depend on.
	Health health.WatchStatus
	// Label names the source as the commands take it: secret/registry.
	Label string
	// LastWave is the last wave that has a recipient.
	LastWave int
}

// WaveFacts describes one version of a source.
func (s *State) WaveFacts(src *source.Source) WaveFacts {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return WaveFacts{
		Superseded: s.world.Sources.ByKey[src.Key] != src,
		Held:       s.world.SourceHold(src).IsSet(),
		Health:     s.live.Health.OfSource(src.Kind, src),
		Label:      s.world.Kinds[src.Kind].Singular() + "/" + src.Name,
		LastWave:   audience.LastWaveOf(s.world, src),
	}
}

// GoesInWaves says whether a source has waves, or still has the record of having had them.
func (s *State) GoesInWaves(src object.Key) bool {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.live.Gates.GoesInWaves(src)
}

// SourcesInWaves returns the keys for which GoesInWaves holds. Some may be of sources that have gone.
func (s *State) SourcesInWaves() []object.Key {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.live.Gates.SourcesInWaves()
}

// IsNamespaceHeld says whether nothing may be written into a namespace, for example because its Tenant is paused.
func (s *State) IsNamespaceHeld(id cluster.ID, namespace string) bool {
	v := s.viewOf(id)
	defer v.close()
	return v.target(namespace).Hold.IsSet()
}

// IsKnownToBeAbsent says that there is no such source, and that its kind is watched without fault in every
// cluster that is online. Only then does a count of zero mean that the source has no copies there.
func (s *State) IsKnownToBeAbsent(src object.Key) bool {
	s.guard.RLock()
	defer s.guard.RUnlock()
	_, copied := s.world.Kinds[src.Kind]
	return copied && s.world.Sources.ByKey[src] == nil &&
		s.live.Health.Of(func(watched health.Watched) bool { return watched.Resource == src.Kind }).Healthy()
}

// GardenSourceOf returns the source that a Delivery in the garden describes, or nil.
func (s *State) GardenSourceOf(delivery object.Key) *source.Source {
	s.guard.RLock()
	defer s.guard.RUnlock()
	kind, known := s.world.KindOfDelivery(delivery.Name)
	if !known || delivery.Namespace != s.Rules().Garden {
		return nil
	}
	return s.world.Sources.OfDelivery(kind, delivery.Namespace, delivery.Name)
}

// DeliveryKey returns the namespace and name of a source's Delivery.
func (s *State) DeliveryKey(src object.Key) cache.Key {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.world.DeliveryOf(src)
}
