package loop

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/record"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// maxNote is the longest note that the API server takes.
const maxNote = 1024

// Events records Events one at a time, from a bounded queue.
type Events struct {
	recorder record.EventRecorder
}

// StartEvents records until ctx ends. While busy says that copies are being written, Events give way to them.
func StartEvents(ctx context.Context, client *kube.Client, busy func() bool) *Events {
	// Events follow changes of status, so few repeat, and a large memory of past ones would only fill up.
	broadcaster := record.NewBroadcaster(record.WithContext(ctx), record.WithCorrelatorOptions(record.CorrelatorOptions{LRUCacheSize: 128}))
	broadcaster.StartRecordingToSink(sink{ctx, client.Events, busy})
	return &Events{broadcaster.NewRecorder(kube.Scheme, corev1.EventSource{Component: plan.FieldManager})}
}

type sink struct {
	ctx    context.Context
	events *kube.Resource[*corev1.Event]
	busy   func() bool
}

func (s sink) Create(event *corev1.Event) (*corev1.Event, error) {
	if event.Type == corev1.EventTypeNormal && s.busy() {
		time.Sleep(250 * time.Millisecond)
	}
	return s.events.Create(s.ctx, event)
}

func (s sink) Update(event *corev1.Event) (*corev1.Event, error) {
	return s.events.Update(s.ctx, event)
}

func (s sink) Patch(event *corev1.Event, patch []byte) (*corev1.Event, error) {
	return s.events.RawPatch(s.ctx, event.Namespace, event.Name, types.StrategicMergePatchType, patch)
}

// About refers to one of Allotment's own objects.
func About(kind string, obj metav1.Object) *corev1.ObjectReference {
	return &corev1.ObjectReference{
		APIVersion: v1alpha1.GroupVersion.String(), Kind: kind, Namespace: obj.GetNamespace(), Name: obj.GetName(), UID: obj.GetUID(),
	}
}

// Note records a Normal Event.
func (e *Events) Note(about *corev1.ObjectReference, reason, message string) {
	e.recorder.Event(about, corev1.EventTypeNormal, reason, text.Line(message, maxNote))
}

// Warn records a Warning Event.
func (e *Events) Warn(about *corev1.ObjectReference, problem plan.Problem) {
	e.recorder.Event(about, corev1.EventTypeWarning, problem.Reason, text.Line(problem.Message, maxNote))
}
