package state

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/barrier"
)

// sourceWriter implements barrier.World. Nothing else adds a source to the world, or removes a source from it.
type sourceWriter struct{ *State }

func (s sourceWriter) Admit(marked []source.Header) []world.Admitted {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.world.Admit(marked)
}

func (s sourceWriter) Known(key object.Key) barrier.Known {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return barrier.Known{Source: s.world.Sources.ByKey[key], ForSomeOnly: s.live.ConfirmedFor[key] != nil, Remembers: s.world.Remembers(key)}
}

func (s sourceWriter) Dependencies(sources []*source.Source, emptied sets.Set[string]) (barrier.Dependencies, bool) {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return barrier.DependenciesOf(s.world, sources, emptied)
}

func (s sourceWriter) Commit(o barrier.Outcome) {
	s.guard.Write(func() {
		for _, key := range o.Removed {
			s.world.Sources.DeleteSource(key)
			s.guard.Emit(Change{Type: SourceChanged, Key: key})
		}
		for key, unmarked := range o.Gone {
			s.setGone(key, unmarked)
		}
		for _, src := range o.Changed {
			s.setSource(src)
		}
		for _, src := range o.Reconfirmed {
			s.guard.Emit(Change{Type: SourceReread, Key: src.Key})
		}
		o.RecordRecipients(s.live.ConfirmedFor)
	})
}

func (s sourceWriter) setSource(src *source.Source) {
	change := Change{Type: SourceChanged, Key: src.Key}
	if old := s.world.Sources.ByKey[src.Key]; old != nil && old.Version == src.Version {
		change.Type = SourceReread
	}
	s.world.SetSourceVersion(src)
	s.live.Gates.Reapply(src.Key)
	s.forgetGone(src.Key)
	s.guard.Emit(change)
}

// setGone lets the copies of a source be removed, for the next barrier.GoneFor.
func (s sourceWriter) setGone(key object.Key, unmarked metav1.Object) {
	now := time.Now()
	s.world.GoneSources.Insert(key)
	s.world.SetUnselected(key, unmarked)
	s.goneAt[key] = now
	time.AfterFunc(barrier.GoneFor, func() {
		s.guard.Write(func() {
			if s.goneAt[key].Equal(now) {
				s.forgetGone(key)
			}
		})
	})
	s.guard.Emit(Change{Type: SourceReread, Key: key})
}

func (s sourceWriter) forgetGone(key object.Key) {
	s.world.GoneSources.Delete(key)
	s.world.SetUnselected(key, nil)
	delete(s.goneAt, key)
}

func (s sourceWriter) SetUnreadable(failed map[object.Key]string, recovered []object.Key) {
	s.guard.Write(func() {
		unreadable := s.live.Health.Unreadable
		changed := len(recovered) > 0
		for _, key := range recovered {
			index.Delete(unreadable, key.Namespace, key)
		}
		for key, cause := range failed {
			changed = changed || cause != unreadable[key.Namespace][key]
			index.Put(unreadable, key.Namespace, key, cause)
		}
		if changed {
			s.guard.Emit(Change{Type: WatchHealthChanged})
		}
	})
}
