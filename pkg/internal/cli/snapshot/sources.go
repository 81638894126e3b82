package snapshot

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// ReadSources reads the sources of some kinds. The namespaces themselves must have been read before.
func (s *Snapshot) ReadSources(ctx context.Context, of []kinds.Kind, namespaces ...string) error {
	var group errgroup.Group
	for _, namespace := range namespaces {
		group.Go(func() error { return s.ReadRemembered(ctx, namespace) })
	}
	for _, kind := range of {
		for _, namespace := range namespaces {
			if kind.Shared {
				group.Go(func() error {
					_, err := s.hub.For(kind).Each(ctx, namespace, source.Selector(s.World.Rules), func(obj kinds.Object) { s.Stage(kind, obj) })
					return err
				})
			}
		}
	}
	err := group.Wait()
	s.Admit()
	if err != nil {
		return err
	}
	return s.ReadEpochs(ctx)
}

// ReadEpochs reads the history of generated values. It makes no request unless a source that has been admitted
// generates a value.
func (s *Snapshot) ReadEpochs(ctx context.Context) (err error) {
	if garden := s.World.Hub.Namespaces[s.World.Rules.Garden]; garden.Active() && len(s.World.Generating()) > 0 {
		s.World.Epochs, _, err = history.ReadEpochs(ctx, s.hub.Client, s.World.Rules, garden.UID)
	}
	return s.DoWithout(err, "Whether a generated value would come back is unknown")
}

// Stage records the latest version of an object that may be a source. It counts from the next Admit.
func (s *Snapshot) Stage(kind kinds.Kind, obj kinds.Object) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.staged[object.KeyOf(kind.ID, obj)] = obj
}

// Unstage forgets an object that has been deleted, and the source that it may have been.
func (s *Snapshot) Unstage(key object.Key) {
	delete(s.staged, key)
	s.World.Sources.DeleteSource(key)
}

// Admit turns the staged objects into sources, as the controller would. An object that exceeds a limit becomes a held
// source.
func (s *Snapshot) Admit() {
	var marked []source.Header
	for key, obj := range s.staged {
		s.World.Sources.DeleteSource(key)
		if kind := s.World.Kinds[key.Kind]; source.Classify(s.World.Rules, kind, obj) == source.Marked {
			marked = append(marked, source.ReadHeader(s.World.Rules, kind, obj))
		}
	}
	for _, a := range s.World.Admit(marked) {
		if a.Exceeds != 0 {
			s.World.SetSourceVersion(a.Refused(a.Exceeds))
		} else {
			s.World.SetSourceVersion(source.Read(s.World.Rules, s.World.Kinds[a.Kind], s.staged[a.Key]))
		}
	}
}
