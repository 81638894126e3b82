package base

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/record"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// maxNote is the longest note that the API server takes.
const maxNote = 1024

// Events is how a reconciler records Events. *Recorder implements it, and so does basetest.Events.
type Events interface {
	Note(about *corev1.ObjectReference, reason, message string)
	Warn(about *corev1.ObjectReference, problem condition.Condition)
	WarnNow(ctx context.Context, about *corev1.ObjectReference, problem condition.Condition) error
}

// Recorder sends Events to the API server one at a time, from a bounded queue.
type Recorder struct {
	client   *kube.Client
	rules    *settings.Rules
	busy     func() bool
	started  chan struct{}
	recorder record.EventRecorder
}

// NewRecorder returns a recorder. While busy says that copies are being written, Normal Events give way to them.
func NewRecorder(client *kube.Client, rules *settings.Rules, busy func() bool) *Recorder {
	return &Recorder{client: client, rules: rules, busy: busy, started: make(chan struct{})}
}

// Start records until ctx ends.
func (e *Recorder) Start(ctx context.Context) error {
	// Events follow changes of status, so few repeat, and a large memory of past ones would only fill up.
	broadcaster := record.NewBroadcaster(record.WithContext(ctx), record.WithCorrelatorOptions(record.CorrelatorOptions{
		LRUCacheSize: 128, SpamKeyFunc: e.allowanceOf,
	}))
	broadcaster.StartRecordingToSink(sink{ctx, e.client.Events, e.busy})
	e.recorder = broadcaster.NewRecorder(kube.Scheme, corev1.EventSource{Component: object.FieldManager})
	close(e.started)
	<-ctx.Done()
	return nil
}

// allowanceOf says which Events share client-go's allowance of 25 at once and then one in five minutes. Usually each
// object has an allowance. A team can make any number of objects, so all objects in a team's namespace share one.
// Each reason is counted separately, so that a team which keeps changing its roles cannot silence the Event about a
// source's withdrawal.
func (e *Recorder) allowanceOf(event *corev1.Event) string {
	about := event.InvolvedObject
	if about.Namespace != "" && about.Namespace != e.rules.Garden {
		return about.Namespace + " " + event.Reason
	}
	return about.Kind + " " + about.Name + " " + string(about.UID) + " " + event.Reason
}

// sink is where client-go's broadcaster writes the Events.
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
func (e *Recorder) Note(about *corev1.ObjectReference, reason, message string) {
	<-e.started
	e.recorder.Event(about, corev1.EventTypeNormal, reason, text.OneLine(message, maxNote))
}

// Warn records a Warning Event.
func (e *Recorder) Warn(about *corev1.ObjectReference, problem condition.Condition) {
	<-e.started
	e.recorder.Event(about, corev1.EventTypeWarning, problem.Reason, text.OneLine(problem.Message, maxNote))
}

// WarnNow returns once a Warning Event has been stored. Warn may delay or drop an Event, which will not do for
// a warning that must be given before the controller acts.
func (e *Recorder) WarnNow(ctx context.Context, about *corev1.ObjectReference, problem condition.Condition) error {
	now := metav1.Now()
	_, err := e.client.Events.Create(ctx, &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Namespace: about.Namespace, GenerateName: about.Name + "-"},
		InvolvedObject: *about, Type: corev1.EventTypeWarning, Reason: problem.Reason, Message: text.OneLine(problem.Message, maxNote),
		Source: corev1.EventSource{Component: object.FieldManager}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	})
	return err
}
