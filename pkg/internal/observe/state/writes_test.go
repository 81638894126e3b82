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

func TestChangeKeepsItsStepThoughTheWriteEndsBeforeAListenerHearsOfIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, events := newState(t), watch.NewFake()
		ofKind := s.Hub.newCopies(secrets)
		ofKind.store.Client = noCopies{ofKind.API, events}
		go ofKind.store.Run(t.Context())
		if pass(time.Second); !ofKind.Listed() {
			t.Fatalf("the copies were not listed: %v", ofKind.store.Health().ListErr)
		}

		var steps []*copies.Step
		heard := make(chan struct{})
		s.Subscribe(t.Context(), onChange(func(c Change) {
			if c.Type == HolderChanged {
				<-heard
				steps = append(steps, c.Holder.Step)
			}
		}))
		arrives := func(namespace, version string) {
			events.Add(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{
				Namespace: namespace, Name: "db", ResourceVersion: version,
				Labels:      map[string]string{v1alpha1.LabelCopy: "true"},
				Annotations: map[string]string{v1alpha1.AnnotationSource: "garden/db", v1alpha1.AnnotationSourceNamespaceUID: "garden"},
			}})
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
