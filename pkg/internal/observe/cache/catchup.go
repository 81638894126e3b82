package cache

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// CatchUp returns once the store has every change made before the call, however far its watch lags.
// It lists metadata, and reads the objects themselves only if the store differs from that list.
func (s *Store[T, V]) CatchUp(ctx context.Context) error {
	err := s.catchUp(ctx)
	if err != nil {
		s.relist.Send()
	}
	return err
}

// runRelists repeats a CatchUp that has failed. Only a successful list makes the store healthy again. The caller of
// CatchUp may never ask again, and the watch loop lists only after its watch has broken.
func (s *Store[T, V]) runRelists(ctx context.Context) {
	for s.relist.Await(ctx) {
		for pause := schedule.ReadBackoff(); schedule.Sleep(ctx, pause.Step()) && s.Health().ListErr != nil; {
			_ = s.catchUp(ctx) // The store's health has the error.
		}
	}
}

func (s *Store[T, V]) catchUp(ctx context.Context) error {
	return s.trackList(ctx, func() error {
		same, restored, err := s.compare(ctx)
		if same || err != nil {
			return err
		}
		return s.reload(ctx, reloadScope{everything: restored})
	})
}

// trackList runs a list, and records its outcome in the store's health.
func (s *Store[T, V]) trackList(ctx context.Context, list func() error) error {
	began := time.Now()
	s.noteListBegins(began)
	err := list()
	if ctx.Err() == nil {
		s.noteList(began, err)
	}
	if err != nil {
		return fmt.Errorf("listing %s: %w", s.Client.GroupResource(), err)
	}
	return nil
}

// compare checks the store against a list of metadata. It compares every object, and not just the list's version,
// because a restored server may have reached our version again with other changes.
func (s *Store[T, V]) compare(ctx context.Context) (same, restored bool, err error) {
	var highest string
	var restores int
	s.Lock.Read(func() { highest, restores = s.highestVersion, s.restores })

	// With this many differences the watch is far behind and a reload is needed anyway, so more are not remembered.
	const manyDifferences = 1000
	matching, differing := sets.Set[Key]{}, map[Key]string{}
	version, err := s.eachMetadata(ctx, func(obj metav1.Object) {
		s.Lock.Read(func() {
			key := KeyOf(obj)
			switch have := s.versionOf(key); {
			case have == obj.GetResourceVersion():
				matching.Insert(key)
			case have == "" && s.isOverflowed(key.Namespace):
				// The object was left out on purpose.
			case len(differing) < manyDifferences:
				differing[key] = obj.GetResourceVersion()
			}
		})
	})
	if err != nil {
		return false, false, err
	}
	if Newer(highest, version) {
		return false, true, nil
	}
	s.write(func() {
		listIsUsable := restores == s.restores && len(differing) < manyDifferences
		same = listIsUsable && s.agreesWithList(matching, differing, version)
		if same {
			s.advance(version)
			// Objects that were left out may have been deleted, which the comparison cannot show.
			s.retryAllOverflowed()
		}
	})
	return same, false, nil
}

// eachMetadata lists in pages where tenants choose the size of the list, and otherwise in one request, which is quicker.
func (s *Store[T, V]) eachMetadata(ctx context.Context, visit func(metav1.Object)) (string, error) {
	if s.Limit != nil {
		return s.Client.EachMetadata(ctx, s.Selector, visit)
	}
	list, err := s.Client.ListMetadata(ctx, metav1.ListOptions{LabelSelector: s.Selector})
	if err != nil {
		return "", err
	}
	for i := range list.Items {
		visit(&list.Items[i])
	}
	return list.ResourceVersion, nil
}

// agreesWithList says whether the store differs from a list only by changes that came after the list.
func (s *Store[T, V]) agreesWithList(matching sets.Set[Key], differing map[Key]string, version string) bool {
	for key, listed := range differing {
		if have := s.versionOf(key); have != listed && !Newer(have, version) {
			return false
		}
	}
	for key, have := range s.versions {
		inList := matching.Has(key) || differing[key] != ""
		if !inList && !Newer(have, version) {
			return false
		}
	}
	return true
}
