package state

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// SetGate tells the planner which waves of a source are open, according to the stored record of its rotation. gate is
// nil if there is no record.
func (s *State) SetGate(src object.Key, gate *copies.Gate) {
	s.guard.Write(func() {
		s.live.Gates.Set(src, gate)
		s.guard.Emit(Change{Type: SourceChanged, Key: src})
	})
}

// GatesRead tells the planner that SetGate has been called for every stored record, so a source without a gate has no
// record.
func (s *State) GatesRead() {
	s.guard.Write(func() {
		s.live.Gates.MarkRead()
		for key, src := range s.world.Sources.ByKey {
			if src.Waves != nil {
				s.guard.Emit(Change{Type: SourceReread, Key: key})
			}
		}
	})
}
