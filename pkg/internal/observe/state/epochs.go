package state

import (
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// SetEpochs gives the world the history of epochs as it is stored. tenants names the Tenants whose entries have changed,
// and is nil if any entry may have changed.
func (s *State) SetEpochs(history epochs.History, tenants []string) {
	s.guard.Write(func() {
		s.world.Epochs = history
		s.live.EpochFailure = text.Advice{}
		if tenants == nil {
			s.replanGenerated()
		}
		for _, name := range tenants {
			if t := s.world.Tree.Tenants[name]; t != nil && !t.Spec.Folder {
				s.guard.Emit(targetChange(cluster.Hub, t.NamespaceName))
			}
		}
	})
}

// SetEpochFailure records why the history cannot be read or written. The next SetEpochs ends the failure.
func (s *State) SetEpochFailure(failure text.Advice) {
	s.guard.Write(func() {
		s.live.EpochFailure = failure
		s.replanGenerated()
	})
}

func (s *State) replanGenerated() {
	for _, src := range s.world.Generating() {
		s.guard.Emit(Change{Type: SourceReread, Key: src.Key})
	}
}
