package state

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/barrier"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// labelledBytes is what a labelled object outside the garden counts towards its team's limit. The figure includes the
// object's Delivery, so the limit also bounds the writes that a flood of such objects can cause.
const labelledBytes = 2 << 10

// labelled is what the cache keeps of an object in the hub that has the role label.
type labelled struct {
	barrier.Candidate
	// unlabelledCopy is set if the object is a copy that has lost the copy label.
	unlabelledCopy *world.Object
}

// newSourceStore returns a store that tells the barrier of a kind's labelled objects. It takes over from old, if that is not nil.
func (s *State) newSourceStore(kind kinds.Kind, api cache.Client[kinds.Object], old *cache.Store[kinds.Object, *labelled]) *cache.Store[kinds.Object, *labelled] {
	config := cache.Config[kinds.Object, *labelled]{
		Client: api, Selector: source.Selector(s.Rules()), Limit: s.Hub.TeamLimit(), Refetch: kind.ID.Custom(),
		Transform: func(obj kinds.Object) (*labelled, int) { return readLabelled(s.Rules(), kind, obj) },
		Version:   func(l *labelled) string { return l.Version },
		Lock:      s.Hub.guard,
		Apply:     func(key cache.Key, _, after *labelled) { s.applyLabelled(keyIn(kind.ID, key), after) },
	}
	if old != nil {
		config.Table = old.Table
	}
	return cache.New(config)
}

func readLabelled(rules *settings.Rules, kind kinds.Kind, obj kinds.Object) (l *labelled, bytes int) {
	l = &labelled{Candidate: barrier.ReadCandidate(rules, kind, obj)}
	switch {
	case l.IsGardenSource():
		return l, 0
	case world.ReadMetadata(kind, obj).HasOwnID:
		l.unlabelledCopy = world.ReadObject(kind, obj).Trimmed(rules.RoleLabel)
		return l, labelledBytes + l.unlabelledCopy.Size()
	default:
		return l, labelledBytes
	}
}

// applyLabelled is called with the hub's lock held. l is nil for an object that is gone or has lost the role label.
func (s *State) applyLabelled(key object.Key, l *labelled) {
	var candidate *barrier.Candidate
	var unlabelled *world.Object
	if l != nil {
		candidate, unlabelled = &l.Candidate, l.unlabelledCopy
	}
	if hub := s.Hub; hub.contents.Unlabelled[key.Namespace][key.Local()] != unlabelled {
		hub.contents.SetUnlabelled(key, unlabelled)
		hub.guard.Emit(Change{Type: ObjectChanged, Key: key})
	}
	s.barrier.Observe(key, candidate)
}

// Source returns the version of a source that has passed the barrier, or nil.
func (s *State) Source(key object.Key) *source.Source {
	s.guard.RLock()
	defer s.guard.RUnlock()
	return s.world.Sources.ByKey[key]
}

// SeenAt returns when the present version of a source was first seen.
func (s *State) SeenAt(src object.Key) time.Time { return s.barrier.SeenAt(src) }

// ConfirmGone asks that a source enter World.GoneSources, if a read after the prune delay shows it to be absent.
func (s *State) ConfirmGone(src object.Key) { s.barrier.ConfirmGone(src) }

// KeepConfirming is ConfirmGone for a source that has been confirmed, and whose object is still there.
func (s *State) KeepConfirming(src object.Key) { s.barrier.KeepConfirming(src) }

// Reference returns the reference to a source that an Event needs. It has no UID if the source has gone.
func (s *State) Reference(src object.Key) *corev1.ObjectReference {
	s.guard.RLock()
	defer s.guard.RUnlock()
	about := &corev1.ObjectReference{Namespace: src.Namespace, Name: src.Name}
	about.APIVersion, about.Kind = s.world.Kinds[src.Kind].GVK.ToAPIVersionAndKind()
	if found := s.world.Sources.ByKey[src]; found != nil {
		about.UID = found.UID
	}
	return about
}
