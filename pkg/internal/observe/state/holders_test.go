package state

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// noCopies lists nothing, and its watch brings what a test sends.
type noCopies struct {
	cache.Client[kinds.Object]
	events *watch.FakeWatcher
}

func (noCopies) Each(context.Context, string, string, func(kinds.Object)) (string, error) {
	return "1", nil
}

func (noCopies) EachMetadata(context.Context, string, func(metav1.Object)) (string, error) {
	return "1", nil
}

func (noCopies) RecentVersion(context.Context) (string, error) { return "1", nil }

func (n noCopies) Watch(context.Context, metav1.ListOptions) (watch.Interface, error) {
	return n.events, nil
}

// watchCopies returns the hub's copies of Secrets, once they have been listed, and the watch that feeds them.
func watchCopies(t *testing.T, s *State) (*Copies, *watch.FakeWatcher) {
	t.Helper()
	ofKind, events := s.Hub.newCopies(secrets), watch.NewFake()
	ofKind.store.Client = noCopies{ofKind.API, events}
	go s.changes.Run(t.Context())
	go ofKind.store.Run(t.Context())
	elapse(time.Second)
	if !ofKind.Listed() {
		t.Fatalf("the copies were not listed: %v", ofKind.store.Health().ListErr)
	}
	return ofKind, events
}

func copyIn(namespace, version string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
		Namespace: namespace, Name: "db", ResourceVersion: version,
		Labels:      map[string]string{v1alpha1.LabelCopy: "true"},
		Annotations: map[string]string{v1alpha1.AnnotationSource: "garden/db", v1alpha1.AnnotationSourceNamespaceUID: "garden"},
	}}
}

// A grant that waited in the feed would be lost if the controller stopped.
func TestGrantIsRecordedBeforeItsWriteEndsThoughTheFeedIsBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newState(t)
		ofKind, _ := watchCopies(t, s)
		s.Follow(t.Context(), func(Change) { <-t.Context().Done() }, EverythingChanged)
		s.changes.Publish(Change{Type: EverythingChanged})

		recorded := 0
		s.RecordHolders(t.Context(), func(*HolderChange) { recorded++ })
		ofKind.Put(copyIn("tenant-a", "2"), nil)
		if recorded != 1 {
			t.Errorf("%d grants were recorded, want 1", recorded)
		}
	})
}

func TestChangeKeepsItsStepThoughTheWriteEndsBeforeItIsRecorded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newState(t)
		ofKind, events := watchCopies(t, s)

		var steps []*copies.Step
		heard := make(chan struct{})
		s.RecordHolders(t.Context(), func(h *HolderChange) {
			<-heard
			steps = append(steps, h.Step)
		})
		arrives := func(namespace, version string) {
			events.Add(copyIn(namespace, version))
			synctest.Wait()
		}

		done := ofKind.Writing(copies.Step{Key: keyOf("tenant-a"), Action: decide.Create})
		arrives("tenant-a", "2")
		done()
		close(heard)
		ofKind.Writing(copies.Step{Key: keyOf("tenant-b"), Action: decide.Create})()
		arrives("tenant-b", "3")
		if len(steps) != 2 || steps[0] == nil || steps[0].Action != decide.Create || steps[1] != nil {
			t.Errorf("want a step with our own write, and none with the one that came after ours had failed; got %v", steps)
		}
	})
}
