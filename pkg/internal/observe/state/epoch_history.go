package state

import (
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
)

// GeneratesValues says whether any source has generated values.
func (s *State) GeneratesValues() bool {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return len(s.world.Generating()) > 0
}

// LoadedEpochs is the history of epochs as the world has it.
type LoadedEpochs struct {
	// History must not be changed.
	History epochs.History
	// Garden is the UID of the garden. It is empty while the garden is missing or terminating.
	Garden types.UID
	// Failing says that SetEpochFailure has been called since the last SetEpochs.
	Failing bool
}

// Epochs returns what SetEpochs and SetEpochFailure have put in place.
func (s *State) Epochs() LoadedEpochs {
	s.guard.RLock()
	defer s.guard.RUnlock()
	loaded := LoadedEpochs{History: s.world.Epochs, Failing: s.live.EpochFailure.IsSet()}
	if garden := s.world.Hub.Namespaces[s.world.Rules.Garden]; garden.Active() {
		loaded.Garden = garden.UID
	}
	return loaded
}

// ChangesToEpochs returns the entries that a history lacks, as far as the Tenants show.
func (s *State) ChangesToEpochs(history epochs.History) copies.EpochChanges {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return copies.ChangesToEpochs(s.world, history)
}

// AddInheritedEpochs looks in every cluster for the namespaces that let refused tenants keep their values, and adds their entries.
func (s *State) AddInheritedEpochs(changes copies.EpochChanges, history epochs.History) {
	for _, id := range cluster.WithHub(s.Members()) {
		v := s.viewOf(id)
		changes.AddInherited(v.Planner, v.contents, history)
		v.close()
	}
}
