package state

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// SetGate says what the record of a source's rotation lets out. gate is nil if there is no record.
func (s *State) SetGate(src object.Key, gate *copies.Gate) {
	s.guard.Write(func() {
		s.live.Gates.Set(src, gate)
		s.guard.Emit(Change{Type: SourceChanged, Key: src})
	})
}

// GatesRead says that every record has its gate.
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
